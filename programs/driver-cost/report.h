#pragma once

#include "driver-cost/cost.h"

namespace d3dspv::driver_cost {

/// Says how many modules the driver compiled, and names the others. Returns whether it compiled them all.
bool print_outcome(const Translator& translator);

/// Covers the shaders that compiled for both, and lists those on which ours loses the most instructions.
void print_comparison(const Translator& ours, const Translator& peer, size_t worst_count);

} // namespace d3dspv::driver_cost
