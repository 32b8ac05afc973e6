#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// All the state of a request: its parameters, its blending and swizzles, and its Direct3D 9 textures.
std::vector<d3dspv_parameter> parameters_of(const Shader& shader, const CompileInfo& info);

/// Whether a vertex shader may have to write fog that its code does not.
bool makes_fog(const Shader& shader, const CompileInfo& info);

/// Whether a pixel shader may have to blend fog in.
bool has_fog(const CompileInfo& info);

} // namespace d3dspv::vkd3d
