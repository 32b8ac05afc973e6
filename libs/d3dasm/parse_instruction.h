#pragma once

#include "d3dasm/scanner.h"
#include "tpf/encoder.h"

namespace d3dspv::d3dasm {

/// Reads any instruction except custom data.
tpf::NewInstruction parse_instruction(Scanner& scanner, bool has_ranges);

} // namespace d3dspv::d3dasm
