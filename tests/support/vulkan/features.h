// The library's features in Vulkan's terms.
#pragma once

#include "d3dspv.h"

#include <vulkan/vulkan.h>

#include <set>

namespace d3dspv::test {

using Features = std::set<d3dspv_feature>;

Features supported_features(VkPhysicalDevice physical_device);

/// Makes a device with one queue of family 0, these features, and those that the harness itself uses.
VkDevice create_device(VkPhysicalDevice physical_device, const Features& features);

} // namespace d3dspv::test
