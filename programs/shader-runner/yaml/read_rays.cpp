#include "shader-runner/host_buffers.h"
#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr Named<bool> hit_group_types[] = {{"Triangles", false}, {"Procedural", true}};

uint32_t find_shader(const Node& name, d3dspv_stage stage, const Test& test) {
    const auto found = std::ranges::find(test.shaders, name.text(), &Shader::entry);
    if (found == test.shaders.end() || found->stage != stage)
        name.fail("no shader of the right Stage has the Entry '" + name.text() + "'");
    return static_cast<uint32_t>(found - test.shaders.begin());
}

HitGroup read_hit_group(Map& map, const Test& test) {
    const auto find = [&](const char* key, d3dspv_stage stage) {
        const std::optional<Node> name = map.find(key);
        return name ? find_shader(*name, stage, test) : VK_SHADER_UNUSED_KHR;
    };
    const HitGroup group{find("ClosestHit", D3DSPV_STAGE_CLOSEST_HIT), find("AnyHit", D3DSPV_STAGE_ANY_HIT),
                         find("Intersection", D3DSPV_STAGE_INTERSECTION)};
    bool is_procedural = false;
    map.choose("Type", is_procedural, hit_group_types);
    if (is_procedural != (group.intersection != VK_SHADER_UNUSED_KHR))
        map["Name"].fail("'Type: Procedural' and an Intersection shader go together");
    return group;
}

/// Returns the first of a hit group's shaders that has a local root signature.
std::optional<size_t> owner_of_local_signature(const std::vector<uint32_t>& shaders, const Test& test) {
    for (const uint32_t shader : shaders) {
        if (shader != VK_SHADER_UNUSED_KHR && test.shaders[shader].local_root_signature)
            return shader;
    }
    return {};
}

TableEntry read_entry(const Node& node, std::optional<d3dspv_stage> stage, const std::vector<std::string>& group_names,
                      const Test& test) {
    static constexpr ValueFormat byte{"Hex8", 1, ValueFormat::hex};
    Map map(node);
    const Node name = map["ShaderName"];
    TableEntry entry;
    if (stage) {
        entry.record.index = find_shader(name, *stage, test);
        entry.signature_owner = owner_of_local_signature({entry.record.index}, test);
    } else {
        entry.record.index = static_cast<uint32_t>(std::ranges::find(group_names, name.text()) - group_names.begin());
        if (entry.record.index == group_names.size())
            name.fail("there is no hit group '" + name.text() + "'");
        const HitGroup& group = test.rays.state.hit_groups[entry.record.index];
        entry.signature_owner = owner_of_local_signature({group.closest_hit, group.any_hit, group.intersection}, test);
    }
    if (const std::optional<Node> data = map.find("LocalRootData"))
        entry.record.data = to_buffer(read_values(*data, byte).bytes).words;
    for (const Node& argument : map.list("RootParameters"))
        entry.arguments.push_back(read_root_argument(argument, test, true));
    if (!entry.arguments.empty() && (!entry.signature_owner || !entry.record.data.empty()))
        node.fail("RootParameters need a shader with a LocalRootSignature, and replace LocalRootData");
    map.finish();
    return entry;
}

void read_configuration(const Node& node, Trace& state) {
    Map map(node);
    map.get("MaxTraceRecursionDepth", state.max_recursion, 0, 31);
    // These keys are ignored, because Vulkan takes the sizes from the modules.
    map.find("MaxPayloadSizeInBytes");
    map.find("MaxAttributeSizeInBytes");
    uint32_t no_flags = 0;
    map.get("PipelineFlags", no_flags, 0, 0);
    map.finish();
}

} // namespace

void read_rays(Map& document, Test& test) {
    if (test.pipeline() != Pipeline::rays || !test.is_run)
        return;
    if (const std::optional<Node> node = document.find("RayTracingPipelineConfig"))
        read_configuration(*node, test.rays.state);
    std::vector<std::string> group_names;
    for (const Node& node : document.list("HitGroups")) {
        Map map(node);
        group_names.push_back(map["Name"].text());
        test.rays.state.hit_groups.push_back(read_hit_group(map, test));
        map.finish();
    }

    Map map(document["ShaderBindingTable"]);
    const auto read_table = [&](ShaderTable table, const std::vector<Node>& nodes, std::optional<d3dspv_stage> stage) {
        for (const Node& node : nodes)
            test.rays.tables[table].push_back(read_entry(node, stage, group_names, test));
    };
    read_table(generator_table, {map["RayGen"]}, D3DSPV_STAGE_RAY_GENERATION);
    read_table(miss_table, map.list("Miss"), D3DSPV_STAGE_MISS);
    read_table(hit_table, map.list("HitGroup"), {});
    read_table(callable_table, map.list("Callable"), D3DSPV_STAGE_CALLABLE);
    map.finish();
}

} // namespace d3dspv::runner
