// Converts the library's features to Vulkan's.
#pragma once

#include "d3dspv.h"

#include <vulkan/vulkan.h>

#include <set>

namespace d3dspv::runner {

using Features = std::set<d3dspv_feature>;

Features supported_features(VkPhysicalDevice physical_device);

/// Whether a device with these features also needs acceleration structures.
bool uses_rays(const Features& features);

bool has_extension(VkPhysicalDevice physical_device, const char* name);

/// Creates a device with one queue, these features, and the features that the runner needs for pipelines and resources.
VkDevice create_device(VkPhysicalDevice physical_device, uint32_t queue_family, const Features& features);

} // namespace d3dspv::runner
