// Buffers as text, laid out as the offload-test-suite's FileCheck lines expect.
#pragma once

#include "shader-runner/test.h"

#include <string>

namespace d3dspv::runner {

/// Each is a YAML document.
std::string to_yaml(const HostBuffer& buffer);
std::string to_yaml(const std::vector<HostBuffer>& buffers);

/// The bits of each value.
std::string to_hex(const HostBuffer& buffer);

} // namespace d3dspv::runner
