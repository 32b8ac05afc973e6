// Helpers for all the JSON that the compiler reads and writes.
#pragma once

#include "d3dspv.h"
#include "names.h"

#include <nlohmann/json.hpp>

namespace d3dspv::compiler {

using Json = nlohmann::ordered_json;

inline Json flag_names(names::List list, uint32_t flags) {
    Json result = Json::array();
    for (uint32_t bit = 0; bit < list.size(); ++bit) {
        if (flags >> bit & 1)
            result.push_back(list[bit]);
    }
    return result;
}

/// The API writes "no bound", "no register" and similar values as all ones, and JSON writes them as null.
inline Json number_or_null(uint32_t value) {
    return value == UINT32_MAX ? Json() : Json(value);
}

inline const char* name_of(d3dspv_descriptor_type type) {
    constexpr std::array core{"sampler",        "combined_image_sampler", "sampled_image",
                              "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
                              "uniform_buffer", "storage_buffer"};
    switch (type) {
    case D3DSPV_DESCRIPTOR_ACCELERATION_STRUCTURE: return "acceleration_structure";
    case D3DSPV_DESCRIPTOR_MUTABLE: return "mutable";
    default: return core.at(type);
    }
}

inline std::string model_of(const d3dspv_shader_properties& properties) {
    return std::to_string(properties.model_major) + "." + std::to_string(properties.model_minor);
}

template <typename Item>
Json describe_each(const Item* items, uint32_t count, Json (*describe)(const Item&)) {
    Json result = Json::array();
    for (const Item& item : std::span(items, count))
        result.push_back(describe(item));
    return result;
}

} // namespace d3dspv::compiler
