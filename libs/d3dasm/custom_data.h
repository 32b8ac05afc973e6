// Custom data has a syntax of its own: the immediate constant buffer, debug messages, and other words as they are.
#pragma once

#include "d3dasm/listing.h"
#include "d3dasm/scanner.h"
#include "tpf/decoder.h"
#include "tpf/encoder.h"

namespace d3dspv::d3dasm {

/// `instruction` is the decoder's latest.
void print_custom_data(Listing& listing, const tpf::Decoder& decoder, const tpf::Instruction& instruction);

/// Reads nothing if the line holds another kind of instruction.
std::optional<tpf::NewInstruction> parse_custom_data(Scanner& scanner, bool has_ranges);

} // namespace d3dspv::d3dasm
