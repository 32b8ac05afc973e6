#include "shader-runner/vulkan/layout.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

/// The least length of a heap or an unbounded range, which leaves empty descriptors for tests to access.
constexpr uint32_t least_unbounded_count = 16;

Slot first_slot_of(const d3dspv_binding& binding) {
    const bool is_counter = binding.flags & D3DSPV_BINDING_COUNTER;
    if (binding.flags & (D3DSPV_BINDING_STATE | D3DSPV_BINDING_FAULTS))
        return {Slot::state, binding.binding, binding.set};
    if (binding.flags & D3DSPV_BINDING_HEAP) {
        if (binding.register_class == D3DSPV_REGISTER_SAMPLER)
            return {Slot::sampler_heap};
        return {is_counter ? Slot::heap_counter : Slot::resource_heap};
    }
    return {is_counter ? Slot::counter : Slot::letter_of(binding.register_class), binding.first_register,
            binding.space};
}

uint32_t length_of(const d3dspv_binding& binding, const std::map<Place, Descriptor>& descriptors) {
    uint32_t length = binding.count == D3DSPV_UNBOUNDED ? least_unbounded_count : binding.count;
    for (const auto& [place, descriptor] : descriptors) {
        if (place.set == binding.set && place.binding == binding.binding)
            length = std::max(length, place.element + 1);
    }
    return length;
}

} // namespace

std::map<Place, Descriptor> reflect_descriptors(const std::vector<Module>& modules, const Resources& resources) {
    std::map<Place, Descriptor> descriptors;
    for (const Module& module : modules) {
        for (const d3dspv_binding& binding : module.bindings()) {
            const Slot first = first_slot_of(binding);
            for (const auto& [slot, resource] : resources) {
                if (slot.kind == first.kind && slot.space == first.space && slot.index >= first.index &&
                    slot.index - first.index < binding.count)
                    descriptors[{binding.set, binding.binding, slot.index - first.index}] = {slot};
            }
        }
    }
    return descriptors;
}

std::vector<LayoutBinding> reflect_layout(const std::vector<Module>& modules,
                                          const std::map<Place, Descriptor>& descriptors) {
    std::vector<LayoutBinding> layout;
    for (const Module& module : modules) {
        for (const d3dspv_binding& binding : module.bindings()) {
            auto entry = std::ranges::find_if(layout, [&](const LayoutBinding& other) {
                return other.set == binding.set && other.binding == binding.binding;
            });
            if (entry == layout.end())
                entry = layout.insert(entry, {binding.set, binding.binding, 0});
            entry->count = std::max(entry->count, length_of(binding, descriptors));
            entry->types.insert(static_cast<VkDescriptorType>(binding.descriptor_type));
        }
    }
    return layout;
}

} // namespace d3dspv::runner
