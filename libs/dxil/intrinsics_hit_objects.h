// Hit objects as LLVM values, which phis and selects need as well as the handlers.
#pragma once

#include "dxil/call.h"

namespace d3dspv::dxil::intrinsics {

/// Returns the number of a hit object's variable, and its shader table index.
std::pair<vsir::ValueId, vsir::ValueId> hit_object_of(vsir::Builder& builder, const Value& value);

} // namespace d3dspv::dxil::intrinsics
