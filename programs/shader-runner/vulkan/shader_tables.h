#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/vulkan/transfers.h"
#include "shader-runner/vulkan/work.h"

namespace d3dspv::runner {

/// Writes the shader tables for a pipeline from create_ray_pipeline(), and records the dispatch.
void trace_rays(Job& job, Transfers& transfers, VkPipeline pipeline, const std::vector<Module>& modules, Trace& state);

} // namespace d3dspv::runner
