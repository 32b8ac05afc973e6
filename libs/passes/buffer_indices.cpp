#include "passes/buffer_indices.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether an index is a product such as `3 * i`, whose neighbours reach past its alignment.
bool has_unaligned_neighbours(const Module& module, ValueId index) {
    const auto product = split_constant(module, index, Op::imul);
    return product && !std::has_single_bit(product->constant);
}

} // namespace

ValueId as_sum(Builder& builder, ValueId offset) {
    const Module& module = builder.module();
    const auto either = split_constant(module, offset, Op::bit_or);
    if (!either)
        return offset;
    uint64_t zeros = 0;
    if (const auto shift = split_constant(module, either->operand, Op::shl))
        zeros = shift->constant % 32;
    else if (const auto product = split_constant(module, either->operand, Op::imul))
        zeros = std::countr_zero(product->constant);
    if (std::bit_width(either->constant) > zeros)
        return offset;
    return builder.add(either->operand, static_cast<uint32_t>(either->constant));
}

ValueId divide_terms(Builder& builder, ValueId offset, uint32_t size, uint32_t depth) {
    const Module& module = builder.module();
    offset = module.resolve(as_sum(builder, offset));
    if (const auto product = split_constant(module, offset, Op::imul); product && product->constant % size == 0)
        return builder.multiply(product->operand, static_cast<uint32_t>(product->constant / size));
    if (const auto shift = split_constant(module, offset, Op::shl); shift && (1U << shift->constant % 32) >= size)
        return builder.multiply(shift->operand, (1U << shift->constant % 32) / size);
    if (depth != 0 && module.values[offset].op == Op::iadd) {
        const ValueId left = module.operand(offset, 0);
        const ValueId right = module.operand(offset, 1);
        if (alignment_of(module, left) >= size || alignment_of(module, right) >= size) {
            const ValueId first = divide_terms(builder, left, size, depth - 1);
            return builder.add(first, divide_terms(builder, right, size, depth - 1));
        }
    }
    return builder.divide(offset, size);
}

ValueId clamp_structure(const Site& site, ValueId index, uint32_t stride, uint32_t most_neighbours) {
    Builder& builder = site.builder;
    const uint32_t last = 0xffffffff / stride - 1;
    if (site.is_at_most(index, last))
        return index;
    auto sum = split_constant(site.module, as_sum(builder, index), Op::iadd);
    // A matrix in an array has two constants: the array's first row, and the row within the matrix.
    if (const auto inner = sum ? split_constant(site.module, as_sum(builder, sum->operand), Op::iadd) : std::nullopt;
        inner && inner->constant + sum->constant < most_neighbours)
        sum = {inner->operand, inner->constant + sum->constant};
    const bool is_neighbour = sum && sum->constant < most_neighbours && last <= INT32_MAX;
    const ValueId base = is_neighbour ? sum->operand : index;
    const auto step = static_cast<uint32_t>(is_neighbour ? sum->constant : 0);
    // A step within the alignment cannot carry a negative base up to zero, so one unsigned limit is enough.
    if (const uint32_t alignment = alignment_of(site.module, base);
        step < alignment && (last > INT32_MAX || !has_unaligned_neighbours(site.module, base)))
        return builder.add(builder.reuse_or_emit(Op::umin, u32, {base, builder.uint(last + 1 - alignment)}), step);
    // The first index may be negative while a later one is valid. Below zero, the product is as far out as above
    // `last`.
    const ValueId not_far_below = builder.reuse_or_emit(Op::smax, u32, {base, builder.uint(0 - most_neighbours)});
    const ValueId first = builder.reuse_or_emit(Op::smin, u32, {not_far_below, builder.uint(last - most_neighbours)});
    return builder.add(first, step);
}

} // namespace d3dspv::passes
