#pragma once

#include "container/container.h"
#include "d3dasm/listing.h"

namespace d3dspv::dxilasm {

/// Lists any stage or library for reading: signatures and resources as comments, then the LLVM module in the manner
/// of DXC's listings. Attributes, alignments, atomic orderings and debug information are left out.
std::string disassemble(const container::Container& container, const container::Part& code, d3dasm::Colour colour);

} // namespace d3dspv::dxilasm
