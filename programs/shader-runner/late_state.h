#pragma once

#include "shader-runner/test.h"

namespace d3dspv::runner {

/// Returns a test's parameters and those that its draw implies, and stores each value where the module will read it.
std::vector<d3dspv_parameter> place_parameters(const Test& test, const Target& target, Setup& setup,
                                               Resources& resources);

} // namespace d3dspv::runner
