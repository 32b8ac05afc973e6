#include "spirv/bindings.h"

namespace d3dspv::spirv {
namespace {

using namespace vsir;

d3dspv_descriptor_type descriptor_type_of(const Resource& resource) {
    switch (resource.kind) {
    case ResourceKind::constant_buffer: return D3DSPV_DESCRIPTOR_UNIFORM_BUFFER;
    case ResourceKind::sampler: return D3DSPV_DESCRIPTOR_SAMPLER;
    case ResourceKind::raw_buffer:
    case ResourceKind::structured_buffer: return D3DSPV_DESCRIPTOR_STORAGE_BUFFER;
    case ResourceKind::typed_buffer:
        return resource.is_uav() ? D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER : D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    default: return resource.is_uav() ? D3DSPV_DESCRIPTOR_STORAGE_IMAGE : D3DSPV_DESCRIPTOR_SAMPLED_IMAGE;
    }
}

} // namespace

Bindings::Bindings(const Module& module, const Usage& usage)
    : set_(module.properties.stage == Stage::pixel ? 1 : 0), places_(module.resources.size()) {
    list_.reserve(module.resources.size());
    for (const ResourceId id : module.resources.ids())
        places_[id].resource = add(module.resources[id], 0);
    // Counters come last, so that a resource's binding does not depend on what the code does with the others.
    for (const ResourceId id : module.resources.ids()) {
        if (usage.resources[id].has_counter)
            places_[id].counter = add(module.resources[id], D3DSPV_BINDING_COUNTER);
    }
}

uint32_t Bindings::add(const Resource& resource, uint32_t flags) {
    const d3dspv_binding binding{.register_class = static_cast<d3dspv_register_class>(resource.register_class),
                                 .space = resource.space,
                                 .first_register = resource.first_register,
                                 .count = resource.count,
                                 .flags = flags | (resource.is_heap ? uint32_t{D3DSPV_BINDING_HEAP} : 0),
                                 .descriptor_type = descriptor_type_of(resource),
                                 .set = set_,
                                 .binding = size32(list_)};
    // All views of a heap that need the same kind of descriptor share a binding.
    if (resource.is_heap) {
        for (const uint32_t place : heap_places_) {
            const d3dspv_binding& other = list_[place];
            if (other.register_class == binding.register_class && other.descriptor_type == binding.descriptor_type &&
                other.flags == binding.flags)
                return place;
        }
        heap_places_.push_back(binding.binding);
    }
    list_.push_back(binding);
    return binding.binding;
}

} // namespace d3dspv::spirv
