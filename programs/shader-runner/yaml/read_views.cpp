#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr d3dspv_register_class srv = D3DSPV_REGISTER_SRV, uav = D3DSPV_REGISTER_UAV;
constexpr uint32_t max_heap_index = 4095;

constexpr ViewKind view_kinds[] = {
    {"ConstantBuffer", D3DSPV_REGISTER_CBV, ViewKind::constants},
    {"Sampler", D3DSPV_REGISTER_SAMPLER, ViewKind::sampler},
    {"AccelerationStructure", srv, ViewKind::scene},
    {"Buffer", srv, ViewKind::typed_buffer},
    {"StructuredBuffer", srv, ViewKind::untyped_buffer},
    {"ByteAddressBuffer", srv, ViewKind::untyped_buffer},
    {"Texture1D", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_1D},
    {"Texture1DArray", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"Texture2D", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_2D},
    {"Texture2DArray", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"Texture3D", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_3D},
    {"TextureCube", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_CUBE},
    {"TextureCubeArray", srv, ViewKind::texture, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
    {"RWBuffer", uav, ViewKind::typed_buffer},
    {"RWStructuredBuffer", uav, ViewKind::untyped_buffer},
    {"RWByteAddressBuffer", uav, ViewKind::untyped_buffer},
    {"RWTexture1D", uav, ViewKind::texture, VK_IMAGE_VIEW_TYPE_1D},
    {"RWTexture1DArray", uav, ViewKind::texture, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"RWTexture2D", uav, ViewKind::texture, VK_IMAGE_VIEW_TYPE_2D},
    {"RWTexture2DArray", uav, ViewKind::texture, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"RWTexture3D", uav, ViewKind::texture, VK_IMAGE_VIEW_TYPE_3D},
};

constexpr Named<RootArgument::Kind> argument_kinds[] = {{"DescriptorTable", RootArgument::table},
                                                        {"Constant", RootArgument::constants},
                                                        {"RootDescriptor", RootArgument::descriptor}};

bool fits(const Image& shape, VkImageViewType type) {
    const bool is_flat = shape.depth == 1, has_one_sample = shape.samples == VK_SAMPLE_COUNT_1_BIT;
    const bool is_cubes = is_flat && has_one_sample && shape.width == shape.height && shape.layers % 6 == 0;
    switch (type) {
    case VK_IMAGE_VIEW_TYPE_1D: return is_flat && has_one_sample && shape.height == 1 && shape.layers == 1;
    case VK_IMAGE_VIEW_TYPE_1D_ARRAY: return is_flat && has_one_sample && shape.height == 1;
    case VK_IMAGE_VIEW_TYPE_2D: return is_flat && shape.layers == 1;
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY: return is_flat;
    case VK_IMAGE_VIEW_TYPE_3D: return has_one_sample && shape.layers == 1;
    case VK_IMAGE_VIEW_TYPE_CUBE: return is_cubes && shape.layers == 6;
    default: return is_cubes;
    }
}

/// Reads everything about a view except where it is bound.
View read_view(Map& map, const Test& test, const Samplers& samplers) {
    const Node name = map["Name"];
    View view{&map["Kind"].choose(view_kinds)};
    if (view.kind->form == ViewKind::sampler) {
        const auto found = samplers.find(name.text());
        if (found == samplers.end())
            name.fail("there is no sampler '" + name.text() + "'");
        view.sampler = found->second;
        return view;
    }
    if (view.kind->form == ViewKind::scene) {
        const auto found = test.scenes.find(name.text());
        if (found == test.scenes.end())
            name.fail("there is no TLAS '" + name.text() + "'");
        view.scenes = found->second;
        view.count = static_cast<uint32_t>(view.scenes.size());
        return view;
    }
    view.buffer = find_buffer(name, test);
    view.count = static_cast<uint32_t>(test.buffers[view.buffer].elements.size());
    const std::optional<Image>& shape = test.buffers[view.buffer].shape;
    if (view.kind->form == ViewKind::texture && !(shape && fits(*shape, view.kind->image_type)))
        name.fail("the buffer '" + name.text() + "' needs OutputProps that suit a " + std::string(view.kind->name));
    map.get("HasCounter", view.has_counter);
    bool is_reserved = false;
    map.get("IsReserved", is_reserved);
    map.get("TilesMapped", view.mapped_tiles);
    if (view.mapped_tiles && !is_reserved)
        name.fail("TilesMapped needs 'IsReserved: true'");
    if (is_reserved && !view.mapped_tiles)
        view.mapped_tiles = UINT32_MAX;
    return view;
}

View read_bound_view(const Node& node, const Test& test, const Samplers& samplers) {
    Map map(node);
    View view = read_view(map, test, samplers);
    // This key is ignored, because it is for shaders that were compiled directly to SPIR-V.
    map.find("VulkanBinding");
    if (const std::optional<Node> index = map.find("HeapIndex")) {
        view.is_in_heap = true;
        view.index = index->number(0, max_heap_index);
    } else {
        Map binding(map["DirectXBinding"]);
        view.index = binding["Register"].number();
        binding.get("Space", view.space);
        binding.finish();
    }
    map.finish();
    return view;
}

void read_settings(const Node& node, Test& test) {
    Map settings(node);
    Map direct3d(settings["DirectX"]);
    for (const Node& argument : direct3d.list("RootParameters"))
        test.root_arguments.push_back(read_root_argument(argument, test, false));
    direct3d.finish();
    settings.finish();
}

void read_push_constants(const Node& node, Words& words) {
    constexpr uint32_t max_offset = 4096;
    Map block(node);
    // This key is ignored, because the values apply to every stage.
    block.find("Stage");
    for (const Node& item : block.list("Values")) {
        Map map(item);
        const std::string bytes = read_values(map["Data"], map["Format"].choose(value_formats())).bytes;
        const size_t offset = map["Offset"].number(0, max_offset);
        words.resize(std::max(words.size(), (offset + bytes.size() + 3) / 4));
        std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()) + offset);
        map.finish();
    }
    block.finish();
}

} // namespace

RootArgument read_root_argument(const Node& node, const Test& test, bool is_local) {
    Map map(node);
    RootArgument argument{map["Kind"].choose(argument_kinds).value};
    if (argument.kind == RootArgument::constants) {
        argument.view.buffer = find_buffer(map["Name"], test);
        if (test.buffers[argument.view.buffer].elements.size() > 1)
            node.fail("Root constant cannot refer to resource arrays");
    } else if (argument.kind == RootArgument::descriptor) {
        Map resource(map["Resource"]);
        argument.view = read_view(resource, test, {});
        resource.finish();
        if (argument.view.kind->form == ViewKind::typed_buffer || argument.view.kind->form == ViewKind::texture)
            node.fail("a root descriptor cannot be typed");
        if (argument.view.count > 1)
            node.fail("Root descriptor cannot refer to resource arrays");
    } else if (is_local) {
        argument.table_start = map["HeapIndex"].number(0, max_heap_index);
    }
    map.finish();
    return argument;
}

void read_views(Map& document, Test& test) {
    const Samplers samplers = read_samplers(document);
    for (const Node& node : document.list("DescriptorSets")) {
        Map set(node);
        std::vector<View>& table = test.tables.emplace_back();
        for (const Node& resource : set.list("Resources"))
            table.push_back(read_bound_view(resource, test, samplers));
        set.finish();
    }
    if (const std::optional<Node> node = document.find("RuntimeSettings"))
        read_settings(*node, test);
    for (const Node& node : document.list("PushConstants"))
        read_push_constants(node, test.setup.push_constants);
}

} // namespace d3dspv::runner
