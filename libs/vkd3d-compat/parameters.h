#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// Converts a request's parameters, blending, swizzles and Direct3D 9 texture types to d3dspv's parameters.
std::vector<d3dspv_parameter> parameters_of(const Shader& shader, const CompileInfo& info);

/// Whether a vertex shader may have to write fog that its code does not.
bool makes_fog(const Shader& shader, const CompileInfo& info);

/// Whether a pixel shader may have to blend fog in.
bool has_fog(const CompileInfo& info);

/// Whether flat shading is a parameter that is not a constant.
bool chooses_flat_shading_late(const CompileInfo& info);

} // namespace d3dspv::vkd3d
