#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;

/// The rows of a signature element that an access may reach: one row, or all of them if the row index is dynamic. Each
/// row is a separate variable, so the code then tests the index against each. A row past the last reads as zero, and is
/// not written.
struct Intrinsics::ElementAccess {
    IdRange<ElementId> rows;
    ValueId computed_row;
    uint32_t column;
};

Intrinsics::ElementAccess Intrinsics::element_access(const Call& call, uint32_t kind) {
    const std::vector<EntryPoint::Element>& signature = entry_point_.signatures[kind];
    const uint32_t id = literal(call, 0);
    if (id >= signature.size())
        malformed("the signature has no element {}", id);
    const auto [first_row, row_count] = signature[id];
    const std::optional<uint64_t> row = values_.integer(call[1]);
    const uint32_t column = literal(call, 2);
    if (column >= interface_[first_row].type.count())
        malformed("element {} of the signature has no column {}", id, column);
    if (row && *row < row_count)
        return {{number(first_row) + static_cast<uint32_t>(*row), 1}, ValueId::none, column};
    return {{number(first_row), row_count}, word(call, 1), column};
}

template <typename LoadRow>
Value Intrinsics::load_element(const Call& call, uint32_t signature, LoadRow load_row) {
    const auto [rows, computed_row, column] = element_access(call, signature);
    ValueId chosen = ValueId::none;
    for (uint32_t i = 0; i < rows.count; ++i) {
        const Component loaded = load_row(rows[i], column);
        const ValueId value = builder_.extract(loaded.value, loaded.index);
        if (i == 0 && computed_row != ValueId::none)
            chosen = builder_.constant(builder_.type_of(value), 0);
        chosen = computed_row == ValueId::none
                     ? value
                     : builder_.select(builder_.compare(Op::ieq, computed_row, builder_.uint(i)), value, chosen);
    }
    return result(call, scalars_.convert(chosen, scalar_result(call), interface_[rows[0]].type.is_signed()));
}

/// The parameter is the signature's index in EntryPoint::signatures.
Value Intrinsics::load_signature(const Call& call) {
    const Properties& properties = builder_.module().properties;
    if (call.parameter == number(Direction::output) && properties.stage != Stage::hull)
        malformed("only a hull shader can read its outputs");
    const ValueId vertex = properties.has_input_vertices() && call.parameter != EntryPoint::patch_signature
                               ? word(call, 3)
                               : ValueId::none;
    return load_element(call, call.parameter,
                        [&](ElementId row, uint32_t column) { return interface_.load(row, column, vertex); });
}

Value Intrinsics::load_attribute(const Call& call) {
    if (builder_.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can read attributes at a vertex");
    const ValueId vertex = scalars_.converted(call[3], Scalar::u32);
    return load_element(call, number(Direction::input),
                        [&](ElementId row, uint32_t column) { return interface_.load(row, column, vertex); });
}

Value Intrinsics::evaluate(const Call& call) {
    ValueId where = ValueId::none;
    if (call.op() == Op::load_at_sample) {
        where = word(call, 3);
    } else if (call.op() == Op::load_at_offset) {
        const ValueId x = word(call, 3);
        where = snapped_offset(builder_, x, word(call, 4));
    }
    return load_element(call, number(Direction::input), [&](ElementId row, uint32_t column) {
        return interface_.interpolate(row, column, call.op(), where);
    });
}

Value Intrinsics::store_signature(const Call& call) {
    const auto [rows, computed_row, column] = element_access(call, call.parameter);
    if (interface_[rows[0]].direction != Direction::output)
        malformed("the operation writes to an input");
    const ValueId vertex = builder_.module().properties.stage == Stage::mesh ? word(call, 4) : ValueId::none;
    const ValueId value = scalars_.converted(call[3], interface_[rows[0]].type.scalar());
    for (uint32_t i = 0; i < rows.count; ++i)
        interface_.store(rows[i], column, value,
                         computed_row == ValueId::none ? ValueId::none
                                                       : builder_.compare(Op::ieq, computed_row, builder_.uint(i)),
                         vertex);
    return {};
}

/// Bit 0 of the parameter says to emit a vertex, and bit 1 says to end the strip.
Value Intrinsics::end_vertex(const Call& call) {
    if (call.parameter & 0b01)
        interface_.end_vertex(Op::emit_vertex, literal(call, 0));
    if (call.parameter & 0b10)
        interface_.end_vertex(Op::end_primitive, literal(call, 0));
    return {};
}

Value Intrinsics::inner_coverage(const Call& call) {
    return result(call, interface_.inner_coverage());
}

Value Intrinsics::target_sample_count(const Call& call) {
    return result(call, load_sample_count(builder_));
}

Value Intrinsics::target_sample_position(const Call& call) {
    return fields(call, builder_.emit(Op::sample_position, f32x2, {load_sample_count(builder_), word(call, 0)}));
}

/// The cycle counter is only for debugging and Direct3D promises no rate for it, so it reads as zero.
Value Intrinsics::cycle_counter(const Call& call) {
    builder_.module().unkept_rules.set(D3DSPV_RULE_CYCLE_COUNTER);
    return fields(call, builder_.constant(u32x2, 0));
}

Value Intrinsics::system_value(const Call& call) {
    const ValueId value = interface_.load_system(static_cast<SystemValue>(call.parameter));
    const uint32_t count = builder_.type_of(value).count();
    const uint32_t component = count > 1 ? literal(call, 0) : 0;
    if (component >= count)
        malformed("there is no component {}", component);
    return result(call, builder_.extract(value, component));
}

Value Intrinsics::discard(const Call& call) {
    if (builder_.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can discard");
    if (values_.integer(call[0]) == 1U)
        builder_.emit(Op::discard, no_type, {});
    else
        builder_.emit_guarded(argument(call, 0, boolean), Op::discard, no_type, {});
    return {};
}

Value Intrinsics::is_helper(const Call& call) {
    return result(call, builder_.emit(Op::is_helper, boolean, {}));
}

Value Intrinsics::barrier(const Call& call) {
    // These are in the order of the bits of DXIL's barrier mode.
    constexpr std::array bits = {Barrier::wait_for_group, Barrier::uavs_in_device, Barrier::uavs_in_group,
                                 Barrier::shared_memory};
    const uint32_t mode = literal(call, 0);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < bits.size(); ++i)
        flags |= (mode >> i & 1) ? bits[i] : 0;
    builder_.emit(Op::barrier, no_type, {}, flags);
    return {};
}

/// The parameter is true if the first argument is a resource's handle, and false if it is a set of memory types.
Value Intrinsics::scoped_barrier(const Call& call) {
    constexpr uint32_t uav_memory = 1;
    constexpr uint32_t shared_memory = 2;
    constexpr uint32_t group_sync = 1;
    constexpr uint32_t group_scope = 2;
    const uint32_t memory = call.parameter ? uav_memory : literal(call, 0);
    const uint32_t semantics = literal(call, 1);
    uint32_t flags = (semantics & group_sync) ? Barrier::wait_for_group : 0;
    if (memory & shared_memory)
        flags |= Barrier::shared_memory;
    if (memory & uav_memory)
        flags |= (semantics & ~(group_sync | group_scope)) ? Barrier::uavs_in_device : Barrier::uavs_in_group;
    builder_.emit(Op::barrier, no_type, {}, flags);
    return {};
}

} // namespace d3dspv::dxil
