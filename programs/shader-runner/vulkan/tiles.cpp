#include "shader-runner/vulkan/tiles.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr VkDeviceSize tile_bytes = 65536;

VkPhysicalDeviceFeatures core_features(const Driver& driver) {
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(driver.physical_device(), &features);
    return features;
}

void bind_and_wait(Job& job, const VkBindSparseInfo& info) {
    const auto families =
        enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, job.driver().physical_device());
    if (!(families[job.driver().queue_family()].queueFlags & VK_QUEUE_SPARSE_BINDING_BIT))
        throw Unavailable("the device's graphics queue cannot bind sparse memory");
    check(vkQueueBindSparse(job.queue(), 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(job.queue()));
}

} // namespace

void require_reserved_buffers(const Driver& driver) {
    if (!core_features(driver).sparseResidencyBuffer)
        throw Unavailable("the device lacks sparseResidencyBuffer");
}

void require_reserved_images(const Driver& driver, VkImageType type) {
    if (type != VK_IMAGE_TYPE_2D)
        throw Failure("a reserved texture must have two dimensions");
    if (!core_features(driver).sparseResidencyImage2D)
        throw Unavailable("the device lacks sparseResidencyImage2D");
}

void map_tiles(Job& job, VkBuffer buffer, uint32_t count) {
    if (count == 0)
        return;
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(job.device(), buffer, &requirements);
    requirements.size = std::min(requirements.size, count * tile_bytes);
    const VkSparseMemoryBind range{.size = requirements.size, .memory = job.allocate(requirements)};
    const VkSparseBufferMemoryBindInfo ranges{buffer, 1, &range};
    bind_and_wait(job, {.sType = VK_STRUCTURE_TYPE_BIND_SPARSE_INFO, .bufferBindCount = 1, .pBufferBinds = &ranges});
}

void map_tiles(Job& job, VkImage image, const Image& description, uint32_t count) {
    const VkSparseImageMemoryRequirements sparse =
        enumerate<VkSparseImageMemoryRequirements>(vkGetImageSparseMemoryRequirements, job.device(), image).at(0);
    if (sparse.imageMipTailFirstLod == 0)
        throw Unavailable("the device keeps a reserved texture of this size in its mip tail");
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(job.device(), image, &requirements);
    requirements.size = requirements.alignment;

    const VkExtent3D tile = sparse.formatProperties.imageGranularity;
    std::vector<VkSparseImageMemoryBind> tiles;
    for (uint32_t y = 0; y < description.height; y += tile.height) {
        for (uint32_t x = 0; x < description.width && tiles.size() < count; x += tile.width) {
            tiles.push_back({.subresource = {sparse.formatProperties.aspectMask, 0, 0},
                             .offset = {static_cast<int32_t>(x), static_cast<int32_t>(y), 0},
                             .extent = {std::min(tile.width, description.width - x),
                                        std::min(tile.height, description.height - y), 1},
                             .memory = job.allocate(requirements)});
        }
    }
    if (tiles.empty())
        return;
    const VkSparseImageMemoryBindInfo binds{image, count_of(tiles), tiles.data()};
    bind_and_wait(job, {.sType = VK_STRUCTURE_TYPE_BIND_SPARSE_INFO, .imageBindCount = 1, .pImageBinds = &binds});
}

} // namespace d3dspv::runner
