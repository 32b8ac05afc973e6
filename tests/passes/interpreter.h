// Runs a module's lanes in lock step, and gives the word that each writes. It knows the scalar integer operations.
#pragma once

#include "passes/graphs.h"

namespace d3dspv::test {

using Results = std::vector<uint32_t>;

/// Follows the reconvergence contract: lanes run a block together if they reach it in the same iteration of each loop.
/// The group's threads are split into waves of `wave_lanes`.
Results run_by_contract(const vsir::Module& module, uint32_t wave_lanes = lane_count);

/// Follows SPIR-V's rules for maximal reconvergence, and assumes no more: lanes with different selectors
/// stay apart until their switch's merge.
Results run_structured(const vsir::Module& module);

} // namespace d3dspv::test
