// Ray-tracing shaders and ray queries.
#include "dxil/intrinsics.h"
#include "vsir/names.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;

/// A ray query's handle holds the query's number in its low bits. The constant ray flags are in the high bits, so that
/// they follow the handle through phis and memory.
constexpr uint32_t query_number_bits = 16;

} // namespace

ValueId Intrinsics::emit_checked(Op op, Type type, Operands operands, uint32_t immediate, uint8_t flags) {
    const Stage stage = builder_.module().properties.stage;
    if (!is_available(op, static_cast<RayState>(immediate), stage))
        malformed("a {} shader cannot use this operation", name_of(stage));
    return builder_.emit(op, type, operands, immediate, flags);
}

/// Ends the shader here. Any code that follows the call goes into an unreachable block.
void Intrinsics::end_shader() {
    Module& module = builder_.module();
    module.set_return(builder_.block());
    builder_.append_to(module.layout.emplace_back(module.add_block()));
}

Handle Intrinsics::scene(const Call& call, size_t index) const {
    if (resource(handle(call, index)).kind != ResourceKind::acceleration_structure)
        malformed("the resource is not an acceleration structure");
    return handle(call, index);
}

/// Reads a ray from eight arguments, and returns its origin, t_min, direction and t_max.
std::array<ValueId, 4> Intrinsics::ray(const Call& call, size_t first) {
    return {vector(call, first, 3, f32), argument(call, first + 3, f32), vector(call, first + 4, 3, f32),
            argument(call, first + 7, f32)};
}

/// Copies what an argument points to into the variable that another shader sees, and returns that variable.
Pointer Intrinsics::pass(const Call& call, size_t index, Storage storage) {
    const Pointer own = memory_.pointer_of(call[index]);
    const Pointer passed = memory_.shared_with_others(storage, own.pointee);
    memory_.copy(passed, own);
    return passed;
}

void Intrinsics::emit_trace(const Call& call, ValueId hit_object) {
    constexpr size_t payload_index = 14;
    const Handle traced = scene(call, 0);
    const auto [origin, t_min, direction, t_max] = ray(call, 6);
    const Pointer payload = pass(call, payload_index, Storage::payload);
    const std::array operands = {traced.index,  word(call, 1), word(call, 2), word(call, 3),
                                 word(call, 4), word(call, 5), origin,        t_min,
                                 direction,     t_max,         hit_object};
    const bool is_trace_ray = hit_object == ValueId::none;
    emit_checked(is_trace_ray ? Op::trace_ray : Op::trace_hit, no_type,
                 std::span(operands).first(operands.size() - (is_trace_ray ? 1 : 0)),
                 pack_immediate(traced.resource, payload.array), traced.flags());
    memory_.copy(memory_.pointer_of(call[payload_index]), payload);
}

Value Intrinsics::trace_ray(const Call& call) {
    emit_trace(call, ValueId::none);
    return {};
}

Value Intrinsics::call_shader(const Call& call) {
    const Pointer data = pass(call, 1, Storage::callable_data);
    emit_checked(Op::call_shader, no_type, {word(call, 0)}, number(data.array));
    memory_.copy(memory_.pointer_of(call[1]), data);
    return {};
}

Value Intrinsics::report_hit(const Call& call) {
    pass(call, 2, Storage::hit_attributes);
    return result(call, emit_checked(Op::report_hit, boolean, {argument(call, 0, f32), word(call, 1)}));
}

Value Intrinsics::end_any_hit(const Call& call) {
    emit_checked(call.op(), no_type, {});
    end_shader();
    return {};
}

/// Reads one scalar of the ray state that the parameter names. For a vector, the argument at `first_index` selects the
/// component. For a matrix, two arguments select the row and the column, and VSIR returns a whole column.
Value Intrinsics::state_component(const Call& call, Op op, ValueId owner, size_t first_index) {
    const auto state = static_cast<RayState>(call.parameter);
    const Type type = type_of(state);
    const bool is_matrix = state == RayState::object_to_world || state == RayState::world_to_object;
    const uint32_t component = type.count() > 1 ? literal(call, first_index) : 0;
    const uint32_t column = is_matrix ? literal(call, first_index + 1) : 0;
    if (component >= type.count() || column > 3)
        malformed("there is no such component");
    const ValueId whole = emit_checked(op, type, std::span(&owner, owner == ValueId::none ? 0 : 1),
                                       call.parameter | pack_immediate(0, column));
    // DXIL asks whether the primitive is not opaque, so the answer is inverted.
    return result(call, state == RayState::is_opaque_box ? builder_.unary(Op::logical_not, whole)
                                                         : builder_.extract(whole, component));
}

Value Intrinsics::ray_state(const Call& call) {
    return state_component(call, Op::ray_state, ValueId::none, 0);
}

Value Intrinsics::allocate_query(const Call& call) {
    uint32_t& count = builder_.module().properties.query_count;
    limits::ray_objects.check(count + 1);
    return result(call, builder_.uint(literal(call, 0) << query_number_bits | count++));
}

ValueId Intrinsics::query(const Call& call) {
    const ValueId handle = word(call, 0);
    if (const auto known = known_bits(builder_.module(), handle))
        return builder_.constant(u32, *known & low_bits(query_number_bits));
    return builder_.reuse_or_emit(Op::bit_and, u32, {handle, builder_.constant(u32, low_bits(query_number_bits))});
}

Value Intrinsics::begin_query(const Call& call) {
    const Handle traced = scene(call, 1);
    const ValueId constant_flags = builder_.divide(word(call, 0), 1U << query_number_bits);
    const auto first = known_bits(builder_.module(), constant_flags);
    const auto second = known_bits(builder_.module(), word(call, 2));
    const ValueId flags = first && second ? builder_.constant(u32, *first | *second)
                                          : builder_.binary(Op::bit_or, constant_flags, word(call, 2));
    const auto [origin, t_min, direction, t_max] = ray(call, 4);
    emit_checked(Op::begin_query, no_type,
                 {traced.index, flags, word(call, 3), origin, t_min, direction, t_max, query(call)},
                 number(traced.resource), traced.flags());
    return {};
}

Value Intrinsics::step_query(const Call& call) {
    if (call.op() == Op::proceed)
        return result(call, emit_checked(call.op(), boolean, {query(call)}));
    if (call.op() == Op::commit_procedural)
        emit_checked(call.op(), no_type, {query(call), argument(call, 1, f32)});
    else
        emit_checked(call.op(), no_type, {query(call)});
    return {};
}

Value Intrinsics::query_state(const Call& call) {
    return state_component(call, Op::query_state, query(call), 1);
}

} // namespace d3dspv::dxil
