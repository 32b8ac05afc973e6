#include "spirv/bindings.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

using namespace vsir;

uint32_t flags_of(const Binding& binding) {
    constexpr std::array<uint32_t, 6> by_role = {0,
                                                 D3DSPV_BINDING_COUNTER,
                                                 D3DSPV_BINDING_OFFSETS,
                                                 D3DSPV_BINDING_ADDRESSES,
                                                 D3DSPV_BINDING_STATE,
                                                 D3DSPV_BINDING_FAULTS};
    return (binding.role == Role::hit_record ? 0 : by_role[number(binding.role)]) |
           (binding.is_heap ? uint32_t{D3DSPV_BINDING_HEAP} : 0);
}

} // namespace

d3dspv_descriptor_type descriptor_type_of(const Module& module, const Binding& binding) {
    const Resource resource = module.view_of(binding);
    if (binding.kind == BindingKind::combined_sampler)
        return D3DSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
    if (resource.kind == ResourceKind::acceleration_structure)
        return D3DSPV_DESCRIPTOR_ACCELERATION_STRUCTURE;
    if (resource.kind == ResourceKind::typed_buffer || binding.kind == BindingKind::texel_buffer)
        return resource.is_uav() ? D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER : D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    if (resource.is_untyped_buffer() || binding.kind == BindingKind::storage_buffer)
        return D3DSPV_DESCRIPTOR_STORAGE_BUFFER;
    if (resource.is_texture())
        return resource.is_uav() ? D3DSPV_DESCRIPTOR_STORAGE_IMAGE : D3DSPV_DESCRIPTOR_SAMPLED_IMAGE;
    return resource.kind == ResourceKind::sampler ? D3DSPV_DESCRIPTOR_SAMPLER : D3DSPV_DESCRIPTOR_UNIFORM_BUFFER;
}

std::vector<d3dspv_binding> list_bindings(const Module& module) {
    std::vector<d3dspv_binding> list;
    list.reserve(module.bindings.size());
    for (const Binding& placed : module.bindings) {
        if (!placed.has_descriptors())
            continue;
        const Resource resource = module.view_of(placed);
        const d3dspv_binding binding{.register_class = static_cast<d3dspv_register_class>(resource.register_class),
                                     .space = resource.space,
                                     .first_register = resource.first_register,
                                     .count = resource.count,
                                     .flags = flags_of(placed),
                                     .descriptor_type = descriptor_type_of(module, placed),
                                     .set = placed.set,
                                     .binding = placed.binding};
        // Heap views that share a binding and a descriptor type are reported once.
        const auto is_same = [&](const d3dspv_binding& other) {
            return other.set == binding.set && other.binding == binding.binding && other.flags == binding.flags &&
                   other.register_class == binding.register_class && other.descriptor_type == binding.descriptor_type;
        };
        if (!resource.is_heap || std::none_of(list.begin(), list.end(), is_same))
            list.push_back(binding);
    }
    return list;
}

} // namespace d3dspv::spirv
