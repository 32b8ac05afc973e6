#include "reflection.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <span>

namespace d3dspv::compiler {
namespace {

using Json = nlohmann::ordered_json;

// Each is indexed by the values of the API's enumeration.
constexpr std::array stage_names{"vertex", "hull", "domain", "geometry", "pixel", "compute"};
constexpr std::array register_class_names{"srv", "uav", "cbv", "sampler"};
constexpr std::array descriptor_type_names{
    "sampler",        "combined_image_sampler", "sampled_image",
    "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
    "uniform_buffer", "storage_buffer",
};

Json describe(const d3dspv_binding& binding) {
    const bool is_heap = binding.flags & D3DSPV_BINDING_HEAP;
    const bool is_counter = binding.flags & D3DSPV_BINDING_COUNTER;
    return {
        {"class", register_class_names.at(binding.register_class)},
        {"space", is_heap ? Json() : Json(binding.space)},
        {"register", is_heap ? Json() : Json(binding.first_register)},
        {"count", binding.count == D3DSPV_UNBOUNDED ? Json() : Json(binding.count)},
        {"counter", is_counter},
        {"heap", is_heap},
        {"descriptor_type", descriptor_type_names.at(binding.descriptor_type)},
        {"set", binding.set},
        {"binding", binding.binding},
    };
}

Json describe(const d3dspv_shader_properties& properties) {
    Json result = {
        {"stage", stage_names.at(properties.stage)},
        {"shader_model", fmt::format("{}.{}", properties.model_major, properties.model_minor)},
    };
    if (properties.stage == D3DSPV_STAGE_COMPUTE)
        result["group_size"] = properties.group_size;
    if (properties.min_wave_size)
        result["wave_size"] = {{"min", properties.min_wave_size}, {"max", properties.max_wave_size}};
    return result;
}

} // namespace

std::string reflect(const d3dspv_module& module) {
    Json result = describe(*d3dspv_module_get_properties(&module));

    result["bindings"] = Json::array();
    for (uint32_t i = 0; const d3dspv_binding* binding = d3dspv_module_get_binding(&module, i); ++i)
        result["bindings"].push_back(describe(*binding));

    uint32_t feature_count = 0;
    const d3dspv_feature* features = d3dspv_module_get_features(&module, &feature_count);
    result["features"] = Json::array();
    for (const d3dspv_feature feature : std::span(features, feature_count))
        result["features"].push_back(d3dspv_feature_name(feature));

    return result.dump(2) + '\n';
}

} // namespace d3dspv::compiler
