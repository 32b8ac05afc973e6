#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/transfers.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// Builds the pipeline layout, fills and binds its sets, and pushes the constants. Only resources that are bound are
/// uploaded, since another may need a feature that is off.
VkPipelineLayout bind_resources(Job& job, Transfers& transfers, VkPipelineBindPoint bind_point,
                                const std::vector<Module>& modules, Resources& resources, const Setup& setup);

} // namespace d3dspv::runner
