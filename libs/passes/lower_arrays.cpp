#include "passes/lowering.h"
#include "passes/origin.h"
#include "passes/row_index.h"
#include "passes/value_range.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The accesses to one row share a guard, so that the driver can still merge them. That needs a row to be wholly inside
/// the array or wholly outside.
RowIndex guarded_row_of(const Module& module, ValueId index, uint32_t length) {
    const RowIndex row = row_index_of(module, index);
    // A product that wraps around stays a multiple of its factor only if that is a power of two.
    const bool is_whole = length % row.width == 0 &&
                          (std::has_single_bit(row.width) || upper_bound(module, row.row) < UINT32_MAX / row.width);
    return is_whole ? row : RowIndex{index, index};
}

/// Returns an index that is in the array's padding if the row is out of bounds.
ValueId index_or_padding(Builder& builder, const RowIndex& row, const Array& array) {
    return builder.add(builder.reuse_or_emit(Op::umin, u32, {row.start, builder.uint(array.length)}), row.column);
}

/// The row is replaced before it is multiplied, so that the driver still sees how the access is aligned.
ValueId index_or_first_row(Builder& builder, const RowIndex& row, ValueId is_inside) {
    const ValueId safe_row = builder.reuse_or_emit(Op::select, u32, {is_inside, row.row, builder.uint(0)});
    return builder.add(builder.multiply(safe_row, row.width), row.column);
}

/// Mesa unrolls a loop of any size if its counter is the index of an array. That frees a local array from memory, but
/// for a constant table it only multiplies the code. The guard hides the counter, and goes if the loop is unrolled.
bool would_force_unrolling(const Module& module, const Array& array, ValueId index) {
    if (array.storage != Storage::constant)
        return false;
    if (const auto next = split_constant(module, index, Op::iadd))
        index = next->operand;
    return module.values[origin_of(module, {index, 0}).value].op == Op::phi;
}

/// Whether `next` may be computed by making a loop's counter smaller.
bool may_step_down(const Module& module, Component counter, Component next) {
    const Op op = module.values[next.value].op;
    if (op != Op::iadd && op != Op::isub && op != Op::ushr && op != Op::sshr && op != Op::udiv && op != Op::sdiv)
        return false;
    const bool is_left = operand_origin(module, next, 0) == counter;
    if (!is_left && operand_origin(module, next, 1) != counter)
        return false;
    return op != Op::iadd || upper_bound(module, operand_origin(module, next, is_left ? 1 : 0).value) > INT32_MAX;
}

/// Whether an index may be the counter of a loop that starts past an array's end, and counts down.
bool may_count_down_into(const Site& site, const Array& array, ValueId index) {
    const Module& module = site.module;
    const Component counter = origin_of(module, {index, 0});
    if (module.values[counter.value].op != Op::phi)
        return false;
    const FlowFacts::PhiSources sources = site.facts.sources_of(counter.value);
    const auto steps_down = [&](const FlowFacts::PhiSource& source) {
        return source.is_back_edge && may_step_down(module, counter, origin_of(module, {source.value, counter.index}));
    };
    const auto starts_outside = [&](const FlowFacts::PhiSource& source) {
        return !source.is_back_edge &&
               range_in_block(module, source.value, site.facts, source.predecessor.block).most >= array.length;
    };
    return sources.count == 0 ||
           (std::ranges::any_of(sources, steps_down) && std::ranges::any_of(sources, starts_outside));
}

/// Returns the index for an access whose effect counts only if it is in bounds. Mesa 26.2 loses the accesses whose
/// index is a counter that starts past an array's end, as if it stayed there. A clamp hides such a counter.
ValueId unchecked_index(const Site& site, const Array& array) {
    const ValueId index = site.operand(0);
    return may_count_down_into(site, array, index)
               ? site.builder.reuse_or_emit(Op::umin, u32, {index, site.builder.uint(array.length - 1)})
               : index;
}

} // namespace

/// Out of bounds, a load gives zero and a store is dropped. Games rely on that, and in SPIR-V the GPU may fault.
ValueId lower_array_access(const Site& site) {
    constexpr uint32_t widest_zero_row = 16;
    Builder& builder = site.builder;
    Array& array = site.module.arrays[ArrayId{site.instruction.subject()}];
    const Type type = site.instruction.type;
    const ValueId index = site.operand(0);
    if (const auto known = known_bits(site.module, index)) {
        if (*known < array.length)
            return site.value;
        return type.is_none() ? ValueId::none : builder.constant(type, 0);
    }
    const bool is_trusted = !site.options.workarounds.guards_arrays &&
                            (array.storage == Storage::local || array.storage == Storage::shared);
    if (is_trusted || (!would_force_unrolling(site.module, array, index) && site.is_at_most(index, array.length - 1))) {
        site.set_operand(0, unchecked_index(site, array));
        return site.value;
    }

    const RowIndex row = guarded_row_of(site.module, index, array.length);
    if (array.storage == Storage::constant && row.width <= widest_zero_row)
        array.padding = std::max(array.padding, row.width);
    // The padding of a constant array holds zeros, and that of a local array is never read.
    if (row.width <= array.padding &&
        site.instruction.op == (array.storage == Storage::constant ? Op::load_array : Op::store_array)) {
        site.set_operand(0, index_or_padding(builder, row, array));
        return site.value;
    }

    const ValueId is_inside = builder.reuse_or_emit(Op::ult, boolean, {row.start, builder.uint(array.length)});
    const uint32_t immediate = site.instruction.immediate;
    switch (site.instruction.op) {
    case Op::load_array: {
        const bool is_harmless = array.storage == Storage::shared && site.driver().checks_shared_memory;
        const ValueId loaded = site.emit_in_range(
            {is_harmless ? unchecked_index(site, array) : index_or_first_row(builder, row, is_inside)});
        return builder.select(builder.splat(is_inside, type.count()), loaded, builder.constant(type, 0));
    }
    case Op::store_array:
        builder.emit_guarded(is_inside, Op::store_array, type, {unchecked_index(site, array), site.operand(1)},
                             immediate, Flags::in_range);
        return ValueId::none;
    default:
        return builder.emit_guarded(is_inside, Op::atomic_array, type, {index, site.operand(1), site.operand(2)},
                                    immediate, Flags::in_range);
    }
}

} // namespace d3dspv::passes
