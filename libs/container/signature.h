// Signatures say which semantic each input and output register holds.
#pragma once

#include "container/container.h"

namespace d3dspv::container {

/// The values are those of D3D_NAME.
enum class SystemName : uint32_t {
    none = 0,
    position = 1,
    clip_distance = 2,
    cull_distance = 3,
    render_target_array_index = 4,
    viewport_array_index = 5,
    vertex_id = 6,
    primitive_id = 7,
    instance_id = 8,
    is_front_face = 9,
    sample_index = 10,
    quad_edge_factor = 11,
    quad_inside_factor = 12,
    triangle_edge_factor = 13,
    triangle_inside_factor = 14,
    line_detail_factor = 15,
    line_density_factor = 16,
    barycentrics = 23,
    shading_rate = 24,
    cull_primitive = 25,
    target = 64,
    depth = 65,
    coverage = 66,
    depth_greater_equal = 67,
    depth_less_equal = 68,
    stencil_ref = 69,
    inner_coverage = 70,
};

/// The values are those of D3D_REGISTER_COMPONENT_TYPE.
enum class ComponentType : uint32_t { unknown, u32, i32, f32, u16, i16, f16, u64, i64, f64 };

/// The register number of an element that has a special register, such as oDepth.
inline constexpr uint32_t no_register = 0xffffffff;

struct SignatureElement {
    /// This points into the container's bytes.
    std::string_view semantic;
    uint32_t semantic_index = 0;
    SystemName system_name = SystemName::none;
    ComponentType component_type = ComponentType::unknown;
    uint32_t register_index = 0;
    uint8_t mask = 0;
    /// For an input, the components that are read. For an output, those that are never written.
    uint8_t usage_mask = 0;
    uint32_t stream = 0;
    /// A D3D_MIN_PRECISION.
    uint32_t min_precision = 0;

    bool operator==(const SignatureElement&) const = default;
};

using Signature = std::vector<SignatureElement>;

struct Signatures {
    Signature input;
    Signature output;
    Signature patch_constant;

    bool operator==(const Signatures&) const = default;
};

/// Reads the three signatures, in any of their formats. One that the container lacks is empty.
Signatures read_signatures(const Container& container);

} // namespace d3dspv::container
