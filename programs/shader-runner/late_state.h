#pragma once

#include "shader-runner/test.h"

namespace d3dspv::runner {

/// Returns the parameters of a test and those that follow from its draw, and puts each value where its source is.
std::vector<d3dspv_parameter> place_parameters(const Test& test, const Target& target, Setup& setup,
                                               Resources& resources);

} // namespace d3dspv::runner
