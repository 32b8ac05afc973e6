// These merges give the driver what it would make anyway. They are here because the module gets smaller.
#include "passes/float_trees.h"
#include "passes/origin.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

void merge_into_sum(FloatTrees& trees, FloatTrees::Root& sum) {
    // Mesa counts a loop's instructions before it fuses any, so fusing here would make it unroll larger ones.
    if (trees.is_in_counted_loop())
        return;
    const Module& module = trees.module();
    for (const uint32_t side : {1U, 0U}) {
        if (const ValueId product = module.operand(sum.value, side); trees.is_inner(product, Op::fmul)) {
            trees.absorb(sum, product, Op::fma,
                         {module.operand(product, 0), module.operand(product, 1), module.operand(sum.value, 1 - side)});
            return;
        }
    }
}

void merge_into_product(FloatTrees& trees, FloatTrees::Root& product) {
    const Module& module = trees.module();
    const Type type = module.type_of(product.value);
    for (const uint32_t side : {1U, 0U}) {
        const ValueId factor = module.operand(product.value, side);
        // A scalar has to be extracted from a shuffle, which pays only if the shuffle then goes.
        const bool has_scalar = module.values[factor].op == Op::construct || module.values[factor].is_constant() ||
                                trees.is_inner(factor, Op::shuffle);
        if (has_scalar && is_splat(module, factor)) {
            trees.replace(product, [&](Builder& builder) {
                return builder.emit(Op::fscale, type,
                                    {module.operand(product.value, 1 - side), builder.extract(factor, 0)});
            });
            return;
        }
    }
}

/// A clamp is undefined unless its bounds are in order.
bool are_ordered_constants(const Module& module, ValueId least, ValueId most) {
    if (!module.values[least].is_constant() || !module.values[most].is_constant())
        return false;
    // Comparing floats would depend on the caller's denormal mode, so their signs and magnitudes are compared.
    const auto rank_in = [&](ValueId value, uint32_t index) {
        const uint64_t bits = component_bits(module, value, index);
        const auto magnitude = static_cast<int64_t>(bits & INT32_MAX);
        return bits >> 31 ? -magnitude : magnitude;
    };
    constexpr int64_t infinity = 0x7f800000;
    for (uint32_t i = 0; i < module.type_of(least).count(); ++i) {
        if (!std::ranges::is_sorted(std::array{-infinity, rank_in(least, i), rank_in(most, i), infinity}))
            return false;
    }
    return true;
}

void merge_into_minimum(FloatTrees& trees, FloatTrees::Root& minimum) {
    const Module& module = trees.module();
    const ValueId maximum = module.operand(minimum.value, 0);
    const ValueId most = module.operand(minimum.value, 1);
    if (!trees.is_inner(maximum, Op::fmax) || !are_ordered_constants(module, module.operand(maximum, 1), most))
        return;
    trees.absorb(minimum, maximum, Op::fclamp, {module.operand(maximum, 0), module.operand(maximum, 1), most});
}

} // namespace

void merge_operand(FloatTrees& trees, FloatTrees::Root& root) {
    const Instruction& instruction = trees.module().values[root.value];
    if (instruction.op == Op::fadd)
        merge_into_sum(trees, root);
    else if (instruction.op == Op::fmul && instruction.type.count() > 1)
        merge_into_product(trees, root);
    else if (instruction.op == Op::fmin)
        merge_into_minimum(trees, root);
}

} // namespace d3dspv::passes
