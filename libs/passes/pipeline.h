#pragma once

#include "passes/passes.h"

#include <optional>
#include <string_view>

namespace d3dspv::passes {

/// Returns the name of a pass, or null if the index is past the last.
const char* pass_name(uint32_t index);
std::optional<uint32_t> find_pass(std::string_view name);

/// Runs one pass. The module must be at the level, and in the form, that the pass takes.
void run_pass(uint32_t index, vsir::Module& module, const Options& options, std::string& warnings);

/// Takes a module to the level `finalised`. The passes that take an earlier level than the module's are skipped.
void run_pipeline(vsir::Module& module, const Options& options, std::string& warnings);

} // namespace d3dspv::passes
