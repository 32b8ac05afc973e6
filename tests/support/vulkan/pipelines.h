#pragma once

#include "support/vulkan/job.h"
#include "support/vulkan/run.h"

namespace d3dspv::test {

VkPipeline create_compute_pipeline(Job& job, VkPipelineLayout layout, const Module& module);

VkPipeline create_graphics_pipeline(Job& job, VkPipelineLayout layout, const Module& vertex, const Module& pixel,
                                    const Draw& state);

} // namespace d3dspv::test
