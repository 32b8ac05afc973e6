// Binds memory to the first tiles of reserved resources.
#pragma once

#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/resources.h"

namespace d3dspv::runner {

/// Call these before creating the resource, which is not allowed on a device without sparse residency.
void require_reserved_buffers(const Driver& driver);
void require_reserved_images(const Driver& driver, VkImageType type);

void map_tiles(Job& job, VkBuffer buffer, uint32_t count);
void map_tiles(Job& job, VkImage image, const Image& description, uint32_t count);

} // namespace d3dspv::runner
