#pragma once

#include "container/container.h"
#include "d3dasm/listing.h"

namespace d3dspv::d3dasm {

/// Lists a shader of models 4.0 to 5.1: its signatures, and `code`, which is its SHDR or SHEX part.
std::string disassemble(const container::Container& container, const container::Part& code, Colour colour,
                        Offsets offsets = Offsets::off);

} // namespace d3dspv::d3dasm
