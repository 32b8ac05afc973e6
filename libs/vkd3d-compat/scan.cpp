#include "vkd3d-compat/scan.h"

#include "vkd3d-compat/signatures.h"

namespace d3dspv::vkd3d {
namespace {

ResourceType resource_type_of(d3dspv_resource_kind kind) {
    switch (kind) {
    case D3DSPV_RESOURCE_SAMPLER: return ResourceType::none;
    case D3DSPV_RESOURCE_TEXTURE_1D: return ResourceType::texture_1d;
    case D3DSPV_RESOURCE_TEXTURE_1D_ARRAY: return ResourceType::texture_1darray;
    case D3DSPV_RESOURCE_TEXTURE_2D: return ResourceType::texture_2d;
    case D3DSPV_RESOURCE_TEXTURE_2D_ARRAY: return ResourceType::texture_2darray;
    case D3DSPV_RESOURCE_TEXTURE_2D_MS: return ResourceType::texture_2dms;
    case D3DSPV_RESOURCE_TEXTURE_2D_MS_ARRAY: return ResourceType::texture_2dmsarray;
    case D3DSPV_RESOURCE_TEXTURE_3D: return ResourceType::texture_3d;
    case D3DSPV_RESOURCE_TEXTURE_CUBE: return ResourceType::texture_cube;
    case D3DSPV_RESOURCE_TEXTURE_CUBE_ARRAY: return ResourceType::texture_cubearray;
    default: return ResourceType::buffer;
    }
}

ResourceDataType data_type_of(const d3dspv_resource& resource, const CompileInfo& info) {
    constexpr uint32_t first_with_none = 16;
    if (resource.kind == D3DSPV_RESOURCE_SAMPLER && option(info, OptionName::api_version) >= first_with_none)
        return ResourceDataType::none;
    switch (resource.component_type) {
    case D3DSPV_COMPONENT_FLOAT32: return ResourceDataType::float32;
    case D3DSPV_COMPONENT_INT32:
    case D3DSPV_COMPONENT_INT64: return ResourceDataType::int32;
    default: return ResourceDataType::uint32;
    }
}

uint32_t flags_of(const d3dspv_resource& resource) {
    constexpr uint32_t reads = D3DSPV_RESOURCE_READ | D3DSPV_RESOURCE_ATOMICS | D3DSPV_RESOURCE_COUNTER;
    const auto flag_if = [&](d3dspv_register_class register_class, uint32_t uses, uint32_t flag) {
        return resource.register_class == register_class && (resource.flags & uses) ? flag : 0;
    };
    return flag_if(D3DSPV_REGISTER_UAV, D3DSPV_RESOURCE_COUNTER, DescriptorFlags::uav_counter) |
           flag_if(D3DSPV_REGISTER_UAV, reads, DescriptorFlags::uav_read) |
           flag_if(D3DSPV_REGISTER_UAV, D3DSPV_RESOURCE_ATOMICS, DescriptorFlags::uav_atomics) |
           flag_if(D3DSPV_REGISTER_SAMPLER, D3DSPV_RESOURCE_COMPARED, DescriptorFlags::sampler_comparison_mode) |
           (resource.kind == D3DSPV_RESOURCE_RAW_BUFFER ? DescriptorFlags::raw_buffer : 0);
}

/// Applies the request's Direct3D 9 texture types, which the parsed shader's reflection does not know about.
void apply_textures(DescriptorInfo& descriptor, const D3dbcSourceInfo& textures, uint32_t model) {
    const uint32_t index = descriptor.register_index;
    if (descriptor.type == DescriptorType::sampler && (textures.shadow_samplers >> index & 1))
        descriptor.flags |= DescriptorFlags::sampler_comparison_mode;
    if (descriptor.type == DescriptorType::srv && model == 1 && index < textures.texture_dimensions.size()) {
        const ResourceType type = textures.texture_dimensions[index];
        const bool has_three_axes = type == ResourceType::texture_3d || type == ResourceType::texture_cube;
        descriptor.resource_type = has_three_axes ? type : ResourceType::texture_2d;
    }
}

std::vector<DescriptorInfo> descriptors_of(const Shader& shader, const CompileInfo& info) {
    const auto* textures = shader.is_legacy() ? find<D3dbcSourceInfo>(info) : nullptr;
    const std::vector<d3dspv_resource> resources = shader.resources();
    std::vector<DescriptorInfo> descriptors;
    descriptors.reserve(resources.size());
    for (const d3dspv_resource& resource : resources) {
        descriptors.push_back({static_cast<DescriptorType>(resource.register_class), resource.space,
                               resource.first_register, resource_type_of(resource.kind), data_type_of(resource, info),
                               flags_of(resource), resource.count});
        if (textures)
            apply_textures(descriptors.back(), *textures, shader.properties().model_major);
    }
    return descriptors;
}

/// Returns the pairs of a texture and a sampler, except those whose register is computed at run time.
std::vector<CombinedResourceSamplerInfo> pairs_of(const Shader& shader) {
    std::vector<CombinedResourceSamplerInfo> pairs;
    for (uint32_t i = 0; const d3dspv_sampler_pair* pair = d3dspv_shader_get_sampler_pair(shader.get(), i); ++i) {
        if (pair->texture_register == D3DSPV_NO_REGISTER)
            continue;
        if (!pair->sampler)
            pairs.push_back({pair->texture->space, pair->texture_register, 0, dummy_sampler_index});
        else if (pair->sampler_register != D3DSPV_NO_REGISTER)
            pairs.push_back(
                {pair->texture->space, pair->texture_register, pair->sampler->space, pair->sampler_register});
    }
    return pairs;
}

DenormalMode denormal_mode_of(d3dspv_denormals denormals) {
    switch (denormals) {
    case D3DSPV_DENORMALS_FLUSH: return DenormalMode::flush_to_zero;
    case D3DSPV_DENORMALS_PRESERVE: return DenormalMode::preserve;
    default: return DenormalMode::any;
    }
}

template <typename Item>
void fill(Item*& items, uint32_t& count, const std::vector<Item>& list) {
    items = hand_over(list);
    count = static_cast<uint32_t>(list.size());
}

template <typename... Scans>
struct ScanTypes {
    static void clear(const CompileInfo& info) { (clear_one(find<Scans>(info)), ...); }
    static bool has_any(const CompileInfo& info) { return (find<Scans>(info) || ...); }

    static void clear_one(auto* scan) {
        if (scan)
            *scan = {scan->link};
    }
};

using AllScans = ScanTypes<ScanDescriptorInfo, ScanCombinedResourceSamplerInfo, ScanSignatureInfo,
                           ScanHullShaderTessellationInfo, ScanThreadGroupSizeInfo, ScanDenormalModeInfo>;

} // namespace

void clear_scans(const CompileInfo& info) {
    AllScans::clear(info);
}

bool has_scans(const CompileInfo& info) {
    return AllScans::has_any(info);
}

void fill_scans(const Shader& shader, const CompileInfo& info) {
    const d3dspv_shader_properties& properties = shader.properties();
    if (auto* scan = find<ScanDescriptorInfo>(info))
        fill(scan->descriptors, scan->descriptor_count, descriptors_of(shader, info));
    if (auto* scan = find<ScanCombinedResourceSamplerInfo>(info))
        fill(scan->combined_samplers, scan->combined_sampler_count, pairs_of(shader));
    if (auto* scan = find<ScanSignatureInfo>(info)) {
        const Signatures signatures(shader, info);
        scan->input = hand_over_signature(signatures.inputs);
        scan->output = hand_over_signature(signatures.outputs);
        scan->patch_constant = hand_over_signature(signatures.patch_constants);
    }
    if (auto* scan = find<ScanHullShaderTessellationInfo>(info))
        *scan = {scan->link, properties.tessellator_output, properties.partitioning};
    if (auto* scan = find<ScanThreadGroupSizeInfo>(info))
        *scan = {scan->link, properties.group_size[0], properties.group_size[1], properties.group_size[2]};
    if (auto* scan = find<ScanDenormalModeInfo>(info); scan && !shader.is_legacy())
        *scan = {scan->link, DenormalMode::preserve, denormal_mode_of(properties.denormals), DenormalMode::preserve};
}

void note_real_scans(const CompileInfo& info) {
    if (const auto* scan = find<ScanDescriptorInfo>(info))
        note_real_block(scan->descriptors);
    if (const auto* scan = find<ScanCombinedResourceSamplerInfo>(info))
        note_real_block(scan->combined_samplers);
}

void free_scans(const CompileInfo& info) {
    if (auto* scan = find<ScanDescriptorInfo>(info))
        vkd3d_shader_free_scan_descriptor_info(scan);
    if (auto* scan = find<ScanCombinedResourceSamplerInfo>(info))
        vkd3d_shader_free_scan_combined_resource_sampler_info(scan);
    if (auto* scan = find<ScanSignatureInfo>(info))
        vkd3d_shader_free_scan_signature_info(scan);
}

void vkd3d_shader_free_scan_descriptor_info(ScanDescriptorInfo* info) {
    release(info->descriptors);
    *info = {info->link};
}

void vkd3d_shader_free_scan_combined_resource_sampler_info(ScanCombinedResourceSamplerInfo* info) {
    release(info->combined_samplers);
    *info = {info->link};
}

void vkd3d_shader_free_scan_signature_info(ScanSignatureInfo* info) {
    for (Signature* signature : {&info->input, &info->output, &info->patch_constant})
        vkd3d_shader_free_shader_signature(signature);
}

} // namespace d3dspv::vkd3d
