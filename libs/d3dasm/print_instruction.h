#pragma once

#include "d3dasm/listing.h"
#include "tpf/instruction.h"

namespace d3dspv::d3dasm {

/// Prints any instruction except custom data, without indentation or a line end.
void print_instruction(Listing& listing, const tpf::Instruction& instruction, bool has_ranges);

} // namespace d3dspv::d3dasm
