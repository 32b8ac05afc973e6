#pragma once

#include "passes/passes.h"

#include <optional>

namespace d3dspv::passes {

struct Options {
    Extent switch_lowering = Extent::minimal;
    Extent materialisation = Extent::minimal;
    bool can_demote = true;
    bool validate = false;
    /// The index of the last pass to run.
    uint32_t last_pass = 0xffffffff;
};

/// Null past the last pass.
const char* pass_name(uint32_t index);
std::optional<uint32_t> find_pass(std::string_view name);

/// Takes a module from any reader to what the SPIR-V writer expects: lowered, structured and free of guards.
void run_pipeline(vsir::Module& module, const Options& options, std::string& warnings);

} // namespace d3dspv::passes
