#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;

/// The rows that an access may mean: one, or all of the element's when its row is computed. Separate variables
/// cannot be indexed, so each row is then tried in turn.
struct Intrinsics::ElementAccess {
    IdRange<ElementId> rows;
    ValueId computed_row;
    uint32_t column;
};

Intrinsics::ElementAccess Intrinsics::element_access(const Call& call, Direction direction) {
    const std::vector<EntryPoint::Element>& signature = entry_point_.signatures[number(direction)];
    const uint32_t id = literal(call, 0);
    if (id >= signature.size())
        malformed("the signature has no element {}", id);
    const auto [first_row, row_count] = signature[id];
    const std::optional<uint64_t> row = values_.integer(call[1]);
    const uint32_t column = literal(call, 2);
    if (row.value_or(0) >= row_count || column >= interface_[first_row].type.count())
        malformed("element {} of the signature has no such row and column", id);
    if (row)
        return {{number(first_row) + static_cast<uint32_t>(*row), 1}, ValueId::none, column};
    return {{number(first_row), row_count}, word(call, 1), column};
}

Value Intrinsics::load_input(const Call& call) {
    const auto [rows, computed_row, column] = element_access(call, Direction::input);
    ValueId where = ValueId::none;
    if (call.op() == Op::load_at_sample) {
        where = word(call, 3);
    } else if (call.op() == Op::load_at_offset) {
        const ValueId x = word(call, 3);
        where = snapped_offset(builder_, x, word(call, 4));
    }

    ValueId chosen = ValueId::none;
    for (uint32_t i = 0; i < rows.count; ++i) {
        const Lane lane = call.op() == Op::load_input ? interface_.load(rows[i], column)
                                                      : interface_.interpolate(rows[i], column, call.op(), where);
        const ValueId value = builder_.extract(lane.value, lane.index);
        chosen =
            i == 0 ? value : builder_.select(builder_.compare(Op::ieq, computed_row, builder_.uint(i)), value, chosen);
    }
    return result(call, scalars_.convert(chosen, scalar_result(call), false));
}

Value Intrinsics::store_output(const Call& call) {
    const auto [rows, computed_row, column] = element_access(call, Direction::output);
    const ValueId value = scalars_.converted(call[3], interface_[rows[0]].type.scalar());
    for (uint32_t i = 0; i < rows.count; ++i)
        interface_.store(rows[i], column, value,
                         computed_row == ValueId::none ? ValueId::none
                                                       : builder_.compare(Op::ieq, computed_row, builder_.uint(i)));
    return {};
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
    // In the order of DXIL's bits.
    constexpr std::array bits = {Barrier::wait_for_group, Barrier::uavs_in_device, Barrier::uavs_in_group,
                                 Barrier::shared_memory};
    const uint32_t mode = literal(call, 0);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < bits.size(); ++i)
        flags |= (mode >> i & 1) ? bits[i] : 0;
    builder_.emit(Op::barrier, no_type, {}, flags);
    return {};
}

} // namespace d3dspv::dxil
