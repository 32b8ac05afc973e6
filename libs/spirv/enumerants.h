// SPIR-V's names. Those that Debian 12's SPIRV-Headers lack are given here.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace d3dspv::spirv {

inline constexpr auto execution_mode_maximally_reconverges = static_cast<spv::ExecutionMode>(6023);

} // namespace d3dspv::spirv
