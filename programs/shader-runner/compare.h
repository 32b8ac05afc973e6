#pragma once

#include "shader-runner/test.h"

#include <string>

namespace d3dspv::runner {

/// Returns a report of expected against actual, or nothing if they agree by the result's rule.
std::string mismatch(const Result& result, const HostBuffer& expected, const HostBuffer& actual);

} // namespace d3dspv::runner
