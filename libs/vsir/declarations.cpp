#include "vsir/declarations.h"

#include "base/error.h"

#include <tuple>

namespace d3dspv::vsir {
namespace {

void check_group_size(const std::array<uint32_t, 3>& size) {
    constexpr uint32_t most = 1024;
    const auto [x, y, z] = size;
    if (x > most || y > most || z > most || x * y * z > most || x * y * z == 0)
        malformed("a thread group of {} by {} by {} is not between 1 and {} threads", x, y, z, most);
}

void check_tessellation(const Properties& properties) {
    if (properties.domain == Domain::none || properties.domain > Domain::quads)
        malformed("the tessellator's domain is missing or unknown");
    if (properties.input_vertices > max_control_points || properties.output_vertices > max_control_points)
        malformed("a patch has more than {} control points", max_control_points);
    if (properties.stage == Stage::domain)
        return;
    if (properties.partitioning == Partitioning::none || properties.partitioning > Partitioning::fractional_even ||
        properties.tessellator_output == TessellatorOutput::none ||
        properties.tessellator_output > TessellatorOutput::triangles_ccw)
        malformed("the tessellator's partitioning or output is missing or unknown");
}

void check_geometry(const Properties& properties) {
    constexpr uint32_t most_instances = 32;
    constexpr uint32_t most_vertices = 1024;
    if (properties.input_primitive == Primitive::none || properties.output_primitive > Primitive::triangles)
        malformed("the geometry shader's input or output primitive is missing or unknown");
    if (properties.input_vertices == 0 || properties.input_vertices > max_control_points ||
        properties.instance_count > most_instances || properties.output_vertices > most_vertices)
        malformed("a geometry shader has at most {} instances that emit {} vertices", most_instances, most_vertices);
}

void check_mesh(const Properties& properties) {
    constexpr uint32_t most = 256;
    if (properties.output_vertices > most || properties.output_primitives > most ||
        (properties.output_primitive != Primitive::lines && properties.output_primitive != Primitive::triangles))
        malformed("a mesh shader makes up to {0} vertices and {0} lines or triangles", most);
}

} // namespace

void check_properties(const Properties& properties) {
    if (properties.has_group())
        check_group_size(properties.group_size);
    if (properties.stage == Stage::mesh)
        check_mesh(properties);
    else if (properties.stage == Stage::hull || properties.stage == Stage::domain)
        check_tessellation(properties);
    else if (properties.stage == Stage::geometry)
        check_geometry(properties);
}

void set_input_primitive(Properties& properties, uint32_t primitive) {
    constexpr uint32_t first_patch = 8;
    constexpr std::array<std::pair<Primitive, uint32_t>, first_patch> kinds = {{{},
                                                                                {Primitive::points, 1},
                                                                                {Primitive::lines, 2},
                                                                                {Primitive::triangles, 3},
                                                                                {},
                                                                                {},
                                                                                {Primitive::lines_adjacency, 4},
                                                                                {Primitive::triangles_adjacency, 6}}};
    std::tie(properties.input_primitive, properties.input_vertices) =
        primitive < first_patch ? kinds[primitive] : std::pair(Primitive::patches, primitive - first_patch + 1);
}

void set_output_topology(Properties& properties, uint32_t topology) {
    using enum Primitive;
    constexpr std::array kinds = {none, points, lines, lines, triangles, triangles};
    if (topology >= kinds.size())
        malformed("a geometry shader cannot make topology {}", topology);
    properties.output_primitive = kinds[topology];
}

bool is_indexed(SystemValue value) {
    using enum SystemValue;
    return value == clip_distance || value == cull_distance || value == outer_factor || value == inner_factor;
}

uint32_t length_of(SystemValue value, const Properties& properties, Direction direction) {
    switch (value) {
    case SystemValue::clip_distance: return properties.distances[static_cast<size_t>(direction)].clip;
    case SystemValue::cull_distance: return properties.distances[static_cast<size_t>(direction)].cull;
    case SystemValue::outer_factor: return 4;
    case SystemValue::inner_factor: return 2;
    default: return 0;
    }
}

bool belongs_to_vertex(SystemValue value) {
    using enum SystemValue;
    return value == position || value == clip_distance || value == cull_distance;
}

Type type_of(SystemValue value) {
    switch (value) {
    case SystemValue::position: return f32x4;
    case SystemValue::domain_point:
    case SystemValue::barycentrics: return f32.with_count(3);
    case SystemValue::point_coord: return f32x2;
    case SystemValue::clip_distance:
    case SystemValue::cull_distance:
    case SystemValue::outer_factor:
    case SystemValue::inner_factor:
    case SystemValue::point_size:
    case SystemValue::depth: return f32;
    case SystemValue::is_front_face:
    case SystemValue::is_culled:
    case SystemValue::is_fully_covered: return boolean;
    case SystemValue::line_indices: return u32x2;
    case SystemValue::triangle_indices:
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::thread_id_in_group: return u32x3;
    default: return u32;
    }
}

bool is_available(SystemValue value, Stage stage, Direction direction) {
    using enum Stage;
    const bool is_input = direction == Direction::input;
    const auto is = [&](auto... stages) { return ((stage == stages) || ...); };
    switch (value) {
    case SystemValue::vertex_id:
    case SystemValue::instance_id:
    case SystemValue::base_vertex:
    case SystemValue::base_instance: return is_input && is(vertex);
    case SystemValue::position:
    case SystemValue::clip_distance:
    case SystemValue::cull_distance: return is(hull, domain, geometry) || (is_input ? is(pixel) : is(vertex, mesh));
    case SystemValue::layer:
    case SystemValue::viewport: return is_input ? is(pixel) : is(vertex, domain, geometry, mesh);
    case SystemValue::shading_rate: return is_input ? is(pixel) : is(vertex, geometry, mesh);
    case SystemValue::point_size: return !is_input && is(vertex, domain, geometry);
    case SystemValue::primitive_id: return is(geometry) || (is_input ? is(hull, domain, pixel) : is(mesh));
    case SystemValue::is_front_face:
    case SystemValue::sample_index:
    case SystemValue::point_coord:
    case SystemValue::is_fully_covered: return is_input && is(pixel);
    case SystemValue::barycentrics: return false;
    case SystemValue::coverage: return is(pixel);
    case SystemValue::depth:
    case SystemValue::stencil_ref: return !is_input && is(pixel);
    case SystemValue::thread_id:
    case SystemValue::group_id:
    case SystemValue::thread_id_in_group:
    case SystemValue::thread_index_in_group: return is_input && is(compute, amplification, mesh);
    case SystemValue::lane_index:
    case SystemValue::lane_count: return is_input;
    case SystemValue::invocation_id: return is_input && is(hull, geometry);
    case SystemValue::domain_point: return is_input && is(domain);
    case SystemValue::outer_factor:
    case SystemValue::inner_factor: return is(is_input ? domain : hull);
    case SystemValue::view_id: return is_input && (stage <= pixel || is(mesh));
    case SystemValue::is_culled:
    case SystemValue::line_indices:
    case SystemValue::triangle_indices: return !is_input && is(mesh);
    }
    return false;
}

} // namespace d3dspv::vsir
