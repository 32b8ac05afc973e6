#include "passes/lowering.h"
#include "passes/value_range.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// An index in the form `start + column`, where the start is a multiple of the row's width. The accesses to one row
/// then share a guard, so the driver can still merge them.
struct RowIndex {
    ValueId start;
    uint32_t width = 1;
    uint32_t column = 0;
};

RowIndex row_index_of(const Module& module, ValueId index, uint32_t length) {
    ValueId start = index;
    uint64_t column = 0;
    // Up to two constants are added: the offset of a member, and the offset of a component in it.
    for (uint32_t i = 0; i < 2; ++i) {
        if (const auto sum = split_constant(module, start, Op::iadd)) {
            start = sum->operand;
            column += sum->constant;
        }
    }
    const auto product = split_constant(module, start, Op::imul);
    if (!product || column >= product->constant || length % product->constant != 0)
        return {index};
    // A product that wraps around stays a multiple of its factor only if that is a power of two.
    if (!std::has_single_bit(product->constant) &&
        upper_bound(module, product->operand) > UINT32_MAX / product->constant - 1)
        return {index};
    return {start, static_cast<uint32_t>(product->constant), static_cast<uint32_t>(column)};
}

bool is_known_inside(const Site& site, ValueId index, const Array& array) {
    if (close_upper_bound(site.module, index, {}) < array.length)
        return true;
    // Finding branch bounds takes time, and they seldom help except for groupshared arrays.
    if (array.storage != Storage::shared)
        return false;
    const std::span<const TestedBound> tested = site.branches.at(site.builder.block());
    return !tested.empty() && close_upper_bound(site.module, index, tested) < array.length;
}

} // namespace

/// Out of bounds, a load gives zero and a store is dropped. Games rely on that, and in SPIR-V the GPU may fault.
ValueId lower_array_access(const Site& site) {
    Builder& builder = site.builder;
    const Array& array = site.module.arrays[ArrayId{site.instruction.subject()}];
    const Type type = site.instruction.type;
    const ValueId index = site.operand(0);
    if (const auto known = known_bits(site.module, index)) {
        if (*known < array.length)
            return site.value;
        return type.is_none() ? ValueId::none : builder.constant(type, 0);
    }
    if (!site.options.workarounds.guards_arrays &&
        (array.storage == Storage::local || array.storage == Storage::shared))
        return site.value;
    if (is_known_inside(site, index, array))
        return site.value;

    const auto [start, width, column] = row_index_of(site.module, index, array.length);
    const ValueId is_inside = builder.reuse_or_emit(Op::ult, boolean, {start, builder.uint(array.length)});
    const uint32_t immediate = site.instruction.immediate;
    switch (site.instruction.op) {
    case Op::load_array: {
        const ValueId safe_start = builder.reuse_or_emit(Op::umin, u32, {start, builder.uint(array.length - width)});
        const ValueId loaded = site.emit_in_range({builder.add(safe_start, column)});
        return builder.select(builder.splat(is_inside, type.count()), loaded, builder.constant(type, 0));
    }
    case Op::store_array:
        builder.emit_guarded(is_inside, Op::store_array, type, {index, site.operand(1)}, immediate, Flags::in_range);
        return ValueId::none;
    default:
        return builder.emit_guarded(is_inside, Op::atomic_array, type, {index, site.operand(1), site.operand(2)},
                                    immediate, Flags::in_range);
    }
}

} // namespace d3dspv::passes
