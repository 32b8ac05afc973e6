// The Vulkan version and the features of the device, which the interface leaves mostly unsaid.
#pragma once

#include "dxil-spirv-compat/settings.h"

namespace d3dspv::dxil_spirv {

d3dspv_environment environment_for(const d3dspv_shader_properties& shader, const Settings& settings);
std::vector<d3dspv_feature> features_for(const d3dspv_shader_properties& shader, const Settings& settings);

} // namespace d3dspv::dxil_spirv
