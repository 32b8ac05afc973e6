// Makes images, and copies their texels from and to buffers. Images stay in the general layout.
#pragma once

#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/resources.h"

namespace d3dspv::runner {

/// The size of all its levels, as they lie in Image::words.
VkDeviceSize size_in_bytes(const Image& description);

/// Every use that the format allows, since a heap may be seen as several descriptor types.
VkImageUsageFlags usage_of(const Job& job, const Image& description);

VkImage create_image(Job& job, const Image& description);
VkImageView create_view(Job& job, VkImage image, const Image& description);

void fill_image(Job& job, VkImage image, const Image& description, VkBuffer staging);
void read_image(Job& job, VkImage image, const Image& description, VkBuffer staging);

} // namespace d3dspv::runner
