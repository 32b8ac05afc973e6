#include "device_profile.h"

#include "files.h"
#include "json_reader.h"
#include "refusal.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace d3dspv::compiler {
namespace {

constexpr size_t most_profile_bytes = size_t{16} << 20;

/// What a device has: the names of its extensions, of its members that are true, and of the enumerants in its members.
using Facts = std::set<std::string, std::less<>>;

/// Most features have the name of a Boolean member or of an extension. These others follow from a fact of another name.
constexpr std::pair<d3dspv_feature, const char*> implying_facts[] = {
    {D3DSPV_FEATURE_DRAW_PARAMETERS, "VK_KHR_shader_draw_parameters"},
    {D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX, "VK_EXT_shader_viewport_index_layer"},
    {D3DSPV_FEATURE_OUTPUT_LAYER, "VK_EXT_shader_viewport_index_layer"},
    {D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT, "VK_KHR_format_feature_flags2"},
    {D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT, "VK_KHR_format_feature_flags2"},
    {D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE, "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL"},
    {D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE, "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY"},
    {D3DSPV_FEATURE_QUAD_OPERATIONS_IN_ALL_STAGES, "quadOperationsInAllStages"},
    {D3DSPV_FEATURE_SUBGROUP_BASIC, "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_VOTE, "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_BALLOT, "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_SHUFFLE, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_QUAD, "VK_SUBGROUP_FEATURE_QUAD_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_COMPUTE, "VK_SHADER_STAGE_COMPUTE_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_VERTEX, "VK_SHADER_STAGE_VERTEX_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_TESSELLATION_CONTROL, "VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_TESSELLATION_EVALUATION, "VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_GEOMETRY, "VK_SHADER_STAGE_GEOMETRY_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_FRAGMENT, "VK_SHADER_STAGE_FRAGMENT_BIT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_TASK, "VK_SHADER_STAGE_TASK_BIT_EXT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_MESH, "VK_SHADER_STAGE_MESH_BIT_EXT"},
    {D3DSPV_FEATURE_SUBGROUP_STAGE_RAY_TRACING, "VK_SHADER_STAGE_RAYGEN_BIT_KHR"},
};

/// Another vendor's extension has a member of the same name as each of these features, so the member is not enough.
constexpr std::pair<d3dspv_feature, const char*> needed_extensions[] = {
    {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS, "VK_KHR_compute_shader_derivatives"},
    {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR, "VK_KHR_compute_shader_derivatives"},
    {D3DSPV_FEATURE_BARYCENTRICS, "VK_KHR_fragment_shader_barycentric"},
    {D3DSPV_FEATURE_MESH_SHADER, "VK_EXT_mesh_shader"},
    {D3DSPV_FEATURE_TASK_SHADER, "VK_EXT_mesh_shader"},
    {D3DSPV_FEATURE_INVOCATION_REORDER, "VK_EXT_ray_tracing_invocation_reorder"},
    {D3DSPV_FEATURE_COOPERATIVE_MATRIX, "VK_KHR_cooperative_matrix"},
};

/// Other members use the same enumerants for other things, so only these members' enumerants count.
bool has_telling_enumerants(std::string_view member) {
    return member == "denormBehaviorIndependence" || member == "supportedOperations" || member == "supportedStages" ||
           member == "subgroupSupportedOperations" || member == "subgroupSupportedStages";
}

Facts facts_of(const Json& device) {
    Facts facts;
    for (const auto& extension : device.at("extensions").items())
        facts.insert(extension.key());
    for (const char* group : {"features", "properties"}) {
        for (const Json& structure : device.at(group)) {
            for (const auto& member : structure.items()) {
                if (member.value() == true) {
                    facts.insert(member.key());
                } else if (has_telling_enumerants(member.key())) {
                    // A single enumerant iterates as a list of one.
                    for (const Json& enumerant : member.value())
                        facts.insert(enumerant.get<std::string>());
                }
            }
        }
    }
    return facts;
}

DeviceProfile profile_of(const Json& device) {
    const auto version = device.at("properties").at("VkPhysicalDeviceProperties").at("apiVersion").get<uint32_t>();
    const uint32_t minor = std::min(version >> 12 & 0x3ff, 4U);
    DeviceProfile profile{static_cast<d3dspv_environment>(D3DSPV_ENVIRONMENT_VULKAN_1_0 + minor)};
    const Facts facts = facts_of(device);
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i) {
        const auto implies = [&](const auto& row) { return row.first == i && facts.contains(row.second); };
        const auto is_missing = [&](const auto& row) { return row.first == i && !facts.contains(row.second); };
        if ((facts.contains(name) || std::ranges::any_of(implying_facts, implies)) &&
            std::ranges::none_of(needed_extensions, is_missing))
            profile.features.push_back(static_cast<d3dspv_feature>(i));
    }
    return profile;
}

} // namespace

DeviceProfile read_device_profile(const std::filesystem::path& file) {
    const std::string text = read_file(file);
    if (text.size() > most_profile_bytes)
        throw Refusal(file, fmt::format("the file is over the limit of {} MiB", most_profile_bytes >> 20));
    try {
        return profile_of(parse_json(text).at("capabilities").at("device"));
    } catch (const Json::exception&) {
        throw Refusal(file, "this is not the file that vulkaninfo --json writes, which has the device's extensions, "
                            "features and properties under capabilities.device");
    } catch (const std::runtime_error& error) {
        throw Refusal(file, error.what());
    }
}

} // namespace d3dspv::compiler
