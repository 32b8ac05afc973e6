// Lists every option of a compilation, in the order in which replays and cache keys store them. Old replays must still
// open, so a new field goes at the end of Chain, and is read only from a format that has it.
#pragma once

#include "api/chain.h"

#include <concepts>

namespace d3dspv::api {

template <typename Item>
concept PointerFreeOption = std::same_as<Item, d3dspv_feature> || std::same_as<Item, d3dspv_mapping> ||
    std::same_as<Item, d3dspv_combined_sampler> || std::same_as<Item, d3dspv_parameter> ||
    std::same_as<Item, d3dspv_usage_location> || std::same_as<Item, d3dspv_mapping_field>;

void transfer(auto& archive, PointerFreeOption auto& item) {
    archive.words(item);
}

void transfer(auto& archive, d3dspv_signature_element& element) {
    archive.text(element.semantic);
    archive.words(element.semantic_index, element.stream, element.system_value, element.component_type,
                  element.register_index, element.mask, element.usage_mask, element.min_precision, element.flags);
}

void transfer(auto& archive, d3dspv_signatures& signatures) {
    for (d3dspv_signature* each : {&signatures.inputs, &signatures.outputs, &signatures.patch_constants})
        archive.list(each->elements, each->element_count);
}

void transfer(auto& archive, d3dspv_stream_output_entry& entry) {
    archive.text(entry.semantic);
    archive.words(entry.stream, entry.semantic_index, entry.first_component, entry.component_count, entry.buffer);
}

void transfer(auto& archive, d3dspv_binding_info& info) {
    archive.list(info.mappings, info.mapping_count);
    archive.list(info.combined_samplers, info.combined_sampler_count);
    archive.words(info.root_set, info.root_binding);
}

void transfer(auto& archive, d3dspv_mapping_field_info& info) {
    archive.list(info.fields, info.field_count);
}

void transfer(auto& archive, d3dspv_parameter_info& info) {
    archive.list(info.parameters, info.parameter_count);
}

void transfer(auto& archive, d3dspv_link_info& info) {
    archive.optional(info.previous);
    archive.optional(info.following);
    archive.words(info.previous_stage, info.previous_stream, info.following_stage);
}

void transfer(auto& archive, d3dspv_stream_output_info& info) {
    archive.list(info.entries, info.entry_count);
    archive.words(info.strides, info.rasterised_stream);
}

void transfer(auto& archive, d3dspv_usage_info& info) {
    archive.list(info.locations, info.location_count);
}

void transfer(auto& archive, d3dspv_nvapi_info& info) {
    archive.words(info.space, info.register_index);
}

void transfer(auto& archive, d3dspv_driver_info& info) {
    archive.words(info.driver_id);
}

void transfer(auto& archive, d3dspv_instrument_info& info) {
    archive.words(info.checks, info.set, info.binding);
}

void transfer(auto& archive, d3dspv_label_info& info) {
    archive.text(info.label);
}

/// The `type` and `next` fields of the structures are not stored.
void transfer(auto& archive, Chain& chain, uint32_t format) {
    d3dspv_compile_info& info = chain.info;
    archive.words(info.output_type, info.environment, info.flags, info.materialise, info.workarounds, info.denormals);
    archive.list(info.features, info.feature_count);
    archive.text(info.stop_after);
    archive.text(info.entry_point);
    archive.text(info.module_entry_point);
    archive.optional(chain.bindings);
    archive.optional(chain.parameters);
    archive.optional(chain.link);
    archive.optional(chain.stream_output);
    archive.optional(chain.usages);
    if (format >= 2) {
        archive.optional(chain.mapping_fields);
        archive.optional(chain.nvapi);
        archive.optional(chain.driver);
        archive.optional(chain.instrument);
        archive.optional(chain.label);
    }
}

} // namespace d3dspv::api
