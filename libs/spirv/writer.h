#pragma once

#include "spirv/features.h"
#include "spirv/section.h"
#include "vsir/module.h"

namespace d3dspv::spirv {

struct Output {
    Section words;
    std::vector<d3dspv_binding> bindings;
    FeatureSet features;
    RuleSet unkept_rules;
};

/// The module must be lowered, structured and free of guards.
Output write(const vsir::Module& module, const Target& target);

} // namespace d3dspv::spirv
