#pragma once

#include "container/container.h"
#include "d3dasm/listing.h"

namespace d3dspv::dxilasm {

/// Disassembles any stage or library for people to read. It prints the signatures and resources as comments, then the
/// LLVM module in the style of DXC's listings. Attributes, alignments, atomic orderings and debug information are left
/// out.
std::string disassemble(const container::Container& container, const container::Part& code, d3dasm::Colour colour);

} // namespace d3dspv::dxilasm
