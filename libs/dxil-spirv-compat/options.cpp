// What each of the interface's options means to d3dspv. doc/proton.md has the same list for users.
#include "dxil-spirv-compat/settings.h"

#include <algorithm>
#include <cstring>

namespace d3dspv::dxil_spirv {
namespace {

constexpr uint32_t no_constant_id = UINT32_MAX;

/// The caller may have a newer header, with values that our enumeration cannot hold.
uint32_t raw_value(const auto& enumerant) {
    uint32_t value = 0;
    std::memcpy(&value, &enumerant, sizeof value);
    return value;
}

template <typename Option>
const Option& as(const dxil_spv_option_base& base) {
    return reinterpret_cast<const Option&>(base);
}

[[noreturn]] void refuse(const std::string& what) {
    fail(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, what + " is not supported");
}

/// Returns the name of an option that d3dspv cannot turn on, or null.
const char* refused_option_name(uint32_t type) {
    switch (type) {
    case DXIL_SPV_OPTION_DESCRIPTOR_QA: return "DXIL_SPV_OPTION_DESCRIPTOR_QA";
    case DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION: return "DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION";
    default: return nullptr;
    }
}

bool is_known_option(uint32_t type) {
    return type != DXIL_SPV_OPTION_INVALID && type <= DXIL_SPV_OPTION_FLOAT_CONTROLS_2;
}

void add_quirk(Settings& settings, uint32_t quirk) {
    const auto add = [&](d3dspv_workaround workaround) { settings.workarounds |= workaround; };
    switch (quirk) {
    case DXIL_SPV_SHADER_QUIRK_FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE:
        return add(D3DSPV_WORKAROUND_CONSISTENT_UAV_BARRIERS);
    case DXIL_SPV_SHADER_QUIRK_PROMOTE_GROUP_TO_DEVICE_MEMORY_BARRIER: return add(D3DSPV_WORKAROUND_UAV_BARRIERS);
    case DXIL_SPV_SHADER_QUIRK_GROUP_SHARED_AUTO_BARRIER: return add(D3DSPV_WORKAROUND_WAVE_BARRIERS);
    case DXIL_SPV_SHADER_QUIRK_ASSUME_BROKEN_SUB_8x8_CUBE_MIPS: return add(D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS);
    case DXIL_SPV_SHADER_QUIRK_AGGRESSIVE_NONUNIFORM:
    case DXIL_SPV_SHADER_QUIRK_FORCE_NONUNIFORM: return add(D3DSPV_WORKAROUND_ALL_NON_UNIFORM);
    case DXIL_SPV_SHADER_QUIRK_FIXUP_RSQRT_INF_NAN: return add(D3DSPV_WORKAROUND_FINITE_RSQRT);
    case DXIL_SPV_SHADER_QUIRK_IGNORE_PRIMITIVE_SHADING_RATE: return add(D3DSPV_WORKAROUND_NO_SHADING_RATE);
    case DXIL_SPV_SHADER_QUIRK_ROBUST_COMPUTE_QUAD_BROADCAST: return add(D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES);
    case DXIL_SPV_SHADER_QUIRK_CLAMP_WAVE_SIZE_TO_THREAD_GROUP_32: settings.clamps_wave_size_to_group = true; return;
    case DXIL_SPV_SHADER_QUIRK_ROBUST_PHYSICAL_CBV: settings.bindings.clamps_rows = true; return;
    // d3dspv always guards local arrays and mesh outputs, gives undefined values as zero, and writes `mad` as Fma.
    case DXIL_SPV_SHADER_QUIRK_ROBUST_PHYSICAL_CBV_FORWARDING:
    case DXIL_SPV_SHADER_QUIRK_MESH_OUTPUTS_ROBUSTNESS:
    case DXIL_SPV_SHADER_QUIRK_FIXUP_LOOP_HEADER_UNDEF_PHIS:
    case DXIL_SPV_SHADER_QUIRK_PRECISE_FMA:
    // This is a non-semantic hint for a driver's scheduler.
    case DXIL_SPV_SHADER_QUIRK_NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP:
    case DXIL_SPV_SHADER_QUIRK_NONE: return;
    default: refuse("the shader quirk " + std::to_string(quirk));
    }
}

void set_specialised(Settings& settings, d3dspv_parameter_name name, uint32_t id, uint32_t default_value) {
    settings.parameters[name] = {
        .name = name, .source = D3DSPV_PARAMETER_SPECIALISATION_CONSTANT, .value = {default_value}, .constant_id = id};
}

void add_sample_count(Settings& settings, const dxil_spv_option_rasterizer_sample_count& option) {
    if (option.spec_constant)
        set_specialised(settings, D3DSPV_PARAMETER_SAMPLE_COUNT, option.sample_count, 1);
    else
        settings.set_parameter(D3DSPV_PARAMETER_SAMPLE_COUNT, option.sample_count);
}

void add_swizzles(Settings& settings, const dxil_spv_option_output_swizzle& option) {
    constexpr uint32_t target_count = 8;
    for (uint32_t i = 0; i < std::min(option.swizzle_count, target_count); ++i)
        settings.set_parameter(D3DSPV_PARAMETER_TARGET_SWIZZLE_0 + i, option.swizzles[i]);
}

void add_view_instancing(Settings& settings, const dxil_spv_option_view_instancing& option) {
    if (option.enabled && option.view_index_to_view_instance_spec_id == no_constant_id)
        refuse("view instancing without Vulkan's multiview");
    settings.parameters.erase(D3DSPV_PARAMETER_VIEW_IDS);
    settings.parameters.erase(D3DSPV_PARAMETER_VIEW_VIEWPORTS);
    settings.rasterises_views = option.enabled && option.last_pre_rasterization_stage;
    if (option.enabled)
        set_specialised(settings, D3DSPV_PARAMETER_VIEW_IDS, option.view_index_to_view_instance_spec_id, 0);
    if (settings.rasterises_views && option.view_instance_to_viewport_spec_id != no_constant_id)
        set_specialised(settings, D3DSPV_PARAMETER_VIEW_VIEWPORTS, option.view_instance_to_viewport_spec_id, 0);
}

/// A value of 0 turns the parameter off.
void set_limit(Settings& settings, d3dspv_parameter_name name, uint32_t value) {
    settings.parameters.erase(name);
    if (value != 0)
        settings.set_parameter(name, value);
}

void set_flag(Settings& settings, d3dspv_compile_flag flag, bool is_on) {
    settings.flags = is_on ? settings.flags | flag : settings.flags & ~uint32_t{flag};
}

void add_code_option(Settings& settings, const dxil_spv_option_base& base) {
    switch (base.type) {
    case DXIL_SPV_OPTION_SHADER_QUIRK:
        return add_quirk(settings, raw_value(as<dxil_spv_option_shader_quirk>(base).quirk));
    case DXIL_SPV_OPTION_OUTPUT_SWIZZLE: return add_swizzles(settings, as<dxil_spv_option_output_swizzle>(base));
    case DXIL_SPV_OPTION_VIEW_INSTANCING:
        return add_view_instancing(settings, as<dxil_spv_option_view_instancing>(base));
    case DXIL_SPV_OPTION_RASTERIZER_SAMPLE_COUNT:
        return add_sample_count(settings, as<dxil_spv_option_rasterizer_sample_count>(base));
    case DXIL_SPV_OPTION_DUAL_SOURCE_BLENDING:
        return settings.set_parameter(D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING,
                                      as<dxil_spv_option_dual_source_blending>(base).enabled);
    case DXIL_SPV_OPTION_MAX_TESS_FACTOR:
        return set_limit(settings, D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR,
                         as<dxil_spv_option_max_tess_factor>(base).max_tess_factor);
    case DXIL_SPV_OPTION_FORCE_SUBGROUP_SIZE: {
        const auto& option = as<dxil_spv_option_force_subgroup_size>(base);
        settings.required_wave_size = option.wave_size_enable ? option.forced_value : 0;
        return set_limit(settings, D3DSPV_PARAMETER_REPORTED_WAVE_SIZE, option.forced_value);
    }
    case DXIL_SPV_OPTION_PRECISE_CONTROL: {
        // vkd3d-proton gives this option twice, and the second leaves out its quirk for vertex shaders.
        const auto& option = as<dxil_spv_option_precise_control>(base);
        settings.workarounds |=
            option.force_precise || option.propagate_precise ? uint32_t{D3DSPV_WORKAROUND_PRECISE} : 0;
        return;
    }
    case DXIL_SPV_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS:
        settings.workarounds &= ~uint32_t{D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES};
        if (as<dxil_spv_option_descriptor_heap_robustness>(base).enabled)
            settings.workarounds |= D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES;
        return;
    case DXIL_SPV_OPTION_MIN_PRECISION_NATIVE_16BIT:
        return set_flag(settings, D3DSPV_COMPILE_HALF_PRECISION,
                        as<dxil_spv_option_min_precision_native_16bit>(base).enabled);
    case DXIL_SPV_OPTION_ARITHMETIC_RELAXED_PRECISION:
        return set_flag(settings, D3DSPV_COMPILE_RELAXED_PRECISION,
                        as<dxil_spv_option_arithmetic_relaxed_precision>(base).enabled);
    case DXIL_SPV_OPTION_EXTENDED_NON_SEMANTIC:
        return set_flag(settings, D3DSPV_COMPILE_DEBUG_INFO, as<dxil_spv_option_extended_non_semantic>(base).enabled);
    case DXIL_SPV_OPTION_SHADER_SOURCE_FILE: {
        const char* name = as<dxil_spv_option_shader_source_file>(base).name;
        settings.source_name = printable(name ? name : "");
        return;
    }
    default: return;
    }
}

void add_binding_option(BindingSettings& settings, const dxil_spv_option_base& base) {
    switch (base.type) {
    case DXIL_SPV_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK: {
        const auto& option = as<dxil_spv_option_root_constant_inline_uniform_block>(base);
        settings.root_buffer =
            option.enable ? std::optional(DescriptorPlace{option.desc_set, option.binding}) : std::nullopt;
        break;
    }
    case DXIL_SPV_OPTION_SBT_DESCRIPTOR_SIZE_LOG2:
        settings.view_shift = as<dxil_spv_option_sbt_descriptor_size_log2>(base).size_log2_srv_uav_cbv;
        settings.sampler_shift = as<dxil_spv_option_sbt_descriptor_size_log2>(base).size_log2_sampler;
        break;
    case DXIL_SPV_OPTION_BINDLESS_CBV_SSBO_EMULATION:
        settings.heap_constants_as_storage = as<dxil_spv_option_bindless_cbv_ssbo_emulation>(base).enable;
        break;
    case DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER:
        settings.has_addresses = as<dxil_spv_option_physical_storage_buffer>(base).enable;
        break;
    case DXIL_SPV_OPTION_ROBUST_PHYSICAL_CBV_LOAD:
        settings.clamps_rows = as<dxil_spv_option_robust_physical_cbv_load>(base).enabled;
        break;
    case DXIL_SPV_OPTION_SSBO_ALIGNMENT:
        settings.storage_alignment = as<dxil_spv_option_ssbo_alignment>(base).alignment;
        break;
    case DXIL_SPV_OPTION_BINDLESS_TYPED_BUFFER_OFFSETS:
        settings.has_typed_offsets = as<dxil_spv_option_bindless_typed_buffer_offsets>(base).enable;
        break;
    case DXIL_SPV_OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT:
        settings.offset_layout = as<dxil_spv_option_bindless_offset_buffer_layout>(base);
        break;
    case DXIL_SPV_OPTION_PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING:
        settings.address_layout = as<dxil_spv_option_physical_address_descriptor_indexing>(base);
        break;
    default: break;
    }
}

void add_feature_option(Settings& settings, const dxil_spv_option_base& base) {
    std::map<d3dspv_feature, bool>& has = settings.features;
    switch (base.type) {
    case DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER:
        has[D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION] = as<dxil_spv_option_shader_demote_to_helper>(base).supported;
        break;
    case DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT:
        has[D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT] =
            as<dxil_spv_option_typed_uav_read_without_format>(base).supported;
        break;
    case DXIL_SPV_OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING:
        has[D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING] =
            as<dxil_spv_option_shader_ray_tracing_primitive_culling>(base).supported;
        break;
    case DXIL_SPV_OPTION_BARYCENTRIC_KHR:
        has[D3DSPV_FEATURE_BARYCENTRICS] = as<dxil_spv_option_barycentric_khr>(base).supported;
        break;
    case DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT: {
        const auto& option = as<dxil_spv_option_denorm_preserve_support>(base);
        has[D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16] = option.supports_float16_denorm_preserve;
        has[D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64] = option.supports_float64_denorm_preserve;
        // vkd3d-proton reports these only for a device whose float widths can have different modes.
        has[D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE] =
            option.supports_float16_denorm_preserve || option.supports_float64_denorm_preserve;
        break;
    }
    case DXIL_SPV_OPTION_OPACITY_MICROMAP: {
        const auto& option = as<dxil_spv_option_opacity_micromap>(base);
        has[D3DSPV_FEATURE_OPACITY_MICROMAP] = option.trace_ray_enabled;
        settings.has_micromaps_in_ray_queries = option.ray_query_force_omm_execution_mode_in_legacy_sm;
        break;
    }
    case DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE:
        has[D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE] =
            as<dxil_spv_option_quad_control_reconvergence>(base).supports_maximal_reconvergence;
        break;
    case DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES:
        has[D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR] =
            as<dxil_spv_option_compute_shader_derivatives>(base).supports_khr;
        break;
    case DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_QUAD:
        has[D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS] =
            as<dxil_spv_option_compute_shader_derivatives_quad>(base).supports_quad;
        break;
    case DXIL_SPV_OPTION_SHADER_I8_DOT:
        has[D3DSPV_FEATURE_INTEGER_DOT_PRODUCT] = as<dxil_spv_option_shader_i8_dot>(base).supported;
        break;
    case DXIL_SPV_OPTION_SUBGROUP_PARTITIONED_NV:
        has[D3DSPV_FEATURE_SUBGROUP_PARTITIONED] = as<dxil_spv_option_subgroup_partitioned_nv>(base).supported;
        break;
    case DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV:
        has[D3DSPV_FEATURE_RAW_ACCESS_CHAINS] = as<dxil_spv_option_raw_access_chains_nv>(base).supported;
        break;
    case DXIL_SPV_OPTION_DRIVER_VERSION: settings.driver_id = as<dxil_spv_option_driver_version>(base).driver_id; break;
    case DXIL_SPV_OPTION_FLOAT_CONTROLS_2:
        has[D3DSPV_FEATURE_FLOAT_CONTROLS_2] = as<dxil_spv_options_float_controls_2>(base).supported;
        break;
    default: break;
    }
}

void add_vendor_option(Settings& settings, const dxil_spv_option_base& base) {
    std::map<d3dspv_feature, bool>& has = settings.features;
    if (base.type == DXIL_SPV_OPTION_FLOAT8_SUPPORT) {
        const auto& option = as<dxil_spv_option_float8_support>(base);
        has[D3DSPV_FEATURE_FLOAT8] = has[D3DSPV_FEATURE_FLOAT8_COOPERATIVE_MATRIX] = option.wmma_fp8;
        has[D3DSPV_FEATURE_COOPERATIVE_MATRIX_CONVERSIONS] = option.nv_cooperative_matrix2_conversions;
    } else if (base.type == DXIL_SPV_OPTION_NVAPI) {
        const auto& option = as<dxil_spv_option_nvapi>(base);
        settings.nvapi.reset();
        if (option.enabled)
            settings.nvapi = {D3DSPV_STRUCTURE_TYPE_NVAPI_INFO, nullptr, option.register_space, option.register_index};
        // vkd3d-proton offers NVAPI's hit objects to a game only if it has enabled this extension.
        has[D3DSPV_FEATURE_INVOCATION_REORDER_NV] = option.enabled;
    }
}

} // namespace

/// An option that none of the four functions names cannot change a result. It permits an optimisation, describes the
/// device, or asks for what d3dspv always does.
void add_option(Settings& settings, const dxil_spv_option_base& option) {
    const uint32_t type = raw_value(option.type);
    if (!is_known_option(type))
        refuse("the option " + std::to_string(type));
    const bool is_turned_on = [&] {
        switch (option.type) {
        case DXIL_SPV_OPTION_DESCRIPTOR_QA: return as<dxil_spv_option_descriptor_qa>(option).enabled;
        case DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION:
            return as<dxil_spv_option_instruction_instrumentation>(option).enabled;
        default: return DXIL_SPV_FALSE;
        }
    }();
    if (is_turned_on)
        refuse(refused_option_name(type));
    add_code_option(settings, option);
    add_binding_option(settings.bindings, option);
    add_feature_option(settings, option);
    add_vendor_option(settings, option);
}

} // namespace d3dspv::dxil_spirv

dxil_spv_bool dxil_spv_converter_supports_option(dxil_spv_option option) {
    using namespace d3dspv::dxil_spirv;
    return is_known_option(raw_value(option)) && !refused_option_name(raw_value(option));
}
