#include "vsir/rays.h"

namespace d3dspv::vsir {
namespace {

bool has_own(RayState state, Stage stage) {
    const bool has_hit = stage >= Stage::intersection && stage <= Stage::closest_hit;
    if (state <= RayState::launch_size)
        return stage >= Stage::ray_generation;
    if (state <= RayState::world_direction)
        return has_hit || stage == Stage::miss;
    return has_hit && (state < RayState::hit_kind || (state == RayState::hit_kind && stage != Stage::intersection));
}

} // namespace

Type type_of(RayState state) {
    using enum RayState;
    if (state <= launch_size)
        return u32x3;
    if (state == t_min || state == t_current)
        return f32;
    if (state >= world_origin && state <= world_to_object)
        return f32.with_count(3);
    if (state == is_front_face || state == is_opaque_box || state >= is_hit)
        return boolean;
    return state == barycentrics ? f32x2 : state == record_address ? u32x2 : u32;
}

bool is_available(Op op, RayState state, Stage stage) {
    const bool can_trace = stage == Stage::ray_generation || stage == Stage::closest_hit || stage == Stage::miss;
    switch (op) {
    case Op::set_mesh_counts: return stage == Stage::mesh;
    case Op::dispatch_mesh: return stage == Stage::amplification;
    case Op::ray_state: return has_own(state, stage);
    case Op::call_shader: return can_trace || stage == Stage::callable;
    case Op::report_hit: return stage == Stage::intersection;
    case Op::ignore_hit:
    case Op::accept_hit: return stage == Stage::any_hit;
    case Op::reorder: return stage == Stage::ray_generation;
    case Op::query_state:
        return state >= RayState::flags && state <= RayState::table_offset && state != RayState::hit_kind;
    case Op::hit_state:
        return can_trace && state >= RayState::flags && (state <= RayState::hit_kind || state >= RayState::table_index);
    default: return can_trace || (op >= Op::begin_query && op <= Op::commit_procedural);
    }
}

} // namespace d3dspv::vsir
