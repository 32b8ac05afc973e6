#pragma once

#include "vkd3d-compat/dump.h"

namespace d3dspv::vkd3d {

/// Makes SPIR-V for Vulkan.
Code translate(Call& call, Shader shader, const CompileInfo& info, ShaderFiles& files);

} // namespace d3dspv::vkd3d
