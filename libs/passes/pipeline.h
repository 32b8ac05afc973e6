#pragma once

#include "passes/passes.h"

#include <optional>

namespace d3dspv::passes {

/// Null past the last pass.
const char* pass_name(uint32_t index);
std::optional<uint32_t> find_pass(std::string_view name);

/// Takes a module from any reader to what the SPIR-V writer expects: lowered, structured and free of guards.
void run_pipeline(vsir::Module& module, const Options& options, std::string& warnings);

} // namespace d3dspv::passes
