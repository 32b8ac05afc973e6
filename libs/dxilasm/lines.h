#pragma once

#include "base/source_lines.h"
#include "container/container.h"

namespace d3dspv::dxilasm {

/// Finds the HLSL line of each instruction of `code` in `debug`, the ILDB part. That part holds the same instructions
/// with debug information, and the function fails if it holds others.
SourceLines read_lines(const container::Part& code, const container::Part& debug);

} // namespace d3dspv::dxilasm
