#include "shader-runner/vulkan/sets.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace d3dspv::runner {
namespace {

using Bindings = std::vector<LayoutBinding>;

constexpr uint32_t max_binding_length = 1 << 16;

VkDescriptorType type_of(const LayoutBinding& binding) {
    return binding.types.size() > 1 ? VK_DESCRIPTOR_TYPE_MUTABLE_EXT : *binding.types.begin();
}

std::vector<Bindings> group_by_set(const Job& job, const Bindings& layout) {
    std::vector<Bindings> sets;
    for (const LayoutBinding& binding : layout) {
        if (binding.count > max_binding_length)
            throw Failure("a binding has more than " + std::to_string(max_binding_length) + " descriptors");
        if (binding.set >= job.driver().limits().maxBoundDescriptorSets)
            throw Unavailable("the device has no descriptor set " + std::to_string(binding.set));
        if (binding.types.size() > 1 &&
            !has_extension(job.driver().physical_device(), VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME))
            throw Unavailable("the device lacks " VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME);
        sets.resize(std::max<size_t>(sets.size(), binding.set + 1));
        sets[binding.set].push_back(binding);
    }
    return sets;
}

void require_room_for(const Bindings& layout, const VkPhysicalDeviceLimits& limits) {
    const auto require = [&](const char* name, uint32_t limit, std::initializer_list<VkDescriptorType> types) {
        for (VkShaderStageFlags stage = 1; stage <= VK_SHADER_STAGE_CALLABLE_BIT_KHR; stage <<= 1) {
            uint64_t count = 0;
            for (const LayoutBinding& binding : layout) {
                if ((binding.stages & stage) && std::ranges::count(types, type_of(binding)) != 0)
                    count += binding.count;
            }
            if (count > limit)
                throw Unavailable(fmt::format("the device has no room for {} {} in one stage", count, name));
        }
    };
    require("samplers", limits.maxPerStageDescriptorSamplers,
            {VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER});
    require("uniform buffers", limits.maxPerStageDescriptorUniformBuffers, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER});
    require("storage buffers", limits.maxPerStageDescriptorStorageBuffers, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
    require("sampled images", limits.maxPerStageDescriptorSampledImages,
            {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
             VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER});
    require("storage images", limits.maxPerStageDescriptorStorageImages,
            {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER});
}

/// The descriptor types that a set's mutable bindings may hold. Both the layout and the pool need this list.
class MutableTypes {
public:
    explicit MutableTypes(const Bindings& bindings) {
        for (const LayoutBinding& binding : bindings) {
            std::vector<VkDescriptorType>& types = types_.emplace_back();
            if (binding.types.size() > 1)
                types.assign(binding.types.begin(), binding.types.end());
            lists_.push_back({count_of(types), types.data()});
        }
        info_ = {VK_STRUCTURE_TYPE_MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT, nullptr, count_of(lists_), lists_.data()};
    }

    const void* info() const {
        return std::ranges::all_of(types_, &std::vector<VkDescriptorType>::empty) ? nullptr : &info_;
    }

private:
    std::deque<std::vector<VkDescriptorType>> types_;
    std::vector<VkMutableDescriptorTypeListEXT> lists_;
    VkMutableDescriptorTypeCreateInfoEXT info_;
};

bool allows_partial_binding(const Job& job) {
    VkPhysicalDeviceVulkan12Features features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features};
    vkGetPhysicalDeviceFeatures2(job.driver().physical_device(), &all);
    return features.descriptorBindingPartiallyBound;
}

VkDescriptorSetLayout create_set_layout(Job& job, Transfers& transfers, const Bindings& bindings) {
    std::vector<VkDescriptorSetLayoutBinding> entries;
    std::vector<VkDescriptorBindingFlags> flags;
    std::deque<VkSampler> samplers;
    for (const LayoutBinding& binding : bindings) {
        const VkSampler* sampler =
            binding.static_sampler ? &samplers.emplace_back(transfers.upload(*binding.static_sampler)) : nullptr;
        entries.push_back({binding.binding, type_of(binding), binding.count, binding.stages, sampler});
        // An array may mix view types, and otherwise the validation layer would check each access against every
        // element.
        const bool is_partial = binding.count > 1 && allows_partial_binding(job);
        flags.push_back(is_partial ? VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT : 0);
    }
    const MutableTypes types(bindings);
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, types.info(), count_of(flags), flags.data()};
    return job.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .pNext = &flags_info,
                       .bindingCount = count_of(entries),
                       .pBindings = entries.data()});
}

VkDescriptorSet allocate_set(Job& job, VkDescriptorSetLayout layout, const Bindings& bindings) {
    if (bindings.empty())
        return VK_NULL_HANDLE;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const LayoutBinding& binding : bindings)
        sizes.push_back({type_of(binding), binding.count});
    const MutableTypes types(bindings);
    VkDescriptorPool pool = job.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .pNext = types.info(),
                                        .maxSets = 1,
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(job.device(), &info, &set));
    return set;
}

} // namespace

Sets create_sets(Job& job, Transfers& transfers, const Bindings& layout, uint32_t push_constant_words) {
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, 4 * push_constant_words};
    if (constants.size > job.driver().limits().maxPushConstantsSize)
        throw Unavailable("the device has no room for " + std::to_string(constants.size) + " bytes of push constants");

    const std::vector<Bindings> bindings_of_sets = group_by_set(job, layout);
    require_room_for(layout, job.driver().limits());

    Sets sets;
    std::vector<VkDescriptorSetLayout> set_layouts;
    for (const Bindings& bindings : bindings_of_sets) {
        set_layouts.push_back(create_set_layout(job, transfers, bindings));
        sets.handles.push_back(allocate_set(job, set_layouts.back(), bindings));
    }
    sets.layout = job.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                             {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                              .setLayoutCount = count_of(set_layouts),
                              .pSetLayouts = set_layouts.data(),
                              .pushConstantRangeCount = constants.size ? 1U : 0U,
                              .pPushConstantRanges = &constants});
    return sets;
}

} // namespace d3dspv::runner
