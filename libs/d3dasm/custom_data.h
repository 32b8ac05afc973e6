// Prints and parses custom data: the immediate constant buffer, debug messages, and other kinds as raw words.
#pragma once

#include "d3dasm/listing.h"
#include "d3dasm/scanner.h"
#include "tpf/decoder.h"
#include "tpf/encoder.h"

namespace d3dspv::d3dasm {

/// `instruction` must be the one that the decoder has just read.
void print_custom_data(Listing& listing, const tpf::Decoder& decoder, const tpf::Instruction& instruction);

/// Returns nothing, and consumes nothing, if the line holds another kind of instruction.
std::optional<tpf::NewInstruction> parse_custom_data(Scanner& scanner, bool has_ranges);

} // namespace d3dspv::d3dasm
