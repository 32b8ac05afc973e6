#include "shader-runner/host_buffers.h"
#include "shader-runner/vulkan/formats.h"
#include "shader-runner/yaml/names.h"
#include "shader-runner/yaml/readers.h"

#include <algorithm>
#include <tuple>

namespace d3dspv::runner {
namespace {

constexpr Named<VkPrimitiveTopology> topologies[] = {
    {"PointList", VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
    {"LineList", VK_PRIMITIVE_TOPOLOGY_LINE_LIST},
    {"LineStrip", VK_PRIMITIVE_TOPOLOGY_LINE_STRIP},
    {"TriangleList", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
    {"TriangleStrip", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
    {"LineListAdjacency", VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY},
    {"LineStripAdjacency", VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY},
    {"TriangleListAdjacency", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY},
    {"TriangleStripAdjacency", VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY},
    {"PatchList", VK_PRIMITIVE_TOPOLOGY_PATCH_LIST},
};
constexpr Named<VkFrontFace> front_faces[] = {{"CounterClockwise", VK_FRONT_FACE_COUNTER_CLOCKWISE},
                                              {"Clockwise", VK_FRONT_FACE_CLOCKWISE}};
constexpr Named<VkCullModeFlags> cull_modes[] = {
    {"None", VK_CULL_MODE_NONE}, {"Front", VK_CULL_MODE_FRONT_BIT}, {"Back", VK_CULL_MODE_BACK_BIT}};
constexpr Named<VkBlendFactor> blend_factors[] = {
    {"Zero", VK_BLEND_FACTOR_ZERO},
    {"One", VK_BLEND_FACTOR_ONE},
    {"SrcColor", VK_BLEND_FACTOR_SRC_COLOR},
    {"InvSrcColor", VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR},
    {"SrcAlpha", VK_BLEND_FACTOR_SRC_ALPHA},
    {"InvSrcAlpha", VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    {"Src1Color", VK_BLEND_FACTOR_SRC1_COLOR},
    {"InvSrc1Color", VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR},
    {"Src1Alpha", VK_BLEND_FACTOR_SRC1_ALPHA},
    {"InvSrc1Alpha", VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA},
};

/// Returns a list, after checking that it is no longer than Direct3D allows.
std::vector<Node> limited_list(Map& map, std::string_view key, size_t most) {
    std::vector<Node> items = map.list(key);
    if (items.size() > most)
        items[most].fail(std::string(key) + " has more than " + std::to_string(most) + " items");
    return items;
}

/// An attribute whose buffer's stride is not known yet.
struct Column {
    size_t buffer;
    uint32_t offset;
    VkFormat format;
};

Column read_column(Map& map, Map& bindings, const Test& test) {
    const std::optional<Node> own_buffer = map.find("Buffer");
    Column column{find_buffer(own_buffer ? *own_buffer : bindings["VertexBuffer"], test)};
    map.get("Offset", column.offset);
    if (const std::optional<Node> name = map.find("TexelFormat")) {
        column.format = name->choose(texel_formats()).format;
    } else {
        const ValueFormat& format = map["Format"].choose(value_formats());
        column.format = texel_format_of(format, map["Channels"].number(1, 4));
    }
    return column;
}

/// Gives each attribute its own buffer. Without a Stride, a vertex is as long as its attributes together.
void read_attributes(Map& bindings, Test& test) {
    const std::vector<Node> nodes = limited_list(bindings, "VertexAttributes", 32);
    std::vector<Column> columns;
    std::map<size_t, size_t> packed_strides;
    for (const Node& node : nodes) {
        Map map(node);
        Attribute& attribute = test.graphics.attributes.emplace_back();
        if (const std::optional<Node> name = map.find("Name"))
            attribute.semantic = read_semantic(*name);
        map.get("PerInstance", attribute.is_per_instance);
        columns.push_back(read_column(map, bindings, test));
        packed_strides[columns.back().buffer] += describe(columns.back().format).bytes;
        map.finish();
    }
    for (size_t i = 0; i < columns.size(); ++i) {
        const HostBuffer& buffer = test.buffers[columns[i].buffer];
        const size_t size = describe(columns[i].format).bytes;
        const size_t stride = std::max<size_t>(buffer.stride, packed_strides[columns[i].buffer]);
        std::string bytes;
        for (size_t at = columns[i].offset; at + size <= buffer.size(); at += stride)
            bytes.append(buffer.elements[0].bytes, at, size);
        if (bytes.empty())
            nodes[i].fail("the attribute lies past the end of its buffer");
        Attribute& attribute = test.graphics.attributes[i];
        attribute.data = to_buffer(bytes, columns[i].format);
        if (!attribute.is_per_instance)
            test.graphics.state.vertex_count = static_cast<uint32_t>(bytes.size() / size);
    }
}

void read_indices(const Node& name, Test& test) {
    const Values& values = test.buffers[find_buffer(name, test)].elements[0];
    if (values.format->bytes != 2 && values.format->bytes != 4)
        name.fail("indices have 16 or 32 bits");
    test.graphics.state.indices =
        to_buffer(values.bytes, values.format->bytes == 2 ? VK_FORMAT_R16_UINT : VK_FORMAT_R32_UINT);
    test.graphics.state.vertex_count = static_cast<uint32_t>(values.size());
}

void read_attachments(Map& bindings, Test& test) {
    const Image* first = nullptr;
    const auto find = [&](const Node& name) {
        const size_t index = find_buffer(name, test);
        const std::optional<Image>& shape = test.buffers[index].shape;
        if (!shape || shape->depth != 1 || shape->levels != 1)
            name.fail("an attachment needs OutputProps with a Depth of 1 and one level");
        first = first ? first : &*shape;
        if (std::tie(shape->width, shape->height, shape->layers, shape->samples) !=
            std::tie(first->width, first->height, first->layers, first->samples))
            name.fail("all attachments must have the same OutputProps");
        return index;
    };
    for (const Node& name : limited_list(bindings, "RenderTarget", 8))
        test.graphics.targets.push_back(find(name));
    const auto find_plane = [&](const char* key, uint32_t bytes, const char* format) -> std::optional<size_t> {
        const std::optional<Node> name = bindings.find(key);
        if (!name)
            return {};
        const HostBuffer& buffer = test.buffers[find(*name)];
        if (buffer.format().bytes != bytes || buffer.channels != 1 || buffer.texel_format)
            name->fail(std::string("this buffer must have one channel of ") + format);
        return find(*name);
    };
    test.graphics.depth = find_plane("DepthBuffer", 4, "Depth32");
    test.graphics.stencil = find_plane("StencilBuffer", 1, "Hex8");
}

void read_bindings(const Node& node, Test& test) {
    Map map(node);
    Draw& state = test.graphics.state;
    map.find("VertexBuffer");
    read_attributes(map, test);
    if (const std::optional<Node> name = map.find("IndexBuffer"))
        read_indices(*name, test);
    read_attachments(map, test);
    if (const std::optional<Node> stream_output = map.find("StreamOutput"))
        read_stream_output(*stream_output, test);
    map.choose("Topology", state.topology, topologies);
    map.get("PatchControlPoints", state.patch_control_points, 1, 32);
    map.finish();
}

VkViewport read_viewport(const Node& node) {
    std::vector<float> numbers;
    node.get(numbers);
    if (numbers.size() != 4 || !(numbers[2] > 0 && numbers[3] > 0))
        node.fail("a viewport is [x, y, width, height]");
    return {numbers[0], numbers[1], numbers[2], numbers[3], 0, 1};
}

void read_render_state(const Node& node, Test& test) {
    Map map(node);
    Draw& state = test.graphics.state;
    for (const Node& viewport : limited_list(map, "Viewports", 16))
        state.viewports.push_back(read_viewport(viewport));
    map.choose("FrontFace", state.front_face, front_faces);
    map.choose("CullMode", state.cull_mode, cull_modes);
    map.choose("DepthTest", state.depth_test, comparison_names);
    map.get("StencilReference", state.stencil_reference, 0, 255);
    map.choose("SrcBlend", state.source_blend, blend_factors);
    map.choose("DestBlend", state.target_blend, blend_factors);
    map.get("AlphaToCoverage", state.alpha_to_coverage);
    map.get("SampleMask", state.sample_mask);
    const std::vector<size_t>& targets = test.graphics.targets;
    const uint32_t layers = targets.empty() ? 1 : test.buffers[targets[0]].shape->layers;
    map.get("ViewMask", state.view_mask, 0, (1U << std::min(layers, 4U)) - 1);
    map.finish();
}

void read_counts(const Node& node, Test& test) {
    Map map(node);
    if (const std::optional<Node> groups = map.find("DispatchGroupCount")) {
        const std::vector<Node> counts = groups->items();
        if (counts.size() != 3)
            groups->fail("expected three numbers");
        std::ranges::transform(counts, test.groups.begin(), [](const Node& count) { return count.number(0, 65535); });
    }
    Draw& state = test.graphics.state;
    map.get("VertexCount", state.vertex_count);
    map.get("InstanceCount", state.instance_count);
    map.get("StartVertex", state.first_vertex);
    map.get("StartInstance", state.first_instance);
    map.get("BaseVertex", state.base_vertex);
    map.finish();
}

} // namespace

void read_work(Map& document, Test& test) {
    // These are the offload-test-suite's defaults.
    Draw& state = test.graphics.state;
    state.front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;
    state.depth_test = VK_COMPARE_OP_LESS;

    if (const std::optional<Node> node = document.find("Bindings")) {
        read_bindings(*node, test);
        if (test.pipeline() != Pipeline::vertices && !test.graphics.captures.empty())
            node->fail("stream output needs a vertex shader");
    }
    if (const std::optional<Node> node = document.find("RenderState"))
        read_render_state(*node, test);
    if (const std::optional<Node> node = document.find("DispatchParameters"))
        read_counts(*node, test);

    const bool tessellates = std::ranges::count(test.shaders, D3DSPV_STAGE_HULL, &Shader::stage) > 0;
    const bool has_patches = state.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    if (test.is_run && (tessellates != has_patches || tessellates != (state.patch_control_points != 0)))
        document["Shaders"].fail("a hull shader, 'Topology: PatchList' and PatchControlPoints go together");
}

} // namespace d3dspv::runner
