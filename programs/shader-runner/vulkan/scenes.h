#pragma once

#include "shader-runner/vulkan/transfers.h"

namespace d3dspv::runner {

/// Records the building of the scene's acceleration structures, and returns that of the top level.
VkAccelerationStructureKHR build_scene(Job& job, Transfers& transfers, const Scene& scene);

VkDeviceAddress address_of(Job& job, VkAccelerationStructureKHR structure);

} // namespace d3dspv::runner
