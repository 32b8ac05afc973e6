// Binds the buffer to which instrumented shaders report, and describes what they have reported.
#pragma once

#include "shader-runner/execute.h"

namespace d3dspv::runner {

/// Adds an empty fault buffer to the run, and returns the structure that tells the library where it is.
d3dspv_instrument_info place_fault_buffer(uint32_t checks, Setup& setup, Resources& resources);

/// Returns a line for each fault in the buffer, with the instruction that it names. `modules` are those of `sources`.
std::vector<std::string> describe_faults(const Resources& resources, const std::vector<Source>& sources,
                                         const std::vector<Module>& modules);

/// Checks that each of the regular expressions matches a fault of its own, and that no fault is left over.
void check_faults(const std::vector<std::string>& patterns, Outcome& outcome);

} // namespace d3dspv::runner
