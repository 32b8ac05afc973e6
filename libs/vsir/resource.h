#pragma once

#include "vsir/type.h"

namespace d3dspv::vsir {

enum class RegisterClass : uint8_t { srv, uav, cbv, sampler };

enum class ResourceKind : uint8_t {
    constant_buffer,
    sampler,
    raw_buffer,
    structured_buffer,
    typed_buffer,
    texture_1d,
    texture_1d_array,
    texture_2d,
    texture_2d_array,
    texture_2d_ms,
    texture_2d_ms_array,
    texture_3d,
    texture_cube,
    texture_cube_array,
    acceleration_structure,
};

enum class ResourceId : uint32_t { none = 0xffffffff };

/// A range of registers, or one typed view of a shader model 6.6 heap.
struct Resource {
    static constexpr uint32_t unbounded = 0xffffffff;
    /// The size of one row of a constant buffer, in bytes.
    static constexpr uint32_t row_size = 16;
    static constexpr uint32_t max_constant_rows = 4096;

    RegisterClass register_class = RegisterClass::srv;
    ResourceKind kind = ResourceKind::raw_buffer;
    /// The component type of a texture or typed buffer: f32, u32, i32, u64 or i64.
    Scalar texel = Scalar::none;
    bool is_heap = false;
    bool globally_coherent = false;
    uint32_t space = 0;
    uint32_t first_register = 0;
    uint32_t count = 1;
    /// The size of a constant buffer, in bytes.
    uint32_t size = 0;
    /// The size of one structure of a structured buffer, in bytes.
    uint32_t stride = 0;
    bool is_rasterizer_ordered = false;
    /// The shader declares a multisampled SRV with one sample. The bound texture may have more.
    bool has_one_sample = false;
    /// The UAV is a sampler feedback map, whose texels have the encoding that sampler_feedback.h describes.
    bool is_feedback_map = false;
    /// If atomic operations treat a texel as 2 or 4 halves, this is their number, which fixes the image's format.
    uint32_t halves = 0;

    bool operator==(const Resource&) const = default;

    void declare_samples(uint32_t samples) { has_one_sample = samples == 1 && is_multisampled(); }

    bool is_array() const { return count != 1; }
    bool is_uav() const { return register_class == RegisterClass::uav; }
    bool is_untyped_buffer() const { return kind == ResourceKind::raw_buffer || is_structured(); }
    bool is_structured() const { return kind == ResourceKind::structured_buffer; }
    bool has_texels() const { return kind == ResourceKind::typed_buffer || is_texture(); }
    bool is_texture() const { return kind >= ResourceKind::texture_1d && kind <= ResourceKind::texture_cube_array; }
    bool is_cube() const { return kind == ResourceKind::texture_cube || kind == ResourceKind::texture_cube_array; }
    bool is_multisampled() const {
        return kind == ResourceKind::texture_2d_ms || kind == ResourceKind::texture_2d_ms_array;
    }
    bool has_levels() const { return is_texture() && !is_multisampled() && !is_uav(); }
    bool has_layers() const {
        return kind == ResourceKind::texture_1d_array || kind == ResourceKind::texture_2d_array ||
               kind == ResourceKind::texture_2d_ms_array || kind == ResourceKind::texture_cube_array;
    }
    /// Returns the number of coordinates without the layer, which is also the size of an offset or a gradient.
    uint32_t axis_count() const {
        return kind >= ResourceKind::texture_3d ? 3 : kind >= ResourceKind::texture_2d ? 2 : 1;
    }
    uint32_t coordinate_count() const { return axis_count() + (has_layers() ? 1 : 0); }
    /// Returns the number of components in the image's size. A cube has three coordinates but two sizes.
    uint32_t size_count() const { return coordinate_count() - (is_cube() ? 1 : 0); }
    /// Returns the type of the result of a load or a sample.
    Type texel_type() const { return Type(texel, 4).signless(); }
};

} // namespace d3dspv::vsir
