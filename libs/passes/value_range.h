#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

inline constexpr uint32_t widest_wave = 128;

/// A number that no component of an integer value exceeds, from a short look at how it is computed.
/// It lets a lowering leave out a guard.
uint64_t upper_bound(const vsir::Module& module, vsir::ValueId value);

} // namespace d3dspv::passes
