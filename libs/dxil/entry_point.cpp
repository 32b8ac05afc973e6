#include "dxil/entry_point.h"

#include "dxil/resources.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Ref = Metadata::Ref;

// These are the positions of fields within metadata nodes, and the tags in lists of tags and values.
struct EntryField {
    enum : uint32_t { function, name, signatures, resources, properties };
};
struct PropertyTag {
    enum : uint32_t {
        flags,
        geometry,
        domain,
        hull,
        thread_counts,
        payload_size = 6,
        attribute_size,
        kind,
        mesh,
        amplification,
        wave_size,
        wave_size_range = 23
    };
};
struct ElementField {
    enum : uint32_t { id, name, type, semantic, indices, interpolation, rows, columns, first_row, first_column, tags };
    static constexpr uint32_t stream_tag = 0;
};

constexpr uint64_t no_refactoring_flag = 1U << 1;
constexpr uint64_t early_tests_flag = 1U << 3;
constexpr uint64_t typed_load_flag = 1U << 13;
constexpr uint64_t native_16_bit_flag = 1U << 23;
constexpr uint64_t heap_flags = 3U << 30;

enum class Semantic : uint32_t {
    arbitrary,
    vertex_id,
    instance_id,
    position,
    layer,
    viewport,
    clip_distance,
    cull_distance,
    primitive_id = 10,
    sample_index = 12,
    is_front_face,
    coverage,
    target = 16,
    depth,
    depth_less_equal,
    depth_greater_equal,
    stencil_ref,
    outer_factor = 25,
    inner_factor,
    barycentrics = 28,
    shading_rate,
    cull_primitive,
};

std::optional<SystemValue> system_value_of(Semantic semantic, Properties& properties) {
    switch (semantic) {
    case Semantic::arbitrary:
    case Semantic::target: return std::nullopt;
    case Semantic::vertex_id: return SystemValue::vertex_id;
    case Semantic::instance_id: return SystemValue::instance_id;
    case Semantic::position: return SystemValue::position;
    case Semantic::layer: return SystemValue::layer;
    case Semantic::viewport: return SystemValue::viewport;
    case Semantic::clip_distance: return SystemValue::clip_distance;
    case Semantic::cull_distance: return SystemValue::cull_distance;
    case Semantic::primitive_id: return SystemValue::primitive_id;
    case Semantic::sample_index: return SystemValue::sample_index;
    case Semantic::is_front_face: return SystemValue::is_front_face;
    case Semantic::coverage: return SystemValue::coverage;
    case Semantic::stencil_ref: return SystemValue::stencil_ref;
    case Semantic::depth: return SystemValue::depth;
    case Semantic::depth_less_equal: properties.depth_bound = DepthBound::less_equal; return SystemValue::depth;
    case Semantic::depth_greater_equal: properties.depth_bound = DepthBound::greater_equal; return SystemValue::depth;
    case Semantic::barycentrics: return SystemValue::barycentrics;
    case Semantic::shading_rate: return SystemValue::shading_rate;
    case Semantic::cull_primitive: return SystemValue::is_culled;
    case Semantic::outer_factor: return SystemValue::outer_factor;
    case Semantic::inner_factor: return SystemValue::inner_factor;
    }
    unsupported("semantic kind {} in a signature", number(semantic));
}

EntryPoint::Element read_element(Ref node, Direction direction, bool is_patch, Properties& properties,
                                 StageInterface& interface) {
    const uint32_t rows = node[ElementField::rows].word();
    const uint32_t columns = node[ElementField::columns].word();
    const uint32_t interpolation = node[ElementField::interpolation].word();
    const Scalar scalar = scalar_of(node[ElementField::type].word());
    if (rows - 1 >= StageInterface::register_count || columns - 1 >= 4 || Type(scalar).bits() != 32 ||
        interpolation > number(Interpolation::noperspective_sample))
        malformed("the signature element {} has an impossible shape", printable(node[ElementField::name].text()));

    ElementDeclaration declaration{direction,
                                   system_value_of(Semantic{node[ElementField::semantic].word()}, properties),
                                   static_cast<Interpolation>(interpolation), Type(scalar, columns)};
    declaration.is_patch = is_patch;
    declaration.stream = node[ElementField::tags].tagged(ElementField::stream_tag).word_or(0);
    // A system value may have no register.
    declaration.location = node[ElementField::first_row].word();
    const bool has_register = declaration.location < StageInterface::register_count;
    if (has_register)
        declaration.first_component = std::min(node[ElementField::first_column].word(), 4U);
    const ElementId first = interface.declare(declaration);
    for (uint32_t row = 1; row < rows; ++row) {
        declaration.location += has_register ? 1 : 0;
        if (declaration.system_value == SystemValue::outer_factor ||
            declaration.system_value == SystemValue::inner_factor)
            declaration.factor = row;
        interface.declare(declaration);
    }
    return {first, rows};
}

/// Reads an enum without checking it. check_properties() refuses an unknown value later.
template <typename Enum>
Enum enumerant(Ref node) {
    return static_cast<Enum>(std::min(node.word(), 0xffU));
}

void read_hull_state(Ref node, Properties& properties) {
    enum : uint32_t { function, input_points, output_points, domain, partitioning, output };
    properties.input_vertices = node[input_points].word();
    properties.output_vertices = node[output_points].word();
    properties.domain = enumerant<Domain>(node[domain]);
    properties.partitioning = enumerant<Partitioning>(node[partitioning]);
    properties.tessellator_output = enumerant<TessellatorOutput>(node[output]);
}

void read_domain_state(Ref node, Properties& properties) {
    properties.domain = enumerant<Domain>(node[0]);
    properties.input_vertices = node[1].word();
}

void read_geometry_state(Ref node, Properties& properties) {
    enum : uint32_t { primitive, max_vertices, streams, topology, instances };
    set_input_primitive(properties, node[primitive].word());
    set_output_topology(properties, node[topology].word());
    properties.output_vertices = node[max_vertices].word();
    properties.instance_count = node[instances].word();
}

void read_group(Ref counts, Ref tags, Properties& properties) {
    properties.group_size = {counts[0].word(), counts[1].word(), counts[2].word()};
    const Ref range = tags.tagged(PropertyTag::wave_size_range);
    properties.min_wave_size = (range.is_null() ? tags.tagged(PropertyTag::wave_size) : range)[0].word_or(0);
    properties.max_wave_size = std::max(properties.min_wave_size, range[1].word_or(0));
    properties.preferred_wave_size = range[2].word_or(0);
}

void read_mesh_state(Ref node, Properties& properties) {
    enum : uint32_t { thread_counts, max_vertices, max_primitives, topology, payload_size };
    constexpr uint32_t line_topology = 1;
    properties.output_vertices = node[max_vertices].word();
    properties.output_primitives = node[max_primitives].word();
    properties.output_primitive = node[topology].word() == line_topology ? Primitive::lines : Primitive::triangles;
    properties.payload_size = node[payload_size].word_or(0);
}

void read_properties(Ref tags, Properties& properties) {
    switch (properties.stage) {
    case Stage::compute: read_group(tags.tagged(PropertyTag::thread_counts), tags, properties); break;
    case Stage::amplification:
        read_group(tags.tagged(PropertyTag::amplification)[0], tags, properties);
        properties.payload_size = tags.tagged(PropertyTag::amplification)[1].word_or(0);
        break;
    case Stage::mesh:
        read_group(tags.tagged(PropertyTag::mesh)[0], tags, properties);
        read_mesh_state(tags.tagged(PropertyTag::mesh), properties);
        break;
    case Stage::hull: read_hull_state(tags.tagged(PropertyTag::hull), properties); break;
    case Stage::domain: read_domain_state(tags.tagged(PropertyTag::domain), properties); break;
    case Stage::geometry: read_geometry_state(tags.tagged(PropertyTag::geometry), properties); break;
    default: break;
    }
    check_properties(properties);
}

uint32_t flags_of(Ref node) {
    return node[EntryField::properties].tagged(PropertyTag::flags).word_or(0);
}

} // namespace

std::string_view EntryPoint::name_of(Ref node) {
    return node[EntryField::name].text();
}

EntryPoint::Summary EntryPoint::summarise(Ref node) {
    const Ref tags = node[EntryField::properties];
    return {name_of(node), tags.tagged(PropertyTag::kind).word(), tags.tagged(PropertyTag::payload_size).word_or(0),
            tags.tagged(PropertyTag::attribute_size).word_or(0)};
}

std::optional<uint32_t> EntryPoint::function_of(Ref node) {
    return node[EntryField::function].is_null() ? std::nullopt
                                                : std::optional(node[EntryField::function].value_number());
}

bool EntryPoint::has_16_bit_types(Ref shared) {
    return flags_of(shared) & native_16_bit_flag;
}

EntryPoint::EntryPoint(Ref node, Ref shared, Module& module, StageInterface& interface) : function(function_of(node)) {
    const Ref tags = node[EntryField::properties];
    const Stage stage = module.properties.stage;
    if (stage == Stage::hull)
        patch_function = tags.tagged(PropertyTag::hull)[0].value_number();
    const uint64_t flags = flags_of(shared) | flags_of(node);
    may_refactor = !(flags & no_refactoring_flag);
    indexes_heaps = flags & heap_flags;
    module.properties.early_tests = flags & early_tests_flag;
    module.properties.reads_any_format = flags & typed_load_flag;
    read_properties(tags, module.properties);

    for (uint32_t i = 0; i < ranges.size(); ++i)
        ranges[i] = read_ranges(shared[EntryField::resources][i], static_cast<RegisterClass>(i), module, variables);
    for (uint32_t kind = 0; kind < signatures.size(); ++kind) {
        const bool is_patch = kind == patch_signature;
        const Direction direction =
            kind == 0 || (is_patch && stage == Stage::domain) ? Direction::input : Direction::output;
        const Ref list = node[EntryField::signatures][kind];
        for (uint32_t i = 0; i < list.size(); ++i)
            signatures[kind].push_back(read_element(list[i], direction, is_patch, module.properties, interface));
    }
}

} // namespace d3dspv::dxil
