// The handlers of inputs, outputs, system values, discard and barriers.
#include "dxil/intrinsic_handlers.h"

namespace d3dspv::dxil::intrinsics {
namespace {

using namespace vsir;

/// The rows of a signature element that an access may reach: one row, or all of them if the row index is dynamic. Each
/// row is a separate variable, so the code then tests the index against each. A row past the last reads as zero, and is
/// not written.
struct ElementAccess {
    IdRange<ElementId> rows;
    ValueId computed_row;
    uint32_t column;
};

ElementAccess element_access(const Call& call, uint32_t kind) {
    const std::vector<EntryPoint::Element>& signature = call.context.entry_point.signatures[kind];
    const uint32_t id = call.literal(0);
    if (id >= signature.size())
        malformed("the signature has no element {}", id);
    const auto [first_row, row_count] = signature[id];
    const std::optional<uint64_t> row = call.context.values.integer(call[1]);
    const uint32_t column = call.literal(2);
    if (column >= call.context.interface[first_row].type.count())
        malformed("element {} of the signature has no column {}", id, column);
    if (row && *row < row_count)
        return {{number(first_row) + static_cast<uint32_t>(*row), 1}, ValueId::none, column};
    return {{number(first_row), row_count}, call.word(1), column};
}

template <typename LoadRow>
Value load_element(const Call& call, uint32_t signature, LoadRow load_row) {
    const auto [rows, computed_row, column] = element_access(call, signature);
    ValueId chosen = ValueId::none;
    for (uint32_t i = 0; i < rows.count; ++i) {
        const Component loaded = load_row(rows[i], column);
        const ValueId value = call.builder.extract(loaded.value, loaded.index);
        if (i == 0 && computed_row != ValueId::none)
            chosen = call.builder.constant(call.builder.type_of(value), 0);
        chosen =
            computed_row == ValueId::none
                ? value
                : call.builder.select(call.builder.compare(Op::ieq, computed_row, call.builder.uint(i)), value, chosen);
    }
    return call.result(
        call.context.scalars.convert(chosen, call.scalar_result(), call.context.interface[rows[0]].type.is_signed()));
}

} // namespace

/// The parameter is the signature's index in EntryPoint::signatures.
Value load_signature(const Call& call) {
    const Properties& properties = call.builder.module().properties;
    if (call.parameter == number(Direction::output) && properties.stage != Stage::hull)
        malformed("only a hull shader can read its outputs");
    const ValueId vertex =
        properties.has_input_vertices() && call.parameter != EntryPoint::patch_signature ? call.word(3) : ValueId::none;
    return load_element(call, call.parameter, [&](ElementId row, uint32_t column) {
        return call.context.interface.load(row, column, vertex);
    });
}

Value load_attribute(const Call& call) {
    if (call.builder.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can read attributes at a vertex");
    const ValueId vertex = call.context.scalars.converted(call[3], Scalar::u32);
    return load_element(call, number(Direction::input), [&](ElementId row, uint32_t column) {
        return call.context.interface.load(row, column, vertex);
    });
}

Value evaluate(const Call& call) {
    ValueId where = ValueId::none;
    if (call.op() == Op::load_at_sample) {
        where = call.word(3);
    } else if (call.op() == Op::load_at_offset) {
        const ValueId x = call.word(3);
        where = snapped_offset(call.builder, x, call.word(4));
    }
    return load_element(call, number(Direction::input), [&](ElementId row, uint32_t column) {
        return call.context.interface.interpolate(row, column, call.op(), where);
    });
}

Value store_signature(const Call& call) {
    const auto [rows, computed_row, column] = element_access(call, call.parameter);
    if (call.context.interface[rows[0]].direction != Direction::output)
        malformed("the operation writes to an input");
    const ValueId vertex = call.builder.module().properties.stage == Stage::mesh ? call.word(4) : ValueId::none;
    const ValueId value = call.context.scalars.converted(call[3], call.context.interface[rows[0]].type.scalar());
    for (uint32_t i = 0; i < rows.count; ++i)
        call.context.interface.store(rows[i], column, value,
                                     computed_row == ValueId::none
                                         ? ValueId::none
                                         : call.builder.compare(Op::ieq, computed_row, call.builder.uint(i)),
                                     vertex);
    return {};
}

/// Bit 0 of the parameter says to emit a vertex, and bit 1 says to end the strip.
Value end_vertex(const Call& call) {
    if (call.parameter & 0b01)
        call.context.interface.end_vertex(Op::emit_vertex, call.literal(0));
    if (call.parameter & 0b10)
        call.context.interface.end_vertex(Op::end_primitive, call.literal(0));
    return {};
}

Value inner_coverage(const Call& call) {
    return call.result(call.context.interface.inner_coverage());
}

Value target_sample_count(const Call& call) {
    return call.result(load_sample_count(call.builder));
}

Value target_sample_position(const Call& call) {
    return call.fields(call.builder.emit(Op::sample_position, f32x2, {load_sample_count(call.builder), call.word(0)}));
}

/// The cycle counter is only for debugging and Direct3D promises no rate for it, so it reads as zero.
Value cycle_counter(const Call& call) {
    call.builder.module().unkept_rules.set(D3DSPV_RULE_CYCLE_COUNTER);
    return call.fields(call.builder.constant(u32x2, 0));
}

Value system_value(const Call& call) {
    const ValueId value = call.context.interface.load_system(static_cast<SystemValue>(call.parameter));
    const uint32_t count = call.builder.type_of(value).count();
    const uint32_t component = count > 1 ? call.literal(0) : 0;
    if (component >= count)
        malformed("there is no component {}", component);
    return call.result(call.builder.extract(value, component));
}

Value discard(const Call& call) {
    if (call.builder.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can discard");
    if (call.context.values.integer(call[0]) == 1U)
        call.builder.emit(Op::discard, no_type, {});
    else
        call.builder.emit_guarded(call.argument(0, boolean), Op::discard, no_type, {});
    return {};
}

Value is_helper(const Call& call) {
    return call.result(call.builder.emit(Op::is_helper, boolean, {}));
}

Value barrier(const Call& call) {
    // These are in the order of the bits of DXIL's barrier mode.
    constexpr std::array bits = {Barrier::wait_for_group, Barrier::uavs_in_device, Barrier::uavs_in_group,
                                 Barrier::shared_memory};
    const uint32_t mode = call.literal(0);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < bits.size(); ++i)
        flags |= (mode >> i & 1) ? bits[i] : 0;
    call.builder.emit(Op::barrier, no_type, {}, flags);
    return {};
}

/// The parameter is true if the first argument is a resource's handle, and false if it is a set of memory types.
Value scoped_barrier(const Call& call) {
    constexpr uint32_t uav_memory = 1;
    constexpr uint32_t shared_memory = 2;
    constexpr uint32_t group_sync = 1;
    constexpr uint32_t group_scope = 2;
    const uint32_t memory = call.parameter ? uav_memory : call.literal(0);
    const uint32_t semantics = call.literal(1);
    uint32_t flags = (semantics & group_sync) ? Barrier::wait_for_group : 0;
    if (memory & shared_memory)
        flags |= Barrier::shared_memory;
    if (memory & uav_memory)
        flags |= (semantics & ~(group_sync | group_scope)) ? Barrier::uavs_in_device : Barrier::uavs_in_group;
    call.builder.emit(Op::barrier, no_type, {}, flags);
    return {};
}

} // namespace d3dspv::dxil::intrinsics
