// Prints buffers in the layout that the offload-test-suite's FileCheck lines expect.
#pragma once

#include "shader-runner/test.h"

#include <string>

namespace d3dspv::runner {

/// Each of these returns a YAML document.
std::string to_yaml(const HostBuffer& buffer);
std::string to_yaml(const std::vector<HostBuffer>& buffers);

/// Returns the bits of each value in hexadecimal.
std::string to_hex(const HostBuffer& buffer);

} // namespace d3dspv::runner
