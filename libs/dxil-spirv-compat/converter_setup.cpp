// The exported functions that make a converter and set it up.
#include "dxil-spirv-compat/converter.h"

using namespace d3dspv::dxil_spirv;

namespace {

void set_up(dxil_spv_converter converter, auto change) {
    const dxil_spv_result result = guarded(change);
    if (converter->setup_result == DXIL_SPV_SUCCESS)
        converter->setup_result = result;
}

/// Returns the offset of a new parameter. Direct3D aligns each to the size of its elements.
uint32_t extend_record(dxil_spv_converter converter, uint32_t element_size, uint32_t count) {
    const uint32_t offset = (converter->record_size + element_size - 1) / element_size * element_size;
    converter->record_size = offset + element_size * count;
    return offset;
}

uint32_t add_handle_to_record(dxil_spv_converter converter) {
    return extend_record(converter, sizeof(uint64_t), 1);
}

void add_local_range(dxil_spv_converter converter, const LocalRange& range) {
    set_up(converter, [&] { converter->settings.bindings.local_ranges.push_back(range); });
}

} // namespace

dxil_spv_result dxil_spv_create_converter(dxil_spv_parsed_blob blob, dxil_spv_converter* converter) {
    *converter = nullptr;
    return guarded([&] {
        require_argument(blob, "the parsed blob is NULL");
        *converter = new dxil_spv_converter_s{*blob};
    });
}

/// Reflection only gives names to a module's variables, and d3dspv finds those in the shader's own container.
dxil_spv_result dxil_spv_create_converter_with_reflection(dxil_spv_parsed_blob blob, dxil_spv_parsed_blob reflection,
                                                          dxil_spv_converter* converter) {
    const dxil_spv_result result = dxil_spv_create_converter(blob, converter);
    if (result == DXIL_SPV_SUCCESS && reflection)
        (*converter)->settings.flags |= D3DSPV_COMPILE_DEBUG_INFO;
    return result;
}

void dxil_spv_converter_free(dxil_spv_converter converter) {
    delete converter;
}

dxil_spv_result dxil_spv_converter_add_option(dxil_spv_converter converter, const dxil_spv_option_base* option) {
    return guarded([&] {
        require_argument(option, "the option is NULL");
        add_option(converter->settings, *option);
    });
}

void dxil_spv_converter_set_entry_point(dxil_spv_converter converter, const char* name) {
    set_up(converter,
           [&] { converter->settings.entry_point = name ? std::optional<std::string>(name) : std::nullopt; });
}

void dxil_spv_converter_set_patch_location_offset(dxil_spv_converter converter, unsigned offset) {
    set_up(converter, [&] { converter->settings.set_parameter(D3DSPV_PARAMETER_LOCATION_OFFSET, offset); });
}

void dxil_spv_converter_set_srv_remapper(dxil_spv_converter converter, dxil_spv_srv_remapper_cb remapper,
                                         void* userdata) {
    converter->settings.bindings.remappers.srv = {remapper, userdata};
}

void dxil_spv_converter_set_uav_remapper(dxil_spv_converter converter, dxil_spv_uav_remapper_cb remapper,
                                         void* userdata) {
    converter->settings.bindings.remappers.uav = {remapper, userdata};
}

void dxil_spv_converter_set_cbv_remapper(dxil_spv_converter converter, dxil_spv_cbv_remapper_cb remapper,
                                         void* userdata) {
    converter->settings.bindings.remappers.cbv = {remapper, userdata};
}

void dxil_spv_converter_set_sampler_remapper(dxil_spv_converter converter, dxil_spv_sampler_remapper_cb remapper,
                                             void* userdata) {
    converter->settings.bindings.remappers.sampler = {remapper, userdata};
}

void dxil_spv_converter_set_vertex_input_remapper(dxil_spv_converter converter,
                                                  dxil_spv_vertex_input_remapper_cb remapper, void* userdata) {
    converter->settings.varyings.vertex_input = {remapper, userdata};
}

void dxil_spv_converter_set_stream_output_remapper(dxil_spv_converter converter,
                                                   dxil_spv_stream_output_remapper_cb remapper, void* userdata) {
    converter->settings.varyings.stream_output = {remapper, userdata};
}

void dxil_spv_converter_set_stage_input_remapper(dxil_spv_converter converter,
                                                 dxil_spv_shader_stage_io_remapper_cb remapper, void* userdata) {
    converter->settings.varyings.stage_input = {remapper, userdata};
}

void dxil_spv_converter_set_stage_output_remapper(dxil_spv_converter converter,
                                                  dxil_spv_shader_stage_io_remapper_cb remapper, void* userdata) {
    converter->settings.varyings.stage_output = {remapper, userdata};
}

void dxil_spv_converter_set_root_descriptor_count(dxil_spv_converter converter, unsigned count) {
    converter->settings.bindings.root_descriptor_count = count;
}

void dxil_spv_converter_set_root_constant_word_count(dxil_spv_converter converter, unsigned count) {
    converter->settings.bindings.root_constant_count = count;
}

dxil_spv_result dxil_spv_converter_set_meta_descriptor(dxil_spv_converter converter, dxil_spv_meta_descriptor meta,
                                                       dxil_spv_meta_descriptor_kind kind, unsigned set,
                                                       unsigned binding_or_index) {
    return guarded([&] {
        const MetaDescriptor given{kind, {set, binding_or_index}};
        if (meta == DXIL_SPV_META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE &&
            kind == DXIL_SPV_META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT)
            converter->settings.bindings.heap_size = given;
        else if (meta == DXIL_SPV_META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW &&
                 (kind == DXIL_SPV_META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA ||
                  kind == DXIL_SPV_META_DESCRIPTOR_KIND_READONLY_SSBO))
            converter->settings.bindings.heap_view = given;
        // The offsets are read only without multiview, and that form of view instancing is refused.
        else if (meta != DXIL_SPV_META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS)
            fail(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, "the meta descriptor " + std::to_string(meta) + " of kind " +
                                                         std::to_string(kind) + " is not supported");
    });
}

void dxil_spv_converter_add_local_root_constants(dxil_spv_converter converter, unsigned space, unsigned register_index,
                                                 unsigned word_count) {
    add_local_range(converter, {D3DSPV_MAPPING_ROOT_CONSTANTS, DXIL_SPV_RESOURCE_CLASS_CBV, space, register_index, 1,
                                extend_record(converter, 4, word_count), 4 * word_count});
}

void dxil_spv_converter_add_local_root_descriptor(dxil_spv_converter converter, dxil_spv_resource_class resource_class,
                                                  unsigned space, unsigned register_index) {
    add_local_range(converter, {D3DSPV_MAPPING_ROOT_ADDRESS, resource_class, space, register_index, 1,
                                add_handle_to_record(converter)});
}

void dxil_spv_converter_add_local_root_descriptor_table(dxil_spv_converter converter,
                                                        dxil_spv_resource_class resource_class, unsigned space,
                                                        unsigned register_index, unsigned register_count,
                                                        unsigned offset_in_table) {
    const uint32_t offset = converter->open_table ? *converter->open_table : add_handle_to_record(converter);
    add_local_range(converter, {D3DSPV_MAPPING_DESCRIPTORS, resource_class, space, register_index, register_count,
                                offset, 0, offset_in_table});
}

dxil_spv_result dxil_spv_converter_begin_local_root_descriptor_table(dxil_spv_converter converter) {
    return guarded([&] {
        require_argument(!converter->open_table, "a local descriptor table is begun inside another");
        converter->open_table = add_handle_to_record(converter);
    });
}

dxil_spv_result dxil_spv_converter_end_local_root_descriptor_table(dxil_spv_converter converter) {
    return guarded([&] {
        require_argument(converter->open_table.has_value(), "a local descriptor table is ended before it is begun");
        converter->open_table.reset();
    });
}

void dxil_spv_converter_add_root_parameter_mapping(dxil_spv_converter /*converter*/, unsigned /*parameter*/,
                                                   unsigned /*offset*/) {}

void dxil_spv_converter_add_root_descriptor_mapping(dxil_spv_converter /*converter*/, unsigned /*parameter*/,
                                                    unsigned /*set*/, unsigned /*binding*/) {}

void dxil_spv_converter_add_non_semantic_debug_info(dxil_spv_converter /*converter*/, const char* /*tag*/,
                                                    const void* /*data*/, size_t /*size*/) {}
