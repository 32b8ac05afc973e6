// The file of --bindings: a d3dspv_binding_info as JSON. doc/compiler.md describes it.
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

    /// These two point into this map.
    d3dspv_binding_info info() const;
    d3dspv_mapping_field_info field_info() const;
};

/// A mistake is a Refusal that names its place.
BindingMap read_binding_map(const std::filesystem::path& file);

/// What read_binding_map() reads.
nlohmann::ordered_json describe_binding_map(const d3dspv_binding_info& info);

} // namespace d3dspv::compiler
