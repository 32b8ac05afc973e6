// Loads and translates a test's shaders, and makes the checks that concern their modules.
#pragma once

#include "shader-runner/execute.h"

namespace d3dspv::runner {

/// Loads one form of a shader, or its last form if it has fewer.
Source load(const Test& test, const Shader& shader, size_t form, const Tools& tools);

Options options_for(const Target& target, const Driver& driver);

/// Translates and checks a shader. Returns nothing if the test expects it to be refused.
std::optional<Module> translate(const Shader& shader, const Source& source, const Options& options,
                                const Target& target, const Tools& tools, Outcome& outcome);

} // namespace d3dspv::runner
