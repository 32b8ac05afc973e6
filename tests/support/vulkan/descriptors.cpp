#include "support/vulkan/descriptors.h"

#include "support/vulkan/run.h"

namespace d3dspv::test {
namespace {

/// How many descriptors a heap or an unbounded range gets.
constexpr uint32_t unbounded_count = 16;

using Bindings = std::vector<d3dspv_binding>;

uint32_t descriptor_count(const d3dspv_binding& binding) {
    return binding.count == D3DSPV_UNBOUNDED ? unbounded_count : binding.count;
}

VkDescriptorType type_of(const d3dspv_binding& binding) {
    return static_cast<VkDescriptorType>(binding.descriptor_type);
}

Slot slot_of(const d3dspv_binding& binding, uint32_t element) {
    if (binding.flags & D3DSPV_BINDING_HEAP)
        return {binding.register_class == D3DSPV_REGISTER_SAMPLER ? Slot::sampler_heap : Slot::resource_heap, element};
    constexpr Slot::Kind letters[] = {Slot::t, Slot::u, Slot::b, Slot::s};
    const Slot::Kind kind = binding.flags & D3DSPV_BINDING_COUNTER ? Slot::counter : letters[binding.register_class];
    return {kind, binding.first_register + element, binding.space};
}

std::vector<Bindings> group_by_set(const std::vector<Module>& modules) {
    std::vector<Bindings> sets;
    for (const Module& module : modules) {
        for (const d3dspv_binding& binding : module.bindings()) {
            sets.resize(std::max<size_t>(sets.size(), binding.set + 1));
            sets[binding.set].push_back(binding);
        }
    }
    return sets;
}

VkDescriptorSetLayout create_set_layout(Job& job, const Bindings& bindings) {
    std::vector<VkDescriptorSetLayoutBinding> entries;
    std::vector<VkDescriptorBindingFlags> flags;
    for (const d3dspv_binding& binding : bindings) {
        entries.push_back({binding.binding, type_of(binding), descriptor_count(binding), VK_SHADER_STAGE_ALL});
        // A heap mixes view types, and the layer would hold every use of it to every element.
        flags.push_back(binding.flags & D3DSPV_BINDING_HEAP ? VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT : 0);
    }
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, count_of(flags), flags.data()};
    return job.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .pNext = &flags_info,
                       .bindingCount = count_of(entries),
                       .pBindings = entries.data()});
}

VkDescriptorSet allocate_set(Job& job, VkDescriptorSetLayout layout, const Bindings& bindings) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const d3dspv_binding& binding : bindings)
        sizes.push_back({type_of(binding), descriptor_count(binding)});
    VkDescriptorPool pool = job.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = 1,
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(job.device(), &info, &set));
    return set;
}

/// Vulkan takes the handle that suits the descriptor type, and a null one makes a null descriptor.
void write_descriptor(Job& job, VkDescriptorSet set, const d3dspv_binding& binding, uint32_t element,
                      const Uploaded& uploaded) {
    const VkDescriptorImageInfo image{uploaded.sampler, uploaded.image_view, VK_IMAGE_LAYOUT_GENERAL};
    const VkDescriptorBufferInfo buffer{uploaded.buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding.binding,
                                     .dstArrayElement = element,
                                     .descriptorCount = 1,
                                     .descriptorType = type_of(binding),
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer,
                                     .pTexelBufferView = &uploaded.buffer_view};
    vkUpdateDescriptorSets(job.device(), 1, &write, 0, nullptr);
}

/// Uploads a resource when a binding first asks for it, since one that none does may need a feature that is off.
class Uploads {
public:
    Uploads(Transfers& transfers, Resources& resources) : transfers_(transfers), resources_(resources) {}

    Uploaded get(const Slot& slot) {
        if (const auto found = uploaded_.find(slot); found != uploaded_.end())
            return found->second;
        if (const auto found = resources_.find(slot); found != resources_.end())
            return uploaded_[slot] = std::visit([this](auto& kind) { return transfers_.upload(kind); }, found->second);
        if (slot.kind == Slot::s || slot.kind == Slot::sampler_heap)
            return transfers_.upload(Sampler{});
        require(D3DSPV_FEATURE_NULL_DESCRIPTOR);
        return {};
    }

private:
    Transfers& transfers_;
    Resources& resources_;
    std::map<Slot, Uploaded> uploaded_;
};

} // namespace

VkPipelineLayout bind_resources(Job& job, Transfers& transfers, VkPipelineBindPoint bind_point,
                                const std::vector<Module>& modules, Resources& resources) {
    const std::vector<Bindings> sets = group_by_set(modules);
    std::vector<VkDescriptorSetLayout> set_layouts;
    set_layouts.reserve(sets.size());
    for (const Bindings& bindings : sets)
        set_layouts.push_back(create_set_layout(job, bindings));
    VkPipelineLayout layout = job.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                         {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = count_of(set_layouts),
                                          .pSetLayouts = set_layouts.data()});

    Uploads uploads(transfers, resources);
    for (uint32_t index = 0; index < sets.size(); ++index) {
        if (sets[index].empty())
            continue;
        VkDescriptorSet set = allocate_set(job, set_layouts[index], sets[index]);
        for (const d3dspv_binding& binding : sets[index]) {
            for (uint32_t element = 0; element < descriptor_count(binding); ++element)
                write_descriptor(job, set, binding, element, uploads.get(slot_of(binding, element)));
        }
        vkCmdBindDescriptorSets(job.commands(), bind_point, layout, index, 1, &set, 0, nullptr);
    }
    return layout;
}

} // namespace d3dspv::test
