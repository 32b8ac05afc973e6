// What can be asked about a ray: by a ray-tracing shader about its own, of a ray query, or of a hit object.
#pragma once

#include "vsir/declarations.h"
#include "vsir/opcodes.h"

namespace d3dspv::vsir {

/// In Direct3D's words.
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
    /// One of the four columns.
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
    is_hit,
    is_miss,
    is_empty,
};

inline constexpr uint32_t ray_state_count = static_cast<uint32_t>(RayState::is_empty) + 1;

/// In the detail of query_state, beside a matrix's column: the committed hit is meant, and not the candidate.
inline constexpr uint32_t committed_hit = 4;

/// Those of a ray's flags that Vulkan has a feature for. The bits are the same in both.
struct RayFlags {
    static constexpr uint32_t skips_primitives = 0x300;
    static constexpr uint32_t two_state_micromaps = 0x400;
};

Type type_of(RayState state);

/// Whether a stage has this operation of mesh shading or ray tracing. The state matters for those that ask for one.
bool is_available(Op op, RayState state, Stage stage);

} // namespace d3dspv::vsir
