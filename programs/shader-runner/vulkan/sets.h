#pragma once

#include "shader-runner/vulkan/transfers.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// A pipeline layout, with a descriptor set for each of its sets. The handle for an empty set is null.
struct Sets {
    VkPipelineLayout layout;
    std::vector<VkDescriptorSet> handles;
};

Sets create_sets(Job& job, Transfers& transfers, const std::vector<LayoutBinding>& layout,
                 uint32_t push_constant_words);

} // namespace d3dspv::runner
