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

/// How Vulkan holds a resource, where that is not the plain way for its kind.
enum class Backing : uint8_t {
    plain,
    /// A raw or structured buffer as a texel buffer of words.
    texels,
    /// A constant buffer as a storage buffer.
    storage,
    /// The first operand of an access is the buffer's address, as two words.
    address,
    /// A texture and its sampler as one descriptor.
    combined,
    /// Constant buffers that have no descriptor. load_word reads them.
    push_constants,
    shader_record,
};

/// What a resource is to the registers that it names.
enum class Role : uint8_t { view, counter, offsets, addresses, state };

/// A range of registers, or one typed view of a shader model 6.6 heap.
struct Resource {
    static constexpr uint32_t unbounded = 0xffffffff;
    /// In bytes, of a constant buffer.
    static constexpr uint32_t row_size = 16;
    static constexpr uint32_t max_constant_rows = 4096;

    RegisterClass register_class = RegisterClass::srv;
    ResourceKind kind = ResourceKind::raw_buffer;
    /// Of a texture or typed buffer: f32, u32, i32, u64 or i64.
    Scalar texel = Scalar::none;
    bool is_heap = false;
    bool globally_coherent = false;
    uint32_t space = 0;
    uint32_t first_register = 0;
    uint32_t count = 1;
    /// In bytes: of a structure, or of a whole constant buffer.
    uint32_t size = 0;
    bool is_rasterizer_ordered = false;
    /// A multisampled SRV that is declared so. Direct3D lets it have more.
    bool has_one_sample = false;

    // The pass "bind" sets these. A resource that has no place is not used.
    bool is_placed = false;
    Backing backing = Backing::plain;
    Role role = Role::view;
    uint32_t set = 0;
    uint32_t binding = 0;
    /// If a buffer's descriptors are wider than its views: the buffer that says where they lie, and its entry for
    /// the first.
    bool has_offsets = false;
    uint32_t offsets = 0;
    uint32_t first_offset = 0;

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
    /// The components of an offset or a gradient: the coordinates without the layer.
    uint32_t axis_count() const {
        return kind >= ResourceKind::texture_3d ? 3 : kind >= ResourceKind::texture_2d ? 2 : 1;
    }
    uint32_t coordinate_count() const { return axis_count() + (has_layers() ? 1 : 0); }
    /// The components of the image's size. A cube has three coordinates but two sizes.
    uint32_t size_count() const { return coordinate_count() - (is_cube() ? 1 : 0); }
    /// What loading or sampling gives.
    Type texel_type() const { return Type(texel, 4).signless(); }
};

/// D3DSPV_SPACE_INTERFACES.
inline constexpr uint32_t interfaces_space = 0xffffffff;

} // namespace d3dspv::vsir
