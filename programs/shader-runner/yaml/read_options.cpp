#include "shader-runner/yaml/names.h"
#include "shader-runner/yaml/readers.h"

namespace d3dspv::runner {
namespace {

std::vector<d3dspv_feature> read_features(const std::vector<Node>& names) {
    std::vector<Named<d3dspv_feature>> table;
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        table.push_back({name, static_cast<d3dspv_feature>(i)});
    std::vector<d3dspv_feature> features;
    features.reserve(names.size());
    for (const Node& name : names)
        features.push_back(name.choose(table).value);
    return features;
}

uint32_t read_flags(const std::vector<Node>& names, const auto& table) {
    uint32_t flags = 0;
    for (const Node& name : names)
        flags |= name.choose(table).value;
    return flags;
}

d3dspv_nvapi_info read_nvapi_slot(const Node& node) {
    Map map(node);
    d3dspv_nvapi_info slot{.type = D3DSPV_STRUCTURE_TYPE_NVAPI_INFO, .register_index = map["Register"].number()};
    map.get("Space", slot.space);
    map.finish();
    return slot;
}

Target read_target(const Node& node) {
    Map map(node);
    Target target;
    map.get("Name", target.name);
    map.choose("Environment", target.options.environment, environment_names);
    if (const std::optional<Node> features = map.find("Features"))
        target.options.features = read_features(features->items());
    target.added = read_features(map.list("With"));
    target.removed = read_features(map.list("Without"));
    target.options.flags = read_flags(map.list("Flags"), compile_flag_names);
    target.options.workarounds = read_flags(map.list("Workarounds"), workaround_names);
    map.choose("Materialise", target.options.materialise, materialise_names);
    static constexpr Named<d3dspv_driver> drivers[] = {{"Radv", D3DSPV_DRIVER_MESA_RADV},
                                                       {"Nvidia", D3DSPV_DRIVER_NVIDIA_PROPRIETARY}};
    map.choose("Driver", target.driver, drivers);
    static constexpr Named<uint32_t> checks[] = {{"NaN", D3DSPV_CHECK_NAN},
                                                 {"DescriptorIndex", D3DSPV_CHECK_DESCRIPTOR_INDEX}};
    target.checks = read_flags(map.list("Instrument"), checks);
    map.get("Link", target.links);
    if (const std::optional<Node> slot = map.find("NvapiSlot"))
        target.nvapi = read_nvapi_slot(*slot);
    if (const std::optional<Node> flags = map.find("Layout"))
        target.layout_flags = read_flags(flags->items(), layout_flag_names);
    map.get("TableShift", target.mapping_fields.table_shift, 0, 8);
    map.get("EntryStride", target.mapping_fields.entry_stride, 1, 16);
    map.get("EntryOffset", target.mapping_fields.entry_offset, 0, 16);
    map.choose("ParameterSource", target.parameter_source, parameter_source_names);
    map.finish();
    return target;
}

d3dspv_parameter_name read_parameter_name(const Node& node) {
    struct Row {
        std::string name;
        uint32_t value;
    };
    std::vector<Row> table;
    for (const ParameterName& row : parameter_names) {
        for (uint32_t i = 0; i < row.count; ++i)
            table.push_back({std::string(row.name) + (row.count > 1 ? std::to_string(i) : ""), row.first + i});
    }
    return static_cast<d3dspv_parameter_name>(node.choose(table).value);
}

Parameter read_parameter(const Node& node) {
    static constexpr ValueFormat word{"Hex32", 4, ValueFormat::hex};
    Map map(node);
    Parameter parameter{read_parameter_name(map["Name"])};
    const Values values = read_values(map["Value"], word);
    if (values.size() > parameter.value.size())
        node.fail("a parameter has at most four values");
    for (size_t i = 0; i < values.size(); ++i)
        parameter.value[i] = static_cast<uint32_t>(values[i]);
    map.choose("Source", parameter.source, parameter_source_names);
    map.finish();
    return parameter;
}

d3dspv_usage_location read_usage(const Node& node) {
    static constexpr Named<uint32_t> usages[] = {
        {"Position", 0}, {"BlendWeight", 1}, {"BlendIndices", 2}, {"Normal", 3},     {"PSize", 4},
        {"TexCoord", 5}, {"Tangent", 6},     {"Binormal", 7},     {"TessFactor", 8}, {"PositionT", 9},
        {"Color", 10},   {"Fog", 11},        {"Depth", 12},       {"Sample", 13}};
    Map map(node);
    d3dspv_usage_location usage{.usage = map["Usage"].choose(usages).value, .location = map["Location"].number()};
    map.get("Index", usage.usage_index);
    map.finish();
    return usage;
}

Requirements read_requirements(const Node& node) {
    Map map(node);
    Requirements requirements{read_features(map.list("Features"))};
    map.get("WaveSize", requirements.wave_size);
    map.get("MinWaveSize", requirements.min_wave_size);
    map.get("Lavapipe", requirements.lavapipe_release);
    map.finish();
    return requirements;
}

} // namespace

void read_options(Map& document, Test& test) {
    for (const Node& node : document.list("Target"))
        test.targets.push_back(read_target(node));
    if (test.targets.empty())
        test.targets.emplace_back();
    for (const Node& node : document.list("Parameters"))
        test.parameters.push_back(read_parameter(node));
    for (const Node& node : document.list("Usages"))
        test.usages.push_back(read_usage(node));
    if (const std::optional<Node> node = document.find("Requires"))
        test.requirements = read_requirements(*node);
}

} // namespace d3dspv::runner
