#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

VkPipeline create_compute_pipeline(Job& job, VkPipelineLayout layout, const Module& module, const Setup& setup);

VkPipeline create_graphics_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                                    const Draw& state);

/// The pipeline's groups are the hit groups, followed by one for each module that is not part of a hit group.
VkPipeline create_ray_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                               const Trace& state);
bool has_own_group(const Module& module);

} // namespace d3dspv::runner
