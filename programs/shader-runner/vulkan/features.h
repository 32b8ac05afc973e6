// The library's features in Vulkan's terms.
#pragma once

#include "d3dspv.h"

#include <vulkan/vulkan.h>

#include <set>

namespace d3dspv::runner {

using Features = std::set<d3dspv_feature>;

Features supported_features(VkPhysicalDevice physical_device);

/// Whether a device with these also gets acceleration structures.
bool uses_rays(const Features& features);

bool has_extension(VkPhysicalDevice physical_device, const char* name);

/// Makes a device with one queue, these features, and those that concern pipelines and resources but not modules.
VkDevice create_device(VkPhysicalDevice physical_device, uint32_t queue_family, const Features& features);

} // namespace d3dspv::runner
