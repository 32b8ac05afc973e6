// Copies a draw's targets, depth, stencil and stream output from a test's buffers, and back.
#pragma once

#include "shader-runner/test.h"

namespace d3dspv::runner {

void attach(const Graphics& graphics, const std::vector<HostBuffer>& buffers, Draw& state);
void copy_back(const Graphics& graphics, const Draw& state, std::vector<HostBuffer>& buffers);

} // namespace d3dspv::runner
