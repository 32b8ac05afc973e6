#pragma once

#include "dxil/call.h"

namespace d3dspv::dxil::intrinsics {

/// Translates a call of a DXIL operation with the handler that intrinsics.inc names, or refuses it by name.
Value translate(CallContext& context, uint64_t opcode, TypeId result_type, std::span<Value* const> arguments);

} // namespace d3dspv::dxil::intrinsics
