#include "shader-runner/vulkan/descriptors.h"

#include "shader-runner/vulkan/formats.h"
#include "shader-runner/vulkan/images.h"
#include "shader-runner/vulkan/layout.h"
#include "shader-runner/vulkan/sets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace d3dspv::runner {
namespace {

/// A device that lacks the feature bits for storage without a format may still allow it for some formats.
void require_storage_without_format(const Job& job, VkFormat format,
                                    VkFormatFeatureFlags2 VkFormatProperties3::*kind_of_view) {
    VkFormatProperties3 properties{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
    VkFormatProperties2 all{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &properties};
    vkGetPhysicalDeviceFormatProperties2(job.driver().physical_device(), format, &all);
    const auto require = [&](d3dspv_feature feature, VkBool32 has_bit, VkFormatFeatureFlags2 flag) {
        if (job.has(feature) && !has_bit && !(properties.*kind_of_view & flag))
            throw Unavailable(
                fmt::format("the device lacks {} for {}", d3dspv_feature_name(feature), describe(format).name));
    };
    const VkPhysicalDeviceFeatures& bits = job.driver().features_1_0();
    require(D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT, bits.shaderStorageImageReadWithoutFormat,
            VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT);
    require(D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT, bits.shaderStorageImageWriteWithoutFormat,
            VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT);
}

/// Writes descriptors. One stays null if its resource does not suit its type, as happens in a heap with an array per
/// type.
class Writer {
public:
    Writer(Job& job, Transfers& transfers, Resources& resources)
        : job_(job), transfers_(transfers), resources_(resources) {}

    void write(VkDescriptorSet set, const Place& place, VkDescriptorType type, const Descriptor* descriptor);
    void write(const Address& address, Words& push_constants);

private:
    template <typename Kind>
    Kind* find(const std::optional<Slot>& slot) {
        const auto found = slot ? resources_.find(*slot) : resources_.end();
        return found == resources_.end() ? nullptr : std::get_if<Kind>(&found->second);
    }

    VkSampler sampler(const std::optional<Slot>& slot);
    VkImageView image_view(const std::optional<Slot>& slot, VkImageUsageFlags use);
    VkBufferView buffer_view(const std::optional<Slot>& slot, VkBufferUsageFlags use);
    VkDescriptorBufferInfo range(const std::optional<Slot>& slot, uint32_t max_size);

    Job& job_;
    Transfers& transfers_;
    Resources& resources_;
    VkSampler default_sampler_ = VK_NULL_HANDLE;
};

VkSampler Writer::sampler(const std::optional<Slot>& slot) {
    if (const Sampler* found = find<Sampler>(slot))
        return transfers_.upload(*found);
    if (!default_sampler_)
        default_sampler_ = transfers_.upload(Sampler{});
    return default_sampler_;
}

VkImageView Writer::image_view(const std::optional<Slot>& slot, VkImageUsageFlags use) {
    Image* image = find<Image>(slot);
    if (!image)
        return VK_NULL_HANDLE;
    if (usage_of(job_, *image) & use) {
        if (use == VK_IMAGE_USAGE_STORAGE_BIT)
            require_storage_without_format(job_, image->format, &VkFormatProperties3::optimalTilingFeatures);
        return transfers_.upload(*image);
    }
    if (slot->kind == Slot::resource_heap)
        return VK_NULL_HANDLE;
    throw Unavailable("the device has no such view of a " + std::string(describe(image->format).name) + " texture");
}

VkBufferView Writer::buffer_view(const std::optional<Slot>& slot, VkBufferUsageFlags use) {
    Buffer* buffer = find<Buffer>(slot);
    if (!buffer)
        return VK_NULL_HANDLE;
    const DeviceBuffer& uploaded = transfers_.upload(*buffer);
    const TexelFormat& format = describe(uploaded.format);
    if (!(uploaded.usage & use) && slot->kind != Slot::resource_heap)
        throw Unavailable("the device has no such view of a " + std::string(format.name) + " buffer");
    if (!(uploaded.usage & use) || uploaded.size < format.bytes)
        return VK_NULL_HANDLE;
    if (use == VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT)
        require_storage_without_format(job_, uploaded.format, &VkFormatProperties3::bufferFeatures);
    return job_.create(vkCreateBufferView, vkDestroyBufferView,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                        .buffer = uploaded.handle,
                        .format = uploaded.format,
                        .range = uploaded.size - uploaded.size % format.bytes});
}

VkDescriptorBufferInfo Writer::range(const std::optional<Slot>& slot, uint32_t max_size) {
    Buffer* buffer = find<Buffer>(slot);
    if (!buffer)
        return {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    const DeviceBuffer& uploaded = transfers_.upload(*buffer);
    return {uploaded.handle, 0, std::min<VkDeviceSize>(uploaded.size, max_size)};
}

void Writer::write(VkDescriptorSet set, const Place& place, VkDescriptorType type, const Descriptor* descriptor) {
    const std::optional<Slot> slot = descriptor ? std::optional(descriptor->resource) : std::nullopt;
    const VkPhysicalDeviceLimits& limits = job_.driver().limits();
    VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer{};
    VkBufferView texels = VK_NULL_HANDLE;
    VkAccelerationStructureKHR scene = VK_NULL_HANDLE;
    const VkWriteDescriptorSetAccelerationStructureKHR scenes{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1, &scene};
    switch (type) {
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        if (const Scene* found = find<Scene>(slot))
            scene = transfers_.upload(*found);
        break;
    case VK_DESCRIPTOR_TYPE_SAMPLER: image.sampler = sampler(slot); break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        image.sampler = sampler(descriptor ? descriptor->sampler : std::nullopt);
        [[fallthrough]];
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE: image.imageView = image_view(slot, VK_IMAGE_USAGE_SAMPLED_BIT); break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE: image.imageView = image_view(slot, VK_IMAGE_USAGE_STORAGE_BIT); break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
        texels = buffer_view(slot, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        texels = buffer_view(slot, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER: buffer = range(slot, limits.maxUniformBufferRange); break;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER: buffer = range(slot, limits.maxStorageBufferRange); break;
    default: throw Failure("the runner cannot fill a descriptor of type " + std::to_string(type));
    }
    if (type != VK_DESCRIPTOR_TYPE_SAMPLER && !image.imageView && !buffer.buffer && !texels && !scene)
        job_.driver().require(D3DSPV_FEATURE_NULL_DESCRIPTOR);
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR ? &scenes : nullptr,
                                     set,
                                     place.binding,
                                     place.element,
                                     1,
                                     type,
                                     &image,
                                     &buffer,
                                     &texels};
    vkUpdateDescriptorSets(job_.device(), 1, &write, 0, nullptr);
}

void Writer::write(const Address& address, Words& push_constants) {
    // The feature is off if no module reads an address.
    if (!job_.has(D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS))
        return;
    Buffer* holder = find<Buffer>(address.holder);
    if (!resources_.contains(address.target) ||
        address.offset / 4 + 2 > (holder ? holder->words : push_constants).size())
        throw Failure("an address refers to a missing resource, or does not fit in its buffer");
    const VkDeviceAddress value = transfers_.address_of(resources_.at(address.target));
    uint32_t* words = holder ? transfers_.upload(*holder).words : push_constants.data();
    std::memcpy(words + address.offset / 4, &value, sizeof value);
}

} // namespace

VkPipelineLayout bind_resources(Job& job, Transfers& transfers, VkPipelineBindPoint bind_point,
                                const std::vector<Module>& modules, Resources& resources, const Setup& setup) {
    const auto descriptors = setup.descriptors ? *setup.descriptors : reflect_descriptors(modules, resources);
    const auto layout = setup.layout ? *setup.layout : reflect_layout(modules, descriptors);
    const Sets sets = create_sets(job, transfers, layout, count_of(setup.push_constants));

    Writer writer(job, transfers, resources);
    for (const LayoutBinding& binding : layout) {
        for (uint32_t element = 0; element < binding.count && !binding.static_sampler; ++element) {
            const Place place{binding.set, binding.binding, element};
            const auto found = descriptors.find(place);
            const Descriptor* descriptor = found == descriptors.end() ? nullptr : &found->second;
            const bool has_type = descriptor && descriptor->type && binding.types.contains(*descriptor->type);
            writer.write(sets.handles[binding.set], place, has_type ? *descriptor->type : *binding.types.begin(),
                         descriptor);
        }
    }
    for (uint32_t index = 0; index < sets.handles.size(); ++index) {
        if (sets.handles[index])
            vkCmdBindDescriptorSets(job.commands(), bind_point, sets.layout, index, 1, &sets.handles[index], 0,
                                    nullptr);
    }

    Words constants = setup.push_constants;
    for (const Address& address : setup.addresses)
        writer.write(address, constants);
    if (!constants.empty())
        vkCmdPushConstants(job.commands(), sets.layout, VK_SHADER_STAGE_ALL, 0, 4 * count_of(constants),
                           constants.data());
    return sets.layout;
}

} // namespace d3dspv::runner
