#pragma once

#include "shader-runner/test.h"

#include <string>

namespace d3dspv::runner {

/// Returns a report of the differences, or an empty string if the buffers match under the result's rule.
std::string mismatch(const Result& result, const HostBuffer& expected, const HostBuffer& actual);

} // namespace d3dspv::runner
