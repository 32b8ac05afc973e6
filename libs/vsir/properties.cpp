#include "vsir/properties.h"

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
        malformed("a geometry shader may have at most {} instances and emit at most {} vertices", most_instances,
                  most_vertices);
}

void check_mesh(const Properties& properties) {
    constexpr uint32_t most = 256;
    if (properties.output_vertices > most || properties.output_primitives > most ||
        (properties.output_primitive != Primitive::lines && properties.output_primitive != Primitive::triangles))
        malformed("a mesh shader must output lines or triangles, with at most {0} vertices and {0} primitives", most);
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

QuadLayout quad_layout_of(const Properties& properties) {
    const auto [x, y, z] = properties.group_size;
    if (!properties.has_group() || x * y * z % 4 != 0)
        return QuadLayout::none;
    // Early compilers accepted groups that fit neither of Direct3D's layouts. Drivers treat such a group as one row.
    return x % 2 == 0 && y % 2 == 0 ? QuadLayout::blocks : QuadLayout::runs;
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
        malformed("a geometry shader cannot output topology {}", topology);
    properties.output_primitive = kinds[topology];
}

} // namespace d3dspv::vsir
