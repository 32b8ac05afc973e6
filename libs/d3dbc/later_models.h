#pragma once

#include "d3dspv.h"
#include "vsir/module.h"

#include <span>

namespace d3dspv::d3dbc {

/// Puts Direct3D 9's clip planes, points, fog and alpha test around a shader of model 4 or later, as its reader left
/// it. If fog passes through the shader, its signatures must have the element FOG.
void add_fixed_function(vsir::Module& module, std::span<const d3dspv_parameter> given,
                        const d3dspv_signatures& signatures);

/// Whether that may need the signatures, as point sprites and fog do.
bool needs_semantics(std::span<const d3dspv_parameter> given);

/// Whether such a shader is to write or read FOG, whatever its code does.
bool carries_fog(const vsir::Module& module, std::span<const d3dspv_parameter> given);

/// The name is in lower case.
bool has_semantic(const d3dspv_signature_element& element, std::string_view name);

} // namespace d3dspv::d3dbc
