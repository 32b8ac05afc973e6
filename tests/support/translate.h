// Translation through the C API, with every pass and every SPIR-V module validated.
#pragma once

#include "shader-runner/translation.h"

#include <string>

namespace d3dspv::test {

using runner::Module, runner::Options, runner::Source, runner::take_messages, runner::Translation;

/// Reads a shader of the repository. It is assembly if its name ends in .asm, and bytecode otherwise.
Source read_source(const std::string& relative_path);

/// Ends the test if the module is invalid SPIR-V.
void check_validity(const Module& module, const Options& options, const std::string& name);

/// Ends the test if the result is invalid SPIR-V.
Translation try_translate(const Source& source, const Options& options = {});

/// Also ends the test if the shader is refused. On a named device, a refusal for a missing feature is a skip.
Module translate(const Source& source, const Options& options = {});

} // namespace d3dspv::test
