// The values that a shader can read from its own ray, from a ray query, or from a hit object.
#pragma once

#include "vsir/declarations.h"
#include "vsir/opcodes.h"

namespace d3dspv::vsir {

/// The names follow Direct3D's.
enum class RayState : uint8_t {
    launch_id,
    launch_size,
    flags,
    t_min,
    t_current,
    world_origin,
    world_direction,
    object_origin,
    object_direction,
    /// Each matrix is read one column at a time.
    object_to_world,
    world_to_object,
    instance_index,
    instance_id,
    geometry_index,
    primitive_index,
    hit_kind,
    status,
    barycentrics,
    is_front_face,
    is_opaque_box,
    /// The instance's contribution to the hit group's index.
    table_offset,
    table_index,
    record_address,
    cluster_id,
    is_hit,
    is_miss,
    is_empty,
};

inline constexpr uint32_t ray_state_count = static_cast<uint32_t>(RayState::is_empty) + 1;

/// This bit of query_state's detail selects the committed hit instead of the candidate. Lower bits select a column.
inline constexpr uint32_t committed_hit = 4;

/// The ray flags that need a Vulkan feature. Direct3D and Vulkan use the same bits.
struct RayFlags {
    static constexpr uint32_t skips_primitives = 0x300;
    static constexpr uint32_t two_state_micromaps = 0x400;
};

Type type_of(RayState state);

/// Whether a stage may use a mesh or ray-tracing operation. `state` matters only for the operations that read one.
bool is_available(Op op, RayState state, Stage stage);

} // namespace d3dspv::vsir
