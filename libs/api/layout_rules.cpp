#include "api/layout_rules.h"

#include "api/boundary.h"
#include "api/chain.h"
#include "container/root_signature.h"

#include <array>

namespace d3dspv::api {
namespace {

constexpr Limit root_cost_limit{"the size of the root signature in words", 64};
constexpr Limit record_limit{"the size of the local root signature in words", 1016};
constexpr uint32_t last_first_set = 0xffff;

struct Visibility {
    uint32_t stages;
    uint32_t denied_by;
    uint32_t vulkan_stages;
};

/// This table is indexed by d3dspv_visibility.
constexpr std::array<Visibility, 8> visibilities = {{
    {all_stages, 0, 0x7fffffff},
    {1U << D3DSPV_STAGE_VERTEX, D3DSPV_ROOT_SIGNATURE_DENY_VERTEX, 0x1},
    {1U << D3DSPV_STAGE_HULL, D3DSPV_ROOT_SIGNATURE_DENY_HULL, 0x2},
    {1U << D3DSPV_STAGE_DOMAIN, D3DSPV_ROOT_SIGNATURE_DENY_DOMAIN, 0x4},
    {1U << D3DSPV_STAGE_GEOMETRY, D3DSPV_ROOT_SIGNATURE_DENY_GEOMETRY, 0x8},
    {1U << D3DSPV_STAGE_PIXEL, D3DSPV_ROOT_SIGNATURE_DENY_PIXEL, 0x10},
    {1U << D3DSPV_STAGE_AMPLIFICATION, D3DSPV_ROOT_SIGNATURE_DENY_AMPLIFICATION, 0x40},
    {1U << D3DSPV_STAGE_MESH, D3DSPV_ROOT_SIGNATURE_DENY_MESH, 0x80},
}};

void check_cost(const d3dspv_root_signature_info& signature) {
    const bool is_local = signature.flags & D3DSPV_ROOT_SIGNATURE_LOCAL;
    uint64_t words = 0;
    for (const d3dspv_root_parameter& parameter : container::parameters_of(signature)) {
        if (parameter.type == D3DSPV_ROOT_CONSTANTS)
            words += parameter.constant_count;
        else
            words += parameter.type == D3DSPV_ROOT_TABLE && !is_local ? 1 : 2;
    }
    (is_local ? record_limit : root_cost_limit).check(words);
}

d3dspv_descriptor_type texel_buffer_type(d3dspv_register_class register_class) {
    return register_class == D3DSPV_REGISTER_UAV ? D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER
                                                 : D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
}

DescriptorKind words_kind(d3dspv_register_class register_class, d3dspv_view view, uint32_t layout_flags) {
    if (layout_flags & D3DSPV_LAYOUT_TEXEL_BUFFERS)
        return {register_class, view, texel_buffer_type(register_class), D3DSPV_MAPPING_TEXEL_BUFFER};
    return {register_class, view, D3DSPV_DESCRIPTOR_STORAGE_BUFFER};
}

} // namespace

d3dspv_layout_info complete_layout_info(const d3dspv_layout_info* info, const d3dspv_root_signature_info& signature) {
    d3dspv_layout_info result{};
    if (info) {
        check_structure(*info, D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO, "d3dspv_layout_info");
        check_flags(info->flags, 2 * D3DSPV_LAYOUT_ACCELERATION_STRUCTURES - 1, "layout");
        require_argument(info->first_set <= last_first_set, "the first set is higher than any device supports");
        require_argument(info->first_root_binding <= INT32_MAX, "the first root binding leaves no room for others");
        result = *info;
    }
    if (result.flags & D3DSPV_LAYOUT_BOUND_TABLES)
        require_argument(
            !(result.flags & (D3DSPV_LAYOUT_COUNTER_ADDRESSES | D3DSPV_LAYOUT_OFFSET_BUFFER)),
            "bound tables cannot have counter addresses or an offset buffer, which are indexed as the heap is");
    if (signature.flags & D3DSPV_ROOT_SIGNATURE_LOCAL) {
        require_argument(!(result.flags & D3DSPV_LAYOUT_BOUND_TABLES),
                         "a local root signature cannot have bound tables");
        result.flags |= D3DSPV_LAYOUT_ROOT_ADDRESSES;
    }
    check_cost(signature);

    const auto or_default = [](uint32_t& field, uint32_t value) { field = field ? field : value; };
    or_default(result.max_push_constant_size, 128);
    or_default(result.resource_heap_size, 1'000'000);
    or_default(result.sampler_heap_size, 2048);
    return result;
}

std::vector<DescriptorKind> root_kinds(d3dspv_register_class register_class, uint32_t layout_flags) {
    if (register_class == D3DSPV_REGISTER_CBV)
        return {{register_class, {}, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER}};
    std::vector kinds = {words_kind(register_class, D3DSPV_VIEW_UNTYPED_BUFFER, layout_flags)};
    if (register_class == D3DSPV_REGISTER_SRV && (layout_flags & D3DSPV_LAYOUT_ACCELERATION_STRUCTURES))
        kinds.push_back({register_class, D3DSPV_VIEW_ACCELERATION_STRUCTURE, D3DSPV_DESCRIPTOR_ACCELERATION_STRUCTURE});
    return kinds;
}

std::vector<DescriptorKind> table_kinds(d3dspv_register_class register_class, uint32_t layout_flags) {
    if (register_class == D3DSPV_REGISTER_SAMPLER)
        return {{register_class, {}, D3DSPV_DESCRIPTOR_SAMPLER}};
    if (register_class == D3DSPV_REGISTER_CBV && (layout_flags & D3DSPV_LAYOUT_CONSTANTS_AS_STORAGE))
        return {{register_class, {}, D3DSPV_DESCRIPTOR_STORAGE_BUFFER, D3DSPV_MAPPING_STORAGE_BUFFER}};
    std::vector<DescriptorKind> kinds = root_kinds(register_class, layout_flags);
    if (register_class == D3DSPV_REGISTER_CBV)
        return kinds;
    const bool is_uav = register_class == D3DSPV_REGISTER_UAV;
    kinds.push_back({register_class, D3DSPV_VIEW_TYPED_BUFFER, texel_buffer_type(register_class)});
    kinds.push_back({register_class, D3DSPV_VIEW_TEXTURE,
                     is_uav ? D3DSPV_DESCRIPTOR_STORAGE_IMAGE : D3DSPV_DESCRIPTOR_SAMPLED_IMAGE});
    if (is_uav)
        kinds.push_back(words_kind(register_class, D3DSPV_VIEW_COUNTER, layout_flags));
    return kinds;
}

uint32_t stages_that_see(d3dspv_visibility visibility, uint32_t signature_flags) {
    uint32_t stages = visibilities[visibility].stages;
    for (const Visibility& each : visibilities)
        stages &= (signature_flags & each.denied_by) ? ~each.stages : all_stages;
    return stages;
}

uint32_t vulkan_stages(d3dspv_visibility visibility) {
    return visibilities[visibility].vulkan_stages;
}

} // namespace d3dspv::api
