#include "shader-runner/vulkan/images.h"

#include "shader-runner/vulkan/formats.h"
#include "shader-runner/vulkan/tiles.h"

#include <algorithm>
#include <bit>

namespace d3dspv::runner {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

VkImageType image_type_of(VkImageViewType type) {
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

VkImageSubresourceRange whole(const Image& image) {
    return {aspects_of(image.format), 0, image.levels, 0, image.layers};
}

/// The position of each mip level in Image::words.
struct Layout {
    std::vector<VkBufferImageCopy> levels;
    VkDeviceSize bytes = 0;

    void add(const Image& image, VkFormat plane) {
        for (uint32_t level = 0; level < image.levels; ++level) {
            const auto reduce = [level](uint32_t size) { return std::max(size >> level, 1U); };
            const VkExtent3D extent{reduce(image.width), reduce(image.height), reduce(image.depth)};
            levels.push_back({.bufferOffset = bytes,
                              .imageSubresource = {aspects_of(plane), level, 0, image.layers},
                              .imageExtent = extent});
            bytes += VkDeviceSize{describe(plane).bytes} * extent.width * extent.height * extent.depth * image.layers;
        }
    }
};

Layout layout_of(const Image& image) {
    Layout layout;
    if (image.format == VK_FORMAT_D32_SFLOAT_S8_UINT) {
        layout.add(image, VK_FORMAT_D32_SFLOAT);
        layout.add(image, VK_FORMAT_S8_UINT);
    } else {
        layout.add(image, image.format);
    }
    return layout;
}

void require_support(const Job& job, const VkImageCreateInfo& info) {
    VkImageFormatProperties most;
    const VkResult result = vkGetPhysicalDeviceImageFormatProperties(
        job.driver().physical_device(), info.format, info.imageType, info.tiling, info.usage, info.flags, &most);
    if (result != VK_SUCCESS || info.extent.width > most.maxExtent.width ||
        info.extent.height > most.maxExtent.height || info.extent.depth > most.maxExtent.depth ||
        info.arrayLayers > most.maxArrayLayers || !(info.samples & most.sampleCounts)) {
        throw Unavailable("the device has no " + std::string(describe(info.format).name) +
                          " texture of this kind, size and sample count");
    }
}

/// Vulkan cannot copy to a multisampled image, so it is cleared instead.
void clear_to_first_texel(Job& job, VkImage image, const Image& description) {
    const VkImageSubresourceRange range = whole(description);
    if (range.aspectMask != VK_IMAGE_ASPECT_COLOR_BIT) {
        const uint32_t stencil = description.words.at(layout_of(description).levels.back().bufferOffset / 4) & 0xff;
        const bool has_depth = range.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT;
        const VkClearDepthStencilValue value{has_depth ? std::bit_cast<float>(description.words[0]) : 0, stencil};
        vkCmdClearDepthStencilImage(job.commands(), image, general, &value, 1, &range);
        return;
    }
    VkClearColorValue colour{};
    std::copy_n(description.words.begin(), describe(description.format).bytes / 4, colour.uint32);
    vkCmdClearColorImage(job.commands(), image, general, &colour, 1, &range);
}

} // namespace

VkDeviceSize size_in_bytes(const Image& description) {
    return layout_of(description).bytes;
}

VkImageUsageFlags usage_of(const Job& job, const Image& description) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(job.driver().physical_device(), description.format, &properties);
    const std::pair<VkFormatFeatureFlags, VkImageUsageFlags> uses[] = {
        {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT},
        {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT},
        {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
        {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
    };
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    for (const auto& [feature, use] : uses)
        usage |= properties.optimalTilingFeatures & feature ? use : 0;
    if (description.samples != VK_SAMPLE_COUNT_1_BIT && !job.has(D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE))
        usage &= ~VkImageUsageFlags{VK_IMAGE_USAGE_STORAGE_BIT};
    return usage;
}

VkImage create_image(Job& job, const Image& description) {
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = image_type_of(description.type),
                           .format = description.format,
                           .extent = {description.width, description.height, description.depth},
                           .mipLevels = description.levels,
                           .arrayLayers = description.layers,
                           .samples = description.samples,
                           .usage = usage_of(job, description)};
    if (description.type == VK_IMAGE_VIEW_TYPE_CUBE || description.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (description.mapped_tiles) {
        require_reserved_images(job.driver(), info.imageType);
        info.flags |= VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT;
    }
    require_support(job, info);

    VkImage image = job.create(vkCreateImage, vkDestroyImage, info);
    if (description.mapped_tiles) {
        map_tiles(job, image, description, *description.mapped_tiles);
    } else {
        VkMemoryRequirements requirements;
        vkGetImageMemoryRequirements(job.device(), image, &requirements);
        check(vkBindImageMemory(job.device(), image, job.allocate(requirements), 0));
    }

    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .newLayout = general,
                                          .image = image,
                                          .subresourceRange = whole(description)};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(job.commands(), all, all, 0, 0, nullptr, 0, nullptr, 1, &transition);
    return image;
}

VkImageView create_view(Job& job, VkImage image, const Image& description) {
    return job.create(vkCreateImageView, vkDestroyImageView,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                       .image = image,
                       .viewType = description.type,
                       .format = description.format,
                       .subresourceRange = whole(description)});
}

void fill_image(Job& job, VkImage image, const Image& description, VkBuffer staging) {
    const std::vector<VkBufferImageCopy> levels = layout_of(description).levels;
    if (description.samples == VK_SAMPLE_COUNT_1_BIT)
        vkCmdCopyBufferToImage(job.commands(), staging, image, general, count_of(levels), levels.data());
    else
        clear_to_first_texel(job, image, description);
}

void read_image(Job& job, VkImage image, const Image& description, VkBuffer staging) {
    const std::vector<VkBufferImageCopy> levels = layout_of(description).levels;
    VkImage source = image;
    if (description.samples != VK_SAMPLE_COUNT_1_BIT) {
        if (aspects_of(description.format) != VK_IMAGE_ASPECT_COLOR_BIT)
            return;
        Image resolved = description;
        resolved.samples = VK_SAMPLE_COUNT_1_BIT;
        source = create_image(job, resolved);
        const VkBufferImageCopy& top = levels.front();
        const VkImageResolve region{top.imageSubresource, {}, top.imageSubresource, {}, top.imageExtent};
        vkCmdResolveImage(job.commands(), image, general, source, general, 1, &region);
        job.barrier();
    }
    vkCmdCopyImageToBuffer(job.commands(), source, general, staging, count_of(levels), levels.data());
}

} // namespace d3dspv::runner
