#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

VkPipeline create_compute_pipeline(Job& job, VkPipelineLayout layout, const Module& module, const Setup& setup);

VkPipeline create_graphics_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                                    const Draw& state);

/// Its groups are the hit groups, and then one for each module that has its own.
VkPipeline create_ray_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                               const Trace& state);
bool has_own_group(const Module& module);

} // namespace d3dspv::runner
