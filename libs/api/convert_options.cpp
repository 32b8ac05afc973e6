#include "api/convert_options.h"

#include "passes/pipeline.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

Target target_of(const d3dspv_compile_info& info) {
    Target target;
    if (info.environment != D3DSPV_ENVIRONMENT_DEFAULT)
        target.version = static_cast<Vulkan>(info.environment - D3DSPV_ENVIRONMENT_VULKAN_1_0);
    if (info.features) {
        FeatureSet& features = target.features.emplace();
        for (const d3dspv_feature feature : std::span(info.features, info.feature_count))
            features.set(feature);
    }
    return target;
}

passes::Workarounds workarounds_of(uint32_t flags) {
    using enum passes::NonUniformMarking;
    const auto has = [&](d3dspv_workaround flag) { return (flags & flag) != 0; };
    return {.guards_arrays = !has(D3DSPV_WORKAROUND_NO_ARRAY_GUARDS),
            .zeroes_local_arrays = !has(D3DSPV_WORKAROUND_NO_ZEROED_ARRAYS),
            .zeroes_shared_memory = has(D3DSPV_WORKAROUND_ZERO_GROUP_SHARED),
            .adds_wave_barriers = has(D3DSPV_WORKAROUND_WAVE_BARRIERS),
            .marks_non_uniform = has(D3DSPV_WORKAROUND_ALL_NON_UNIFORM)          ? possibly_divergent
                                 : has(D3DSPV_WORKAROUND_NO_GUESSED_NON_UNIFORM) ? none
                                                                                 : divergent,
            .corrects_floats = !has(D3DSPV_WORKAROUND_TRUST_DRIVER_FLOATS),
            .corrects_rounding = !has(D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING),
            .hoists_derivatives = !has(D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES),
            .unwraps_single_samples = has(D3DSPV_WORKAROUND_PLAIN_SINGLE_SAMPLES),
            .clamps_descriptor_indices = has(D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES),
            .makes_all_precise = has(D3DSPV_WORKAROUND_PRECISE),
            .widens_barriers = has(D3DSPV_WORKAROUND_UAV_BARRIERS) ? passes::BarrierWidening::always
                               : has(D3DSPV_WORKAROUND_CONSISTENT_UAV_BARRIERS)
                                   ? passes::BarrierWidening::if_any_is_wide
                                   : passes::BarrierWidening::never,
            .keeps_rsqrt_finite = has(D3DSPV_WORKAROUND_FINITE_RSQRT),
            .avoids_small_cube_levels = has(D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS),
            .drops_shading_rate = has(D3DSPV_WORKAROUND_NO_SHADING_RATE),
            .zeroes_inactive_quad_lanes = has(D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES)};
}

vsir::StageSet stage_set_of(uint32_t mask) {
    return mask == 0 ? vsir::stages::any : vsir::StageSet(mask);
}

uint32_t descriptor_count_of(const d3dspv_mapping& mapping) {
    if (mapping.descriptor_count != 0)
        return mapping.descriptor_count;
    if ((mapping.flags & D3DSPV_MAPPING_TABLE_OFFSET) ||
        ((mapping.flags & D3DSPV_MAPPING_HEAP) && mapping.register_count == 0))
        return D3DSPV_UNBOUNDED;
    const uint64_t end = uint64_t{mapping.first_descriptor} + std::max(1U, mapping.register_count);
    return static_cast<uint32_t>(std::min<uint64_t>(end, D3DSPV_UNBOUNDED));
}

passes::Mapping mapping_of(const d3dspv_mapping& given) {
    using passes::RootData;
    const auto has = [&](d3dspv_mapping_flag flag) { return (given.flags & flag) != 0; };
    passes::Mapping mapping{.register_class = static_cast<vsir::RegisterClass>(given.register_class),
                            .is_heap = has(D3DSPV_MAPPING_HEAP),
                            .space = given.space,
                            .first_register = given.first_register,
                            .register_count = std::max(1U, given.register_count),
                            .stages = stage_set_of(given.stages),
                            .kind = static_cast<passes::MappingKind>(given.kind),
                            .set = given.set,
                            .binding = given.binding,
                            .first_descriptor = given.first_descriptor,
                            .descriptor_count = descriptor_count_of(given),
                            .has_table_offset = has(D3DSPV_MAPPING_TABLE_OFFSET),
                            .root_data = has(D3DSPV_MAPPING_ROOT_BUFFER)     ? RootData::uniform_buffer
                                         : has(D3DSPV_MAPPING_SHADER_RECORD) ? RootData::shader_record
                                                                             : RootData::push_constants,
                            .root_offset = given.root_offset,
                            .root_size = given.root_size,
                            .counter_word = has(D3DSPV_MAPPING_COUNTER_OFFSET) ? given.first_offset : 0,
                            .untyped_as_texels = has(D3DSPV_MAPPING_TEXEL_BUFFER),
                            .constants_as_storage = has(D3DSPV_MAPPING_STORAGE_BUFFER),
                            .clamps_rows = has(D3DSPV_MAPPING_CLAMP_ROWS),
                            .clamps_reference = has(D3DSPV_MAPPING_CLAMP_REFERENCE),
                            .has_indirect_table = has(D3DSPV_MAPPING_INDIRECT_TABLE)};
    if (given.views != 0)
        mapping.views = given.views;
    if (has(D3DSPV_MAPPING_OFFSET_BUFFER))
        mapping.offsets = {given.offsets_set, given.offsets_binding, given.first_offset,
                           has(D3DSPV_MAPPING_WORD_OFFSETS)};
    return mapping;
}

void set_field(passes::Mapping& mapping, const d3dspv_mapping_field& field) {
    switch (field.name) {
    case D3DSPV_FIELD_TABLE_SHIFT: mapping.table_shift = field.value; break;
    case D3DSPV_FIELD_ENTRY_STRIDE: mapping.entry_stride = field.value; break;
    default: mapping.entry_offset = field.value; break;
    }
}

passes::BindingMap binding_map_of(const d3dspv_binding_info& info, const d3dspv_mapping_field_info* fields) {
    passes::BindingMap map{.root_set = info.root_set, .root_binding = info.root_binding};
    map.mappings.reserve(info.mapping_count);
    for (const d3dspv_mapping& mapping : std::span(info.mappings, info.mapping_count))
        map.mappings.push_back(mapping_of(mapping));
    for (const d3dspv_combined_sampler& pair : std::span(info.combined_samplers, info.combined_sampler_count))
        map.combined_samplers.push_back({pair.texture_space, pair.texture_register, pair.sampler_space,
                                         pair.sampler_register, stage_set_of(pair.stages), pair.set, pair.binding});
    for (uint32_t i = 0; fields && i < fields->field_count; ++i)
        set_field(map.mappings[fields->fields[i].mapping], fields->fields[i]);
    return map;
}

DriverGuarantees guarantees_of(uint32_t driver_id) {
    switch (driver_id) {
    case D3DSPV_DRIVER_MESA_RADV: return radv_guarantees;
    case D3DSPV_DRIVER_NVIDIA_PROPRIETARY: return nvidia_guarantees;
    default: return {};
    }
}

} // namespace

std::vector<vsir::Parameter> convert_parameters(const Chain& chain) {
    std::vector<vsir::Parameter> parameters;
    parameters.reserve(chain.parameter_list().size());
    for (const d3dspv_parameter& given : chain.parameter_list())
        parameters.push_back({.name = number(given.name),
                              .source = static_cast<vsir::ParameterSource>(given.source),
                              .value = std::to_array(given.value),
                              .constant_id = given.constant_id,
                              .set = given.set,
                              .binding = given.binding,
                              .offset = given.offset});
    return parameters;
}

passes::Options convert_options(const Chain& chain) {
    const d3dspv_compile_info& info = chain.info;
    const auto extent = [](bool all) { return all ? passes::Extent::all : passes::Extent::minimal; };
    passes::Options options{.target = target_of(info),
                            .switch_lowering = extent(info.flags & D3DSPV_COMPILE_LOWER_SWITCH),
                            .materialisation = extent(info.materialise == D3DSPV_MATERIALISE_ALL),
                            .workarounds = workarounds_of(info.workarounds),
                            .untyped_uavs_as_texels = (info.flags & D3DSPV_COMPILE_TEXEL_BUFFER_UAVS) != 0,
                            .parameters = convert_parameters(chain),
                            .validate = (info.flags & D3DSPV_COMPILE_VALIDATE_PASSES) != 0,
                            .trace = chain.tracer()};
    if (info.denormals != D3DSPV_DENORMALS_DEFAULT)
        options.denormals = static_cast<vsir::Denormals>(info.denormals - D3DSPV_DENORMALS_ANY);
    if (info.flags & (D3DSPV_COMPILE_RELAXED_PRECISION | D3DSPV_COMPILE_HALF_PRECISION))
        options.minimum_precision = (info.flags & D3DSPV_COMPILE_HALF_PRECISION) ? passes::MinimumPrecision::halves
                                                                                 : passes::MinimumPrecision::relaxed;
    if (chain.driver)
        options.target.driver = guarantees_of(chain.driver->driver_id);
    if (chain.bindings)
        options.bindings = binding_map_of(*chain.bindings, chain.mapping_fields);
    if (chain.nvapi)
        options.nvapi_slot = vendor::Slot{chain.nvapi->space, chain.nvapi->register_index};
    if (const d3dspv_instrument_info* given = chain.instrument)
        options.instrumentation = {(given->checks & D3DSPV_CHECK_NAN) != 0,
                                   (given->checks & D3DSPV_CHECK_DESCRIPTOR_INDEX) != 0, given->set, given->binding};
    if (info.stop_after)
        options.last_pass = *passes::find_pass(info.stop_after);
    return options;
}

} // namespace d3dspv::api
