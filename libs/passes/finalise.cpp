#include "base/error.h"
#include "passes/finalising.h"
#include "passes/passes.h"
#include "passes/quads.h"
#include "vsir/names.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

void finalise_convergence(Module& module, const Target& target) {
    Properties& properties = module.properties;
    const bool has_quads = properties.stage == Stage::pixel || properties.quad_layout != QuadLayout::none;
    bool is_convergent = false;
    bool has_wave_operations = false;
    bool repacks = false;
    for (const ValueId value : module.non_arithmetic) {
        const Op op = module.values[value].op;
        repacks = repacks || has_trait(op, traits::repacks);
        if (!has_trait(op, traits::convergent))
            continue;
        is_convergent = true;
        has_wave_operations = has_wave_operations || family_of(op) == Family::wave;
        if (!has_quads && takes_derivatives(module, value))
            unsupported("a derivative in a {} shader", name_of(properties.stage));
    }
    // Vulkan forbids maximal reconvergence in a shader whose lanes may move to other waves.
    properties.reconverges_maximally = is_convergent && !repacks && target.lists(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE);
    if (!properties.reconverges_maximally && has_wave_operations && module.layout.size() > 1)
        module.unkept_rules.set(D3DSPV_RULE_RECONVERGENCE);
}

} // namespace

void finalise(Module& module, const Target& target) {
    finalise_convergence(module, target);
    // The bindings come first, because they depend on the shader's own `precise` marks and finalise_floats() adds more.
    finalise_bindings(module, target);
    finalise_floats(module, target);
}

} // namespace d3dspv::passes
