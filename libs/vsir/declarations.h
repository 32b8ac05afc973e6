// What a shader declares: its stage, resources, arrays, inputs and outputs.
#pragma once

#include "vsir/type.h"

#include <vector>

namespace d3dspv::vsir {

enum class ValueId : uint32_t { none = 0 };
enum class ResourceId : uint32_t {};
enum class ArrayId : uint32_t {};
enum class VaryingId : uint32_t {};
enum class TempId : uint32_t { none = 0xffffffff };

enum class Stage : uint8_t { vertex, hull, domain, geometry, pixel, compute };

/// What a pixel shader promises about the depth that it writes.
enum class DepthBound : uint8_t { any, greater_equal, less_equal };

/// How many clip and cull distances a stage reads or writes.
struct DistanceCounts {
    uint32_t clip = 0;
    uint32_t cull = 0;
};

struct Properties {
    Stage stage = Stage::compute;
    uint32_t model_major = 0;
    uint32_t model_minor = 0;
    std::array<uint32_t, 3> group_size{};
    uint32_t min_wave_size = 0;
    uint32_t max_wave_size = 0;
    DistanceCounts distances;
    DepthBound depth_bound = DepthBound::any;
    bool early_tests = false;
    bool runs_per_sample = false;
    bool helpers_join_waves = false;
};

/// Refuses a compute shader's group that is empty or larger than Direct3D allows.
void check_group_size(const std::array<uint32_t, 3>& size);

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
};

/// A range of registers, or one typed view of a shader model 6.6 heap.
struct Resource {
    static constexpr uint32_t unbounded = 0xffffffff;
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

    bool operator==(const Resource&) const = default;

    bool is_array() const { return count != 1; }
    bool is_uav() const { return register_class == RegisterClass::uav; }
    bool is_untyped_buffer() const { return kind == ResourceKind::raw_buffer || is_structured(); }
    bool is_structured() const { return kind == ResourceKind::structured_buffer; }
    bool has_texels() const { return kind >= ResourceKind::typed_buffer; }
    bool is_texture() const { return kind > ResourceKind::typed_buffer; }
    bool is_cube() const { return kind >= ResourceKind::texture_cube; }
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

enum class Storage : uint8_t { local, constant, shared };

/// An indexable temp, a table of constants or groupshared memory. Readers flatten every aggregate to one.
struct Array {
    Storage storage = Storage::local;
    Type element;
    uint32_t length = 0;
    /// Constants for the first elements. If there are any, the other elements start as zero.
    std::vector<ValueId> initial;
};

/// A variable that holds one value where SSA cannot.
struct Temp {
    Type type;
    /// Within the innermost loop around all its accesses, no read depends on a write of an earlier iteration.
    bool is_per_iteration = false;
};

enum class Direction : uint8_t { input, output };

/// The values are Direct3D's.
enum class Interpolation : uint8_t {
    none,
    flat,
    linear,
    centroid,
    noperspective,
    noperspective_centroid,
    sample,
    noperspective_sample,
};

/// An input or output that is no system value: some components of one register.
struct Varying {
    Direction direction = Direction::input;
    Interpolation interpolation = Interpolation::none;
    Type type;
    uint32_t location = 0;
    uint32_t first_component = 0;
};

enum class SystemValue : uint8_t {
    vertex_id,
    instance_id,
    base_vertex,
    base_instance,
    position,
    clip_distance,
    cull_distance,
    layer,
    viewport,
    primitive_id,
    is_front_face,
    sample_index,
    coverage,
    depth,
    stencil_ref,
    thread_id,
    group_id,
    thread_id_in_group,
    thread_index_in_group,
    lane_index,
    lane_count,
};

inline constexpr uint32_t system_value_count = static_cast<uint32_t>(SystemValue::lane_count) + 1;

/// For the distances, the type of one.
Type type_of(SystemValue value);

bool is_available(SystemValue value, Stage stage, Direction direction);

} // namespace d3dspv::vsir
