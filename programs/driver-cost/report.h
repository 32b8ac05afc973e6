#pragma once

#include "driver-cost/cost.h"

namespace d3dspv::driver_cost {

/// Says how many modules the driver compiled, and names the others. Returns whether it compiled them all.
bool print_outcome(const Translator& translator);

/// Compares the shaders that compiled for both, stage by stage. Then lists those for which d3dspv's instructions or
/// compile time are the highest multiple of the peer's.
void print_comparison(const Translator& ours, const Translator& peer, size_t worst_count);

} // namespace d3dspv::driver_cost
