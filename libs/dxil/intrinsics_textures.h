// Loads and stores of texels, which textures and typed buffers share.
#pragma once

#include "dxil/call.h"

namespace d3dspv::dxil::intrinsics {

Value emit_texel_load(const Call& call, const vsir::Handle& image, vsir::ValueId coordinates,
                      vsir::ValueId level_or_sample);
/// Stores the four arguments from `first_value` on. The coordinates are the arguments after the handle.
void emit_texel_store(const Call& call, const vsir::Handle& image, size_t first_value, vsir::ValueId sample);

} // namespace d3dspv::dxil::intrinsics
