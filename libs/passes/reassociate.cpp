// Direct3D lets a driver reorder arithmetic that is not precise. Some drivers do little of that, and Mesa 22.3 does
// none in a module that keeps NaNs or flushes denormals, so this pass makes the changes that save instructions. They
// can change rounding, and whether a step overflows. They never drop an operand, so its NaN or infinity still counts.
#include "passes/float_trees.h"
#include "passes/passes.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A power or a reciprocal takes a GPU four times as long as a sum.
void merge_powers(FloatTrees& trees, FloatTrees::Root& root) {
    const Module& module = trees.module();
    const Op op = module.values[root.value].op;
    const ValueId left = module.operand(root.value, 0);
    const ValueId right = module.operand(root.value, 1);
    if (!trees.is_inner(right, Op::exp2))
        return;
    if (trees.is_inner(left, Op::exp2)) {
        trees.replace(root, [&](Builder& builder) {
            return builder.unary(Op::exp2, builder.binary(op == Op::fmul ? Op::fadd : Op::fsub, module.operand(left, 0),
                                                          module.operand(right, 0)));
        });
    } else if (op == Op::fdiv) {
        trees.replace(root, [&](Builder& builder) {
            const ValueId negated = builder.unary(Op::fneg, module.operand(right, 0));
            return builder.binary(Op::fmul, left, builder.unary(Op::exp2, negated));
        });
    }
}

/// Whether other shaders must arrive at the very same results. A depth pass and a colour pass must agree on positions,
/// and patches on their shared edge, but how a value is regrouped depends on what else a shader does with it.
bool decides_depth(const Module& module) {
    constexpr StageSet geometry_stages =
        stages::making_vertices | StageSet{Stage::hull, Stage::amplification, Stage::mesh};
    return geometry_stages.contains(module.properties.stage) || module.contains(stores_depth);
}

} // namespace

void reassociate(Module& module) {
    // Shader models 1 to 3 have no way to say whether their arithmetic may be reordered.
    if (module.properties.is_legacy() || decides_depth(module))
        return;
    const auto computes_float = [](const Instruction& each) { return has_trait(each.op, traits::flushes); };
    if (std::ranges::none_of(module.values, computes_float))
        return;
    FloatTrees trees(module);
    trees.for_each_block([&](std::span<FloatTrees::Root> roots) {
        share_factors(trees, roots);
        for (FloatTrees::Root& root : roots) {
            const Op op = module.values[root.value].op;
            if (op == Op::fadd || op == Op::fsub)
                chain_sum(trees, root);
            else if (op == Op::fmul || op == Op::fdiv)
                merge_powers(trees, root);
        }
        // This comes last, because it hides the products and sums from the steps above.
        for (FloatTrees::Root& root : roots)
            merge_operand(trees, root);
    });
}

} // namespace d3dspv::passes
