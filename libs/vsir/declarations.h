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

enum class Stage : uint8_t {
    vertex,
    hull,
    domain,
    geometry,
    pixel,
    compute,
    amplification,
    mesh,
    ray_generation,
    intersection,
    any_hit,
    closest_hit,
    miss,
    callable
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

/// What a pixel shader promises about the depth that it writes.
enum class DepthBound : uint8_t { any, greater_equal, less_equal };

/// How many clip and cull distances a stage reads or writes.
struct DistanceCounts {
    uint32_t clip = 0;
    uint32_t cull = 0;
};

/// The values of these three are Direct3D's.
enum class Domain : uint8_t { none, isolines, triangles, quads };
enum class Partitioning : uint8_t { none, integer, pow2, fractional_odd, fractional_even };
enum class TessellatorOutput : uint8_t { none, points, lines, triangles_cw, triangles_ccw };

/// What a geometry shader takes or makes. It makes strips.
enum class Primitive : uint8_t { none, points, lines, triangles, lines_adjacency, triangles_adjacency, patches };

/// What becomes of 32-bit denormals.
enum class Denormals : uint8_t { any, flushed, preserved };

inline constexpr uint32_t stream_count = 4;
inline constexpr uint32_t max_control_points = 32;

struct Properties {
    Stage stage = Stage::compute;
    uint32_t model_major = 0;
    uint32_t model_minor = 0;
    std::array<uint32_t, 3> group_size{};
    uint32_t min_wave_size = 0;
    uint32_t max_wave_size = 0;
    /// By Direction.
    std::array<DistanceCounts, 2> distances;
    Denormals denormals = Denormals::any;
    /// A typed UAV that is read may have any format, and not only those of one 32-bit channel.
    bool reads_any_format = false;

    DepthBound depth_bound = DepthBound::any;
    bool early_tests = false;
    bool runs_per_sample = false;
    bool helpers_join_waves = false;
    Interpolation position_interpolation = Interpolation::none;

    /// Of a hull, domain or geometry shader's patch or primitive.
    uint32_t input_vertices = 0;
    /// A hull shader's control points, or the most vertices that a geometry or mesh shader makes.
    uint32_t output_vertices = 0;
    Domain domain = Domain::none;
    Partitioning partitioning = Partitioning::none;
    TessellatorOutput tessellator_output = TessellatorOutput::none;
    /// Between hull and domain shader, the control points have the locations after those of the patch constants, which
    /// are the ones that both must declare. A mesh's primitives have the locations after those of its vertices.
    uint32_t patch_registers = 0;
    uint32_t vertex_registers = 0;
    Primitive input_primitive = Primitive::none;
    Primitive output_primitive = Primitive::none;
    uint32_t instance_count = 0;
    uint32_t output_primitives = 0;
    /// In bytes, of what an amplification shader hands to its mesh shaders.
    uint32_t payload_size = 0;
    /// Instructions name these by number. Hit object 0 is always empty.
    uint32_t query_count = 0;
    uint32_t hit_object_count = 0;

    // The pass "link" sets these.
    bool has_invariant_position = false;
    uint32_t rasterised_stream = 0;
    std::array<uint32_t, stream_count> strides{};

    bool has_group() const { return stage >= Stage::compute && stage <= Stage::mesh; }
    bool traces_rays() const { return stage >= Stage::ray_generation; }
    bool has_input_vertices() const { return stage >= Stage::hull && stage <= Stage::geometry; }
};

/// Refuses a stage whose sizes, counts and modes are missing, or past what Direct3D allows.
void check_properties(const Properties& properties);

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

/// Those after the first three pass between shaders.
enum class Storage : uint8_t {
    local,
    constant,
    shared,
    task_payload,
    payload,
    incoming_payload,
    callable_data,
    incoming_callable_data,
    hit_attributes,
    hit_object_attributes,
};

/// An indexable temp, a table of constants or groupshared memory. Readers flatten every aggregate to one.
struct Array {
    Storage storage = Storage::local;
    Type element;
    uint32_t length = 0;
    /// Constants for the first elements. If there are any, the other elements start as zero.
    std::vector<ValueId> initial;
    bool starts_as_zero = false;
};

/// A variable that holds one value where SSA cannot.
struct Temp {
    Type type;
    /// Within the innermost loop around all its accesses, no read depends on a write of an earlier iteration.
    bool is_per_iteration = false;
};

/// An input or output that is no system value: some components of one register.
struct Varying {
    Direction direction = Direction::input;
    Interpolation interpolation = Interpolation::none;
    Type type;
    uint32_t location = 0;
    uint32_t first_component = 0;
    /// One for the whole patch, or for each primitive of a mesh.
    bool is_patch = false;
    /// A pixel shader reads it at each vertex of the primitive.
    bool is_per_vertex = false;
    /// The weights of the primitive's vertices. It has no location.
    bool is_barycentric = false;
    uint32_t stream = 0;

    // The pass "link" sets these.
    bool is_dropped = false;
    bool is_second_source = false;
    bool is_captured = false;
    uint32_t capture_buffer = 0;
    uint32_t capture_offset = 0;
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
    /// A hull shader's output control point, or a geometry shader's instance.
    invocation_id,
    domain_point,
    outer_factor,
    inner_factor,
    point_size,
    point_coord,
    is_fully_covered,
    /// Only names a signature element, which becomes a varying.
    barycentrics,
    shading_rate,
    view_id,
    is_culled,
    line_indices,
    triangle_indices,
};

inline constexpr uint32_t system_value_count = static_cast<uint32_t>(SystemValue::triangle_indices) + 1;

/// The register in which a signature has a system value, so that stream output and the next stage can find it.
struct SystemRegister {
    SystemValue value = SystemValue::position;
    Direction direction = Direction::input;
    uint32_t stream = 0;
    uint32_t location = 0;
    uint32_t first_component = 0;
    uint32_t count = 1;
    /// Among the distances of its kind.
    uint32_t first_index = 0;
};

/// The names of late state that a reader may ask for, with the numbers of d3dspv_parameter_name.
inline constexpr uint32_t sample_count_parameter = 0;

/// Sets a geometry shader's input from a D3D_PRIMITIVE, and its output from a D3D_PRIMITIVE_TOPOLOGY.
void set_input_primitive(Properties& properties, uint32_t primitive);
void set_output_topology(Properties& properties, uint32_t topology);

/// D3DSPV_SPACE_INTERFACES.
inline constexpr uint32_t interfaces_space = 0xffffffff;

/// Distances and tessellation factors are arrays, whose elements are loaded and stored one by one.
bool is_indexed(SystemValue value);
/// Of such an array; 0 for any other value.
uint32_t length_of(SystemValue value, const Properties& properties, Direction direction);
/// Whether each vertex of a patch or primitive has its own.
bool belongs_to_vertex(SystemValue value);

/// For an array, the type of one element.
Type type_of(SystemValue value);

bool is_available(SystemValue value, Stage stage, Direction direction);

} // namespace d3dspv::vsir
