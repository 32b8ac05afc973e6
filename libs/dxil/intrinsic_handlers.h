// Declares the handler that each row of intrinsics.inc names, and the types of their parameters. A handler returns a
// default Value if the operation has no result.
#pragma once

#include "dxil/call.h"
#include "vsir/rays.h"

namespace d3dspv::dxil::intrinsics {

#define DXIL_OP(number, name, handler, parameter) Value handler(const Call& call);
#define DXIL_REFUSED(...)
#define DXIL_ABSENT(...)
#include "dxil/intrinsics.inc"
#undef DXIL_OP
#undef DXIL_REFUSED
#undef DXIL_ABSENT

/// Returns the parameter of an operation that asks a ray query about its committed hit.
constexpr uint32_t committed(vsir::RayState state) {
    return vsir::pack_immediate(state, vsir::committed_hit);
}

/// The bits of a sample operation's parameter. They say which arguments follow the offsets, in this order.
struct SampleForm {
    static constexpr uint32_t reference = 1;
    static constexpr uint32_t bias = 2;
    static constexpr uint32_t lod = 4;
    static constexpr uint32_t gradients = 8;
    static constexpr uint32_t clamp = 16;
    /// The operation samples mip level zero, and has no argument for it.
    static constexpr uint32_t lod_zero = 32;
};

} // namespace d3dspv::dxil::intrinsics
