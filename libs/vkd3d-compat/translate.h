#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// Makes SPIR-V for Vulkan.
Code translate(Call& call, Shader shader, const CompileInfo& info, const adapter::ShaderFiles& shader_files);

} // namespace d3dspv::vkd3d
