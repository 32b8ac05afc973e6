// The handlers of operations in ray-tracing shaders and on ray queries.
#include "dxil/intrinsics_rays.h"

#include "dxil/intrinsic_handlers.h"
#include "dxil/intrinsics_handles.h"
#include "dxil/memory.h"
#include "vsir/rays.h"

namespace d3dspv::dxil::intrinsics {
namespace {

using namespace vsir;

/// A ray query's handle holds the query's number in its low bits. The constant ray flags are in the high bits, so that
/// they follow the handle through phis and memory.
constexpr uint32_t query_number_bits = 16;

Handle scene_argument(const Call& call, size_t index) {
    if (call.resource(handle_argument(call, index)).kind != ResourceKind::acceleration_structure)
        malformed("the resource is not an acceleration structure");
    return handle_argument(call, index);
}

} // namespace

std::array<ValueId, 4> ray_arguments(const Call& call, size_t first) {
    return {call.vector(first, 3, f32), call.argument(first + 3, f32), call.vector(first + 4, 3, f32),
            call.argument(first + 7, f32)};
}

Pointer pass_to_shader(const Call& call, size_t index, Storage storage) {
    const Pointer own = call.context.memory.pointer_of(call[index]);
    const Pointer passed = call.context.memory.shared_with_others(storage, own.pointee);
    call.context.memory.copy(passed, own);
    return passed;
}

void emit_trace(const Call& call, ValueId hit_object) {
    constexpr size_t payload_index = 14;
    const Handle traced = scene_argument(call, 0);
    const auto [origin, t_min, direction, t_max] = ray_arguments(call, 6);
    const Pointer payload = pass_to_shader(call, payload_index, Storage::payload);
    const std::array operands = {traced.index, call.word(1), call.word(2), call.word(3), call.word(4), call.word(5),
                                 origin,       t_min,        direction,    t_max,        hit_object};
    const bool is_trace_ray = hit_object == ValueId::none;
    call.emit_checked(is_trace_ray ? Op::trace_ray : Op::trace_hit, no_type,
                      std::span(operands).first(operands.size() - (is_trace_ray ? 1 : 0)),
                      pack_immediate(traced.resource, payload.array), traced.flags());
    call.context.memory.copy(call.context.memory.pointer_of(call[payload_index]), payload);
}

Value trace_ray(const Call& call) {
    emit_trace(call, ValueId::none);
    return {};
}

Value call_shader(const Call& call) {
    const Pointer data = pass_to_shader(call, 1, Storage::callable_data);
    call.emit_checked(Op::call_shader, no_type, {call.word(0)}, number(data.array));
    call.context.memory.copy(call.context.memory.pointer_of(call[1]), data);
    return {};
}

Value report_hit(const Call& call) {
    pass_to_shader(call, 2, Storage::hit_attributes);
    return call.result(call.emit_checked(Op::report_hit, boolean, {call.argument(0, f32), call.word(1)}));
}

Value end_any_hit(const Call& call) {
    call.emit_checked(call.op(), no_type, {});
    call.end_shader();
    return {};
}

Value state_component(const Call& call, Op op, ValueId owner, size_t first_index) {
    const auto state = static_cast<RayState>(call.parameter);
    const Type type = type_of(state);
    const bool is_matrix = state == RayState::object_to_world || state == RayState::world_to_object;
    const uint32_t component = type.count() > 1 ? call.literal(first_index) : 0;
    const uint32_t column = is_matrix ? call.literal(first_index + 1) : 0;
    if (component >= type.count() || column > 3)
        malformed("there is no such component");
    const ValueId whole = call.emit_checked(op, type, std::span(&owner, owner == ValueId::none ? 0 : 1),
                                            call.parameter | pack_immediate(0, column));
    // DXIL asks whether the primitive is not opaque, so the answer is inverted.
    return call.result(state == RayState::is_opaque_box ? call.builder.unary(Op::logical_not, whole)
                                                        : call.builder.extract(whole, component));
}

Value ray_state(const Call& call) {
    return state_component(call, Op::ray_state, ValueId::none, 0);
}

Value allocate_query(const Call& call) {
    uint32_t& count = call.builder.module().properties.query_count;
    limits::ray_objects.check(count + 1);
    return call.result(call.builder.uint(call.literal(0) << query_number_bits | count++));
}

ValueId query_argument(const Call& call) {
    const ValueId handle = call.word(0);
    if (const auto known = known_bits(call.builder.module(), handle))
        return call.builder.constant(u32, *known & low_bits(query_number_bits));
    return call.builder.reuse_or_emit(Op::bit_and, u32,
                                      {handle, call.builder.constant(u32, low_bits(query_number_bits))});
}

Value begin_query(const Call& call) {
    const Handle traced = scene_argument(call, 1);
    const ValueId constant_flags = call.builder.divide(call.word(0), 1U << query_number_bits);
    const auto first = known_bits(call.builder.module(), constant_flags);
    const auto second = known_bits(call.builder.module(), call.word(2));
    const ValueId flags = first && second ? call.builder.constant(u32, *first | *second)
                                          : call.builder.binary(Op::bit_or, constant_flags, call.word(2));
    const auto [origin, t_min, direction, t_max] = ray_arguments(call, 4);
    call.emit_checked(Op::begin_query, no_type,
                      {traced.index, flags, call.word(3), origin, t_min, direction, t_max, query_argument(call)},
                      number(traced.resource), traced.flags());
    return {};
}

Value step_query(const Call& call) {
    if (call.op() == Op::proceed)
        return call.result(call.emit_checked(call.op(), boolean, {query_argument(call)}));
    if (call.op() == Op::commit_procedural)
        call.emit_checked(call.op(), no_type, {query_argument(call), call.argument(1, f32)});
    else
        call.emit_checked(call.op(), no_type, {query_argument(call)});
    return {};
}

Value query_state(const Call& call) {
    return state_component(call, Op::query_state, query_argument(call), 1);
}

} // namespace d3dspv::dxil::intrinsics
