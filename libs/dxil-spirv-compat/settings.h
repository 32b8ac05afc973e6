// What the caller has told a converter before it runs.
#pragma once

#include "dxil-spirv-compat/remappers.h"

#include <map>

namespace d3dspv::dxil_spirv {

struct DescriptorPlace {
    uint32_t set = 0;
    uint32_t binding = 0;
};

/// A descriptor through which a shader sees the heap itself.
struct MetaDescriptor {
    dxil_spv_meta_descriptor_kind kind = DXIL_SPV_META_DESCRIPTOR_KIND_INVALID;
    DescriptorPlace place;
};

/// Registers that a local root signature puts in the shader record.
struct LocalRange {
    /// This is D3DSPV_MAPPING_DESCRIPTORS for a range of a table.
    d3dspv_mapping_kind kind;
    dxil_spv_resource_class resource_class;
    uint32_t space, first_register, register_count;
    /// The parameter's place in the record, in bytes.
    uint32_t offset, size;
    uint32_t offset_in_table;
};

struct BindingSettings {
    ResourceRemappers remappers;
    uint32_t root_descriptor_count = 0;
    uint32_t root_constant_count = 0;
    /// The uniform buffer that holds the root data in place of the push constants.
    std::optional<DescriptorPlace> root_buffer;
    std::vector<LocalRange> local_ranges;
    /// A table's handle in a shader record counts bytes, so it is shifted right by one of these.
    uint32_t view_shift = 0;
    uint32_t sampler_shift = 0;

    bool has_addresses = false;
    bool heap_constants_as_storage = false;
    bool clamps_rows = false;
    /// A storage buffer's descriptor starts and ends at a multiple of this, even if its view does not.
    uint32_t storage_alignment = 1;
    bool has_typed_offsets = false;
    dxil_spv_option_bindless_offset_buffer_layout offset_layout{.stride = 1};
    dxil_spv_option_physical_address_descriptor_indexing address_layout{.element_stride = 1};
    MetaDescriptor heap_size;
    MetaDescriptor heap_view;
};

struct VaryingRemappers {
    Callback<dxil_spv_vertex_input_remapper_cb> vertex_input;
    Callback<dxil_spv_stream_output_remapper_cb> stream_output;
    Callback<dxil_spv_shader_stage_io_remapper_cb> stage_input;
    Callback<dxil_spv_shader_stage_io_remapper_cb> stage_output;
};

struct Settings {
    std::optional<std::string> entry_point;
    /// The shader's name in messages and in the module's OpSource.
    std::string source_name;
    BindingSettings bindings;
    VaryingRemappers varyings;

    /// The features that options have granted or withdrawn.
    std::map<d3dspv_feature, bool> features;
    /// A VkDriverId, or 0.
    uint32_t driver_id = 0;
    /// The options' late state, by its d3dspv_parameter_name.
    std::map<uint32_t, d3dspv_parameter> parameters;
    /// A combination of d3dspv_compile_flag.
    uint32_t flags = 0;
    /// A combination of d3dspv_workaround.
    uint32_t workarounds = 0;
    bool clamps_wave_size_to_group = false;
    /// The wave size that the pipeline must ask for, whatever the shader says, or 0.
    uint32_t required_wave_size = 0;
    /// Whether this is the stage that sends the views of view instancing to the rasterizer.
    bool rasterises_views = false;
    bool has_micromaps_in_ray_queries = false;
    std::optional<d3dspv_nvapi_info> nvapi;

    void set_parameter(uint32_t name, uint32_t value) {
        parameters[name] = {.name = static_cast<d3dspv_parameter_name>(name), .value = {value}};
    }
};

/// Fails for an option that d3dspv cannot honour.
void add_option(Settings& settings, const dxil_spv_option_base& option);

} // namespace d3dspv::dxil_spirv
