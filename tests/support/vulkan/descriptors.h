#pragma once

#include "support/translate.h"
#include "support/vulkan/transfers.h"

namespace d3dspv::test {

/// Builds a pipeline layout from the modules' reflection alone, fills its sets from `resources` and binds them.
VkPipelineLayout bind_resources(Job& job, Transfers& transfers, VkPipelineBindPoint bind_point,
                                const std::vector<Module>& modules, Resources& resources);

} // namespace d3dspv::test
