#include "vsir/rays.h"

namespace d3dspv::vsir {
namespace {

bool has_own(RayState state, Stage stage) {
    const bool has_hit = stages::with_hit.contains(stage);
    if (state <= RayState::launch_size)
        return stages::ray_tracing.contains(stage);
    if (state <= RayState::world_direction)
        return has_hit || stage == Stage::miss;
    if (state == RayState::hit_kind || state == RayState::cluster_id)
        return has_hit && stage != Stage::intersection;
    return has_hit && state < RayState::hit_kind;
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
    if (!info(op).stages.contains(stage))
        return false;
    switch (op) {
    case Op::ray_state: return has_own(state, stage);
    case Op::query_state:
        return state == RayState::cluster_id ||
               (state >= RayState::flags && state <= RayState::table_offset && state != RayState::hit_kind);
    case Op::hit_state:
        return state >= RayState::flags && (state <= RayState::hit_kind || state >= RayState::table_index);
    default: return true;
    }
}

} // namespace d3dspv::vsir
