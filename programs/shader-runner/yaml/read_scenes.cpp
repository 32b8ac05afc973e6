#include "shader-runner/host_buffers.h"
#include "shader-runner/vulkan/formats.h"
#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

using Models = std::map<std::string, std::shared_ptr<const Model>>;

constexpr uint32_t max_24_bits = 0xffffff;
constexpr uint32_t box_bytes = sizeof(VkAabbPositionsKHR);

constexpr Named<VkFormat> vertex_formats[] = {{"RGB32Float", VK_FORMAT_R32G32B32_SFLOAT},
                                              {"RG32Float", VK_FORMAT_R32G32_SFLOAT}};
constexpr Named<ValueFormat> index_formats[] = {{"Uint32", {"UInt32", 4}}, {"Uint16", {"UInt16", 2}}};
constexpr Named<VkGeometryInstanceFlagsKHR> instance_flags[] = {
    {"TriangleCullDisable", VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR},
    {"TriangleFrontCounterclockwise", VK_GEOMETRY_INSTANCE_TRIANGLE_FRONT_COUNTERCLOCKWISE_BIT_KHR},
    {"ForceOpaque", VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR},
    {"ForceNonOpaque", VK_GEOMETRY_INSTANCE_FORCE_NO_OPAQUE_BIT_KHR},
};

Transform read_transform(const Node& node) {
    std::vector<float> numbers;
    node.get(numbers);
    Transform transform;
    if (numbers.size() != transform.size())
        node.fail("a transform is three rows of four numbers");
    std::ranges::copy(numbers, transform.begin());
    return transform;
}

/// Reads vertices or boxes. The count defaults to all that the buffer holds, and may not be more.
void read_items(Map& map, const std::array<std::string_view, 3>& keys, uint32_t item_bytes, const Test& test,
                Geometry& geometry) {
    const auto& [buffer_key, stride_key, count_key] = keys;
    const std::string& bytes = test.buffers[find_buffer(map[buffer_key], test)].elements[0].bytes;
    geometry.data.words = to_buffer(bytes).words;
    geometry.stride = item_bytes;
    map.get(stride_key, geometry.stride, item_bytes, max_24_bits);
    if (bytes.size() < item_bytes || geometry.stride % (geometry.is_boxes ? 8 : 4) != 0)
        map[buffer_key].fail("the buffer is too short, or its stride is not aligned");
    geometry.count = static_cast<uint32_t>((bytes.size() - item_bytes) / geometry.stride + 1);
    map.get(count_key, geometry.count, 1, geometry.count);
    map.get("Opaque", geometry.is_opaque);
}

void read_indices(Map& map, const Node& name, const Test& test, Geometry& geometry) {
    Values values = test.buffers[find_buffer(name, test)].elements[0];
    if (const std::optional<Node> format = map.find("IndexFormat"))
        values.format = &format->choose(index_formats).value;
    auto count = static_cast<uint32_t>(values.size());
    map.get("IndexCount", count, 1, count);
    for (uint32_t i = 0; i < count; ++i) {
        if (values[i] >= geometry.count)
            name.fail("an index is past the last vertex");
        geometry.indices.push_back(static_cast<uint32_t>(values[i]));
    }
}

Geometry read_triangles(const Node& node, const Test& test) {
    Map map(node);
    Geometry geometry{.data = {.format = VK_FORMAT_R32G32B32_SFLOAT}};
    map.choose("VertexFormat", geometry.data.format, vertex_formats);
    read_items(map, {"VertexBuffer", "VertexStride", "VertexCount"}, describe(geometry.data.format).bytes, test,
               geometry);
    if (const std::optional<Node> name = map.find("IndexBuffer"))
        read_indices(map, *name, test, geometry);
    if (const std::optional<Node> transform = map.find("Transform"))
        geometry.transform = read_transform(*transform);
    map.finish();
    return geometry;
}

Geometry read_boxes(const Node& node, const Test& test) {
    Map map(node);
    Geometry geometry{.is_boxes = true};
    read_items(map, {"AABBBuffer", "AABBStride", "AABBCount"}, box_bytes, test, geometry);
    map.finish();
    return geometry;
}

void read_model(const Node& node, const Test& test, Models& models) {
    Map map(node);
    Model model;
    for (const Node& triangles : map.list("Triangles"))
        model.push_back(read_triangles(triangles, test));
    for (const Node& boxes : map.list("AABBs"))
        model.push_back(read_boxes(boxes, test));
    if (model.empty() || model.front().is_boxes != model.back().is_boxes)
        node.fail("a BLAS has either Triangles or AABBs");
    if (!models.emplace(map["Name"].text(), std::make_shared<Model>(std::move(model))).second)
        node.fail("two BLASes have this name");
    map.finish();
}

Placement read_placement(const Node& node, const Models& models) {
    Map map(node);
    const auto model = models.find(map["BLAS"].text());
    if (model == models.end())
        node.fail("there is no BLAS '" + map["BLAS"].text() + "'");
    Placement placement{model->second};
    if (const std::optional<Node> transform = map.find("Transform"))
        placement.transform = read_transform(*transform);
    map.get("InstanceID", placement.id, 0, max_24_bits);
    map.get("InstanceMask", placement.mask, 0, 0xff);
    map.get("InstanceContributionToHitGroupIndex", placement.hit_group_offset, 0, max_24_bits);
    for (const Node& flag : map.list("InstanceFlags"))
        placement.flags |= flag.choose(instance_flags).value;
    map.finish();
    return placement;
}

void read_scene(const Node& node, const Models& models, Test& test) {
    Map map(node);
    std::vector<Scene> scenes;
    const Node instances = map["Instances"];
    const std::vector<Node> items = instances.items();
    for (const Node& list : !items.empty() && items[0].is_list() ? items : std::vector{instances}) {
        Scene& scene = scenes.emplace_back();
        for (const Node& item : list.items())
            scene.placements.push_back(read_placement(item, models));
    }
    uint32_t count = 1;
    map.get("ArraySize", count);
    if (count != scenes.size())
        instances.fail("Instances must have a list for each of ArraySize");
    if (!test.scenes.emplace(map["Name"].text(), scenes).second)
        node.fail("two TLASes have this name");
    map.finish();
}

} // namespace

void read_scenes(Map& document, Test& test) {
    const std::optional<Node> node = document.find("AccelerationStructures");
    if (!node)
        return;
    Map map(*node);
    Models models;
    for (const Node& model : map.list("BLAS"))
        read_model(model, test, models);
    for (const Node& scene : map.list("TLAS"))
        read_scene(scene, models, test);
    map.finish();
}

} // namespace d3dspv::runner
