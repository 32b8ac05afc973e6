#include "vkd3d-compat/target.h"

#include <algorithm>

namespace d3dspv::vkd3d {
namespace {

using Features = std::vector<d3dspv_feature>;

/// The ABI has no way to say that a device lacks these. Callers pass a shader that needs one only if the device has it.
constexpr std::array granted = {D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS,
                                D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS,
                                D3DSPV_FEATURE_CLIP_DISTANCE,
                                D3DSPV_FEATURE_CULL_DISTANCE,
                                D3DSPV_FEATURE_GEOMETRY_SHADER,
                                D3DSPV_FEATURE_TESSELLATION_SHADER,
                                D3DSPV_FEATURE_SAMPLE_RATE_SHADING,
                                D3DSPV_FEATURE_MULTI_VIEWPORT,
                                D3DSPV_FEATURE_DRAW_PARAMETERS,
                                D3DSPV_FEATURE_IMAGE_CUBE_ARRAY,
                                D3DSPV_FEATURE_IMAGE_GATHER_EXTENDED,
                                D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT,
                                D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMICS,
                                D3DSPV_FEATURE_TRANSFORM_FEEDBACK,
                                D3DSPV_FEATURE_GEOMETRY_STREAMS};

/// Only Direct3D 12 takes shaders of model 5.1, and it requires these of every device. wined3d turns them off.
constexpr std::array granted_to_direct3d_12 = {
    D3DSPV_FEATURE_UNIFORM_BUFFER_DYNAMIC_INDEXING, D3DSPV_FEATURE_SAMPLED_IMAGE_DYNAMIC_INDEXING,
    D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING, D3DSPV_FEATURE_STORAGE_IMAGE_DYNAMIC_INDEXING};

void add(Features& features, std::initializer_list<d3dspv_feature> added) {
    for (const d3dspv_feature feature : added)
        features.push_back(feature);
}

void add_extension(Features& features, SpirvExtension extension) {
    switch (extension) {
    case SpirvExtension::demote_to_helper_invocation:
        return add(features, {D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION});
    case SpirvExtension::descriptor_indexing:
        return add(
            features,
            {D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY, D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING,
             D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING, D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING,
             D3DSPV_FEATURE_SAMPLED_IMAGE_NON_UNIFORM_INDEXING, D3DSPV_FEATURE_STORAGE_BUFFER_NON_UNIFORM_INDEXING,
             D3DSPV_FEATURE_STORAGE_IMAGE_NON_UNIFORM_INDEXING,
             D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING,
             D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING});
    case SpirvExtension::stencil_export: return add(features, {D3DSPV_FEATURE_STENCIL_EXPORT});
    case SpirvExtension::viewport_index_layer:
        return add(features, {D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX, D3DSPV_FEATURE_OUTPUT_LAYER});
    case SpirvExtension::fragment_shader_interlock:
        return add(features, {D3DSPV_FEATURE_PIXEL_INTERLOCK, D3DSPV_FEATURE_SAMPLE_INTERLOCK});
    default: return;
    }
}

/// A caller turns off the modes that its device lacks by setting them to "any".
void add_denormal_modes(Target& target, const CompileInfo& info) {
    const auto is_preserved = [&](OptionName name) {
        const std::optional<uint32_t> given = option(info, name);
        if (given == static_cast<uint32_t>(DenormalMode::flush_to_zero))
            fail(Result::not_implemented, "flushing denormals of 16 or 64 bits");
        return given != static_cast<uint32_t>(DenormalMode::any);
    };
    if (is_preserved(OptionName::denormal_mode_f16))
        add(target.features, {D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16});
    if (is_preserved(OptionName::denormal_mode_f64))
        add(target.features, {D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64});
    const std::optional<uint32_t> mode = option(info, OptionName::denormal_mode_f32);
    if (mode == static_cast<uint32_t>(DenormalMode::any))
        return;
    add(target.features, {D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32, D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32});
    if (mode)
        target.denormals =
            DenormalMode{*mode} == DenormalMode::preserve ? D3DSPV_DENORMALS_PRESERVE : D3DSPV_DENORMALS_FLUSH;
}

/// Whether the shader declares typed UAV loads of additional formats. Callers pass such a shader only if the device
/// supports that, and an R32 format would be wrong for it.
bool loads_any_format(const CompileInfo& info) {
    constexpr uint32_t typed_uav_load_additional_formats = 0x800;
    d3dspv_source_info source = source_of(&info.source);
    source.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
    const auto container = Call().make(d3dspv_container_free, d3dspv_container_parse, &source);
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container.get(), &count);
    uint32_t required = 0;
    for (const d3dspv_part& part : std::span(parts, count)) {
        if (std::string_view(part.tag, sizeof part.tag) == "SFI0" && part.size >= sizeof required)
            std::memcpy(&required, part.data, sizeof required);
    }
    return required & typed_uav_load_additional_formats;
}

void add_options(Features& features, const CompileInfo& info) {
    // Callers from before the feature option existed could not ask for 64-bit types, and always got them.
    constexpr uint32_t first_with_features = 11;
    const bool is_old = option(info, OptionName::api_version).value_or(0) < first_with_features;
    const uint32_t flags =
        option(info, OptionName::feature).value_or(0) | (is_old ? FeatureFlags::int64 | FeatureFlags::float64 : 0);
    if (flags & FeatureFlags::int64)
        add(features, {D3DSPV_FEATURE_INT64, D3DSPV_FEATURE_BUFFER_INT64_ATOMICS, D3DSPV_FEATURE_SHARED_INT64_ATOMICS});
    if (flags & FeatureFlags::float64)
        add(features, {D3DSPV_FEATURE_FLOAT64});
    if (flags & FeatureFlags::wave_ops)
        add(features, {D3DSPV_FEATURE_SUBGROUP_BASIC, D3DSPV_FEATURE_SUBGROUP_VOTE, D3DSPV_FEATURE_SUBGROUP_ARITHMETIC,
                       D3DSPV_FEATURE_SUBGROUP_BALLOT, D3DSPV_FEATURE_SUBGROUP_SHUFFLE, D3DSPV_FEATURE_SUBGROUP_QUAD,
                       D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES});
    if (option(info, OptionName::write_tess_geom_point_size).value_or(1))
        add(features, {D3DSPV_FEATURE_TESSELLATION_AND_GEOMETRY_POINT_SIZE});
    require_argument(!option(info, OptionName::fragment_coordinate_origin).value_or(0),
                     "Vulkan's fragment coordinates start at the upper left");
}

} // namespace

Target target_of(const Shader& shader, const CompileInfo& info) {
    Target target;
    target.features.reserve(3 * granted.size());
    target.features.assign(granted.begin(), granted.end());
    if (std::pair(shader.properties().model_major, shader.properties().model_minor) >= std::pair(5U, 1U))
        target.features.insert(target.features.end(), granted_to_direct3d_12.begin(), granted_to_direct3d_12.end());
    add_options(target.features, info);
    if (option(info, OptionName::typed_uav).value_or(0) || (!shader.is_legacy() && loads_any_format(info)))
        add(target.features, {D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT});
    const auto* spirv = find<SpirvTargetInfo>(info);
    if (!spirv)
        return target;
    target.entry_point = spirv->entry_point;
    require_argument(spirv->environment <= SpirvEnvironment::vulkan_1_1, "the SPIR-V environment is unknown");
    if (spirv->environment == SpirvEnvironment::vulkan_1_1)
        target.environment = D3DSPV_ENVIRONMENT_VULKAN_1_1;
    for (const SpirvExtension extension : list_of(spirv->extensions, spirv->extension_count)) {
        add_extension(target.features, extension);
        if (extension == SpirvExtension::float_controls)
            add_denormal_modes(target, info);
    }
    return target;
}

} // namespace d3dspv::vkd3d
