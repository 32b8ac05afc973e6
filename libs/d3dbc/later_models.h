#pragma once

#include "d3dspv.h"
#include "vsir/module.h"

#include <span>

namespace d3dspv::d3dbc {

/// Puts Direct3D 9's clip planes, points and alpha test around a shader of model 4 or later, as its reader left it.
void add_fixed_function(vsir::Module& module, std::span<const d3dspv_parameter> given, const d3dspv_signature& inputs);

/// Whether that needs the input signature, as point sprites do.
bool needs_inputs(std::span<const d3dspv_parameter> given);

} // namespace d3dspv::d3dbc
