// SPIR-V's names. Those that Debian 12's SPIRV-Headers lack are given here.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace d3dspv::spirv {

inline constexpr auto execution_mode_maximally_reconverges = static_cast<spv::ExecutionMode>(6023);
inline constexpr auto execution_mode_fast_math_default = static_cast<spv::ExecutionMode>(6028);
inline constexpr auto capability_float_controls_2 = static_cast<spv::Capability>(6029);
inline constexpr auto capability_fma = static_cast<spv::Capability>(6030);
inline constexpr auto capability_invocation_reorder = static_cast<spv::Capability>(5388);
inline constexpr auto op_fma = static_cast<spv::Op>(4427);
/// AllowRecip, AllowContract, AllowReassoc and AllowTransform.
inline constexpr uint32_t fast_math_rearranging = 0x70008;

} // namespace d3dspv::spirv
