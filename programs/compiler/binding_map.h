// Reads and writes the file of --bindings, which is a d3dspv_binding_info as JSON. doc/compiler.md describes it.
#pragma once

#include "d3dspv.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <vector>

namespace d3dspv::compiler {

struct BindingMap {
    std::vector<d3dspv_mapping> mappings;
    std::vector<d3dspv_mapping_field> fields;
    std::vector<d3dspv_combined_sampler> combined_samplers;
    uint32_t root_set = 0;
    uint32_t root_binding = 0;

    /// The results of these two point into this map.
    d3dspv_binding_info info() const;
    d3dspv_mapping_field_info field_info() const;
};

/// Reads a map. A mistake in the file throws a Refusal that says where it is.
BindingMap read_binding_map(const std::filesystem::path& file);

/// Returns the JSON that read_binding_map() would read as this map.
nlohmann::ordered_json describe_binding_map(const d3dspv_binding_info& info);

} // namespace d3dspv::compiler
