// A GPU multiplies and adds in one instruction. In `(a * b + c * d) + e`, only one of the products has an addition to
// be fused with. In `(a * b + e) + c * d`, both have. A sum with a product that is left over is called open here.
#include "passes/float_trees.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class SumChain {
public:
    SumChain(const FloatTrees& trees, ValueId root) : trees_(trees), module_(trees.module()), root_(root) {}

    /// Whether a value is a product, or an open sum of them. Its instructions will move down to the root, which keeps
    /// their operands in registers for longer, so they must be few and near.
    bool is_open(ValueId value, uint32_t depth = 4) const {
        constexpr uint32_t farthest = 32;
        if (trees_.is_inner_product(value))
            return true;
        if (depth == 0 || trees_.distance(value, root_) > farthest)
            return false;
        if (trees_.is_inner(value, Op::fma))
            return is_open(module_.operand(value, 2), depth - 1);
        if (!trees_.is_inner(value, Op::fadd) && !trees_.is_inner(value, Op::fsub))
            return trees_.is_inner(value, Op::dot);
        const std::optional<uint32_t> product = fused_side(value);
        return product && is_open(module_.operand(value, 1 - *product), depth - 1);
    }

    /// Returns `sum` plus an open value, with `sum` added first.
    ValueId extend(Builder& builder, ValueId sum, ValueId open) const {
        const auto operand = [&](uint32_t index) { return module_.operand(open, index); };
        const Op op = module_.values[open].op;
        const Type type = module_.type_of(open);
        if (op == Op::fma)
            return builder.emit(Op::fma, type, {operand(0), operand(1), extend(builder, sum, operand(2))});
        if (op == Op::dot) {
            for (uint32_t i = module_.type_of(operand(0)).count(); i-- > 0;)
                sum =
                    builder.emit(Op::fma, type, {builder.extract(operand(0), i), builder.extract(operand(1), i), sum});
            return sum;
        }
        if (op == Op::fadd || op == Op::fsub) {
            const uint32_t product = *fused_side(open);
            sum = extend(builder, sum, operand(1 - product));
            return builder.binary(op, sum, operand(product));
        }
        return builder.binary(Op::fadd, sum, open);
    }

private:
    /// Returns the operand of a sum or a difference that is a product. A difference counts only if it subtracts that.
    std::optional<uint32_t> fused_side(ValueId sum) const {
        if (trees_.is_inner_product(module_.operand(sum, 1)))
            return 1;
        if (module_.values[sum].op == Op::fadd && trees_.is_inner_product(module_.operand(sum, 0)))
            return 0;
        return std::nullopt;
    }

    const FloatTrees& trees_;
    const Module& module_;
    ValueId root_;
};

} // namespace

void chain_sum(FloatTrees& trees, FloatTrees::Root& sum) {
    const Module& module = trees.module();
    const ValueId root = sum.value;
    const bool subtracts = module.values[root].op == Op::fsub;
    const ValueId left = module.operand(root, 0);
    const ValueId right = module.operand(root, 1);
    if (trees.is_inner_product(left) || trees.is_inner_product(right))
        return;
    // A tiny term that is added last keeps a sum that cancels from being zero.
    if ((module.values[left].is_constant() && may_be_extreme_constant(module, left)) ||
        (module.values[right].is_constant() && may_be_extreme_constant(module, right)))
        return;
    const SumChain chain(trees, root);
    // Subtracting term by term would often take `1 - dot(n, n)` below zero for a unit vector, whose root is then a NaN.
    const bool is_right_open = !subtracts && chain.is_open(right);
    // If both are open, the later one is extended, so that the earlier one need not move.
    if (chain.is_open(left) && (!is_right_open || trees.distance(left, root) < trees.distance(right, root))) {
        trees.replace(sum, [&](Builder& builder) {
            return chain.extend(builder, subtracts ? builder.unary(Op::fneg, right) : right, left);
        });
    } else if (is_right_open) {
        trees.replace(sum, [&](Builder& builder) { return chain.extend(builder, left, right); });
    }
}

} // namespace d3dspv::passes
