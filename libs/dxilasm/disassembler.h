#pragma once

#include "base/source_lines.h"
#include "container/container.h"
#include "d3dasm/listing.h"

namespace d3dspv::dxilasm {

/// Disassembles any stage or library for people to read. It prints the signatures and resources as comments, then the
/// LLVM module in the style of DXC's listings. Attributes, alignments, atomic orderings and debug information are left
/// out, but an instruction that has one of the `lines` gets it as a comment.
std::string disassemble(const container::Container& container, const container::Part& code, d3dasm::Colour colour,
                        d3dasm::Offsets offsets = d3dasm::Offsets::off, const SourceLines& lines = {});

} // namespace d3dspv::dxilasm
