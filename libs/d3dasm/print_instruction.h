#pragma once

#include "d3dasm/listing.h"
#include "tpf/instruction.h"

namespace d3dspv::d3dasm {

/// Prints anything but custom data, with no indentation or line end.
void print_instruction(Listing& listing, const tpf::Instruction& instruction, bool has_ranges);

} // namespace d3dspv::d3dasm
