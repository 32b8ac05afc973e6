#include "support/vulkan/transfers.h"

#include "support/stop.h"

#include <algorithm>

namespace d3dspv::test {
namespace {

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

VkImageAspectFlags aspect_of(VkFormat format) {
    switch (format) {
    case VK_FORMAT_D32_SFLOAT: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_S8_UINT: return VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

VkImageType image_type_of(VkImageViewType type) {
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

/// Every use that the format allows, since a heap may be seen as several descriptor types.
VkImageUsageFlags usage_of(VkFormat format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(Driver::get().physical_device(), format, &properties);
    const std::pair<VkFormatFeatureFlags, VkImageUsageFlags> uses[] = {
        {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT},
        {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT},
        {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
        {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
    };
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    for (const auto& [feature, use] : uses)
        usage |= properties.optimalTilingFeatures & feature ? use : 0;
    return usage;
}

VkImageSubresourceRange whole(const Image& image) {
    return {aspect_of(image.format), 0, image.levels, 0, image.layers};
}

/// Where each level is in Image::words.
struct Layout {
    std::vector<VkBufferImageCopy> levels;
    VkDeviceSize bytes = 0;
};

Layout layout_of(const Image& image) {
    Layout layout;
    for (uint32_t level = 0; level < image.levels; ++level) {
        const auto reduce = [level](uint32_t size) { return std::max(size >> level, 1U); };
        const VkExtent3D extent{reduce(image.width), reduce(image.height), reduce(image.depth)};
        layout.levels.push_back({.bufferOffset = layout.bytes,
                                 .imageSubresource = {aspect_of(image.format), level, 0, image.layers},
                                 .imageExtent = extent});
        layout.bytes += texel_bytes(image.format) * extent.width * extent.height * extent.depth * image.layers;
    }
    return layout;
}

} // namespace

uint32_t texel_bytes(VkFormat format) {
    switch (format) {
    case VK_FORMAT_S8_UINT: return 1;
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_R32_UINT:
    case VK_FORMAT_R32_SINT:
    case VK_FORMAT_R32_SFLOAT:
    case VK_FORMAT_D32_SFLOAT: return 4;
    case VK_FORMAT_R32G32_SFLOAT:
    case VK_FORMAT_R64_UINT: return 8;
    case VK_FORMAT_R32G32B32A32_UINT:
    case VK_FORMAT_R32G32B32A32_SINT:
    case VK_FORMAT_R32G32B32A32_SFLOAT: return 16;
    default: fail_test("the harness does not know the size of format " + std::to_string(format));
    }
}

VkDeviceMemory Transfers::allocate(VkDeviceSize size) {
    // lavapipe's first memory type is host-coherent and serves every resource.
    return job_.create(vkAllocateMemory, vkFreeMemory,
                       {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = 0});
}

VkBuffer Transfers::create_buffer(Words& words) {
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                     VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                                     VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    VkBuffer buffer = job_.create(
        vkCreateBuffer, vkDestroyBuffer,
        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = words.size() * sizeof(uint32_t), .usage = usage});
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(job_.device(), buffer, &requirements);
    VkDeviceMemory memory = allocate(requirements.size);
    check(vkBindBufferMemory(job_.device(), buffer, memory, 0));

    void* address = nullptr;
    check(vkMapMemory(job_.device(), memory, 0, VK_WHOLE_SIZE, 0, &address));
    std::copy(words.begin(), words.end(), static_cast<uint32_t*>(address));
    mapped_.push_back({&words, static_cast<const uint32_t*>(address)});
    return buffer;
}

VkImage Transfers::create_image(const Image& description) {
    const bool is_cube =
        description.type == VK_IMAGE_VIEW_TYPE_CUBE || description.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImage image = job_.create(vkCreateImage, vkDestroyImage,
                                {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .flags = is_cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                                 .imageType = image_type_of(description.type),
                                 .format = description.format,
                                 .extent = {description.width, description.height, description.depth},
                                 .mipLevels = description.levels,
                                 .arrayLayers = description.layers,
                                 .samples = description.samples,
                                 .usage = usage_of(description.format)});
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(job_.device(), image, &requirements);
    check(vkBindImageMemory(job_.device(), image, allocate(requirements.size), 0));

    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .newLayout = general,
                                          .image = image,
                                          .subresourceRange = whole(description)};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(job_.commands(), all, all, 0, 0, nullptr, 0, nullptr, 1, &transition);
    return image;
}

Uploaded Transfers::upload(Buffer& buffer) {
    Uploaded uploaded{.buffer = create_buffer(buffer.words)};
    if (buffer.format != VK_FORMAT_UNDEFINED) {
        uploaded.buffer_view = job_.create(vkCreateBufferView, vkDestroyBufferView,
                                           {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                            .buffer = uploaded.buffer,
                                            .format = buffer.format,
                                            .range = VK_WHOLE_SIZE});
    }
    return uploaded;
}

Uploaded Transfers::upload(Image& image) {
    const Layout layout = layout_of(image);
    if (image.words.size() > (layout.bytes + 3) / 4)
        fail_test("an image has more texels than room for them");
    image.words.resize((layout.bytes + 3) / 4);
    const StagedImage staged{&image, create_image(image), create_buffer(image.words)};
    images_.push_back(staged);

    const VkImageSubresourceRange range = whole(image);
    if (image.samples == VK_SAMPLE_COUNT_1_BIT) {
        vkCmdCopyBufferToImage(job_.commands(), staged.staging, staged.image, general, image.levels,
                               layout.levels.data());
    } else {
        VkClearColorValue colour{};
        std::copy_n(image.words.begin(), texel_bytes(image.format) / 4, colour.uint32);
        vkCmdClearColorImage(job_.commands(), staged.image, general, &colour, 1, &range);
    }
    job_.barrier();
    return {.image_view = job_.create(vkCreateImageView, vkDestroyImageView,
                                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                       .image = staged.image,
                                       .viewType = image.type,
                                       .format = image.format,
                                       .subresourceRange = range})};
}

Uploaded Transfers::upload(const Sampler& sampler) {
    return {.sampler = job_.create(vkCreateSampler, vkDestroySampler,
                                   {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                    .magFilter = sampler.filter,
                                    .minFilter = sampler.filter,
                                    .mipmapMode = sampler.mip_filter,
                                    .addressModeU = sampler.address_mode,
                                    .addressModeV = sampler.address_mode,
                                    .addressModeW = sampler.address_mode,
                                    .compareEnable = sampler.comparison.has_value(),
                                    .compareOp = sampler.comparison.value_or(VK_COMPARE_OP_NEVER),
                                    .maxLod = VK_LOD_CLAMP_NONE})};
}

void Transfers::download(const StagedImage& staged) {
    const Layout layout = layout_of(*staged.description);
    VkImage source = staged.image;
    if (staged.description->samples != VK_SAMPLE_COUNT_1_BIT) {
        Image resolved = *staged.description;
        resolved.samples = VK_SAMPLE_COUNT_1_BIT;
        source = create_image(resolved);
        const VkBufferImageCopy& top = layout.levels.front();
        const VkImageResolve region{top.imageSubresource, {}, top.imageSubresource, {}, top.imageExtent};
        vkCmdResolveImage(job_.commands(), staged.image, general, source, general, 1, &region);
        job_.barrier();
    }
    vkCmdCopyImageToBuffer(job_.commands(), source, general, staged.staging, count_of(layout.levels),
                           layout.levels.data());
}

void Transfers::finish() {
    job_.barrier();
    for (const StagedImage& staged : images_)
        download(staged);
    job_.submit_and_wait();
    for (const MappedWords& mapped : mapped_)
        std::copy_n(mapped.memory, mapped.words->size(), mapped.words->begin());
}

} // namespace d3dspv::test
