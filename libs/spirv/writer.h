#pragma once

#include "spirv/features.h"
#include "spirv/section.h"
#include "vsir/module.h"

namespace d3dspv::spirv {

struct Output {
    Section words;
    std::vector<d3dspv_binding> bindings;
    FeatureSet features;
};

/// Writes a module at the level `finalised`. It refuses one that needs a feature which the target lacks. It writes
/// the module's debug information if it has any, and a `label` that is not empty as the name of a source file.
Output write(const vsir::Module& module, const Target& target, std::string_view entry_name = "main",
             std::string_view label = {});

} // namespace d3dspv::spirv
