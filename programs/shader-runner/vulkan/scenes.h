#pragma once

#include "shader-runner/vulkan/transfers.h"

namespace d3dspv::runner {

/// Records the commands that build a scene's acceleration structures, and returns the top-level one.
VkAccelerationStructureKHR build_scene(Job& job, Transfers& transfers, const Scene& scene);

VkDeviceAddress address_of(Job& job, VkAccelerationStructureKHR structure);

} // namespace d3dspv::runner
