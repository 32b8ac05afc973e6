// DXIL's hit objects are values, whereas SPIR-V's are variables that cannot be copied. So each instruction that makes a
// hit object gets a variable of its own. The shader table index is the only part that can change later, so it is kept
// as a separate value.
#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

std::pair<ValueId, ValueId> Intrinsics::hit_object_of(const Value& value) {
    // A load of an opaque type gives a heap handle, so this hit object was loaded from memory.
    if (value.kind == Value::Kind::heap_handle)
        unsupported("keeping a hit object in memory");
    uint32_t& count = builder_.module().properties.hit_object_count;
    count = std::max(count, 1U);
    if (value.kind == Kind::undefined || value.kind == Kind::null)
        return {builder_.uint(0), builder_.uint(0)};
    if (value.kind != Kind::hit_object)
        malformed("an operand is not a hit object");
    return {value.id, ValueId{static_cast<uint32_t>(value.data)}};
}

ValueId Intrinsics::new_hit_object() {
    uint32_t& count = builder_.module().properties.hit_object_count;
    count = std::max(count, 1U);
    limits::ray_objects.check(count + 1);
    return builder_.uint(count++);
}

Value Intrinsics::recorded_hit(const Call& call, ValueId object, ValueId table_index) {
    return {Kind::hit_object, call.result_type, object, number(table_index)};
}

/// Returns the variable of the hit object in the first argument, after setting its shader table index.
ValueId Intrinsics::prepared_hit(const Call& call) {
    const auto [object, table_index] = hit_object_of(call[0]);
    if (known_bits(builder_.module(), object) != 0U)
        emit_checked(Op::set_table_index, no_type, {object, table_index});
    return object;
}

Value Intrinsics::trace_hit(const Call& call) {
    const ValueId object = new_hit_object();
    emit_trace(call, object);
    return recorded_hit(call, object, emit_checked(Op::hit_state, u32, {object}, number(RayState::table_index)));
}

/// The parameter says whether the call has a hit kind and attributes. The result has no shader until it is given a
/// shader table index.
Value Intrinsics::hit_from_query(const Call& call) {
    const ValueId object = new_hit_object();
    const ArrayId attributes = call.parameter ? pass(call, 2, Storage::hit_object_attributes).array
                                              : builder_.module().add_array(Storage::hit_object_attributes, f32, 2);
    emit_checked(Op::record_query, no_type, {object, query(call), call.parameter ? word(call, 1) : ValueId::none},
                 number(attributes));
    return recorded_hit(call, object, builder_.uint(0));
}

Value Intrinsics::make_miss(const Call& call) {
    const ValueId object = new_hit_object();
    const auto [origin, t_min, direction, t_max] = ray(call, 2);
    emit_checked(Op::record_miss, no_type, {object, word(call, 0), word(call, 1), origin, t_min, direction, t_max});
    return recorded_hit(call, object, word(call, 1));
}

Value Intrinsics::make_empty_hit(const Call& call) {
    return recorded_hit(call, builder_.uint(0), builder_.uint(0));
}

Value Intrinsics::invoke_hit(const Call& call) {
    const Pointer payload = pass(call, 1, Storage::payload);
    emit_checked(Op::invoke_hit, no_type, {prepared_hit(call)}, number(payload.array));
    memory_.copy(memory_.pointer_of(call[1]), payload);
    return {};
}

Value Intrinsics::reorder(const Call& call) {
    emit_checked(Op::reorder, no_type, {prepared_hit(call), word(call, 1), word(call, 2)});
    return {};
}

Value Intrinsics::hit_state(const Call& call) {
    return state_component(call, Op::hit_state, hit_object_of(call[0]).first, 1);
}

/// The shader table index of an empty hit object is zero, whatever it was set to.
Value Intrinsics::hit_table_index(const Call& call) {
    const auto [object, table_index] = hit_object_of(call[0]);
    const ValueId is_empty = emit_checked(Op::hit_state, boolean, {object}, number(RayState::is_empty));
    return result(call, builder_.select(is_empty, builder_.uint(0), table_index));
}

Value Intrinsics::set_table_index(const Call& call) {
    return recorded_hit(call, hit_object_of(call[0]).first, word(call, 1));
}

/// An empty hit object has no shader record, so the result is then zero.
Value Intrinsics::load_hit_record(const Call& call) {
    const ValueId object = prepared_hit(call);
    const ValueId address = emit_checked(Op::hit_state, u32x2, {object}, number(RayState::record_address));
    const ValueId exists =
        builder_.unary(Op::logical_not, emit_checked(Op::hit_state, boolean, {object}, number(RayState::is_empty)));
    return result(
        call, builder_.emit_guarded(exists, Op::load_hit_record, u32, {address, builder_.divide(word(call, 1), 4)}));
}

Value Intrinsics::hit_attributes(const Call& call) {
    const Pointer own = memory_.pointer_of(call[1]);
    const Pointer attributes = memory_.shared_with_others(Storage::hit_object_attributes, own.pointee);
    emit_checked(Op::get_attributes, no_type, {hit_object_of(call[0]).first}, number(attributes.array));
    memory_.copy(own, attributes);
    return {};
}

} // namespace d3dspv::dxil
