#pragma once

#include "driver-cost/interface.h"

namespace d3dspv::driver_cost {

/// Throws with this message unless the call has succeeded.
void check(VkResult result, const char* otherwise);

VkPipelineLayout make_layout(VkDevice device, const Interface& interface);

/// Compiles one module, and keeps its statistics. A vertex or pixel shader becomes a pipeline library of its own, as in
/// Direct3D layers, so the driver cannot drop code that a neighbouring stage does not need.
VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout, std::span<const uint32_t> words,
                         const Interface& interface);

} // namespace d3dspv::driver_cost
