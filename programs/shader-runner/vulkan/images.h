// Makes images, and copies their texels from and to buffers. Images stay in the general layout.
#pragma once

#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/resources.h"

namespace d3dspv::runner {

/// Returns the size of all the levels, as Image::words stores them.
VkDeviceSize size_in_bytes(const Image& description);

/// Returns every usage that the format allows, because a heap may be accessed as several descriptor types.
VkImageUsageFlags usage_of(const Job& job, const Image& description);

VkImage create_image(Job& job, const Image& description);
VkImageView create_view(Job& job, VkImage image, const Image& description);

void fill_image(Job& job, VkImage image, const Image& description, VkBuffer staging);
void read_image(Job& job, VkImage image, const Image& description, VkBuffer staging);

} // namespace d3dspv::runner
