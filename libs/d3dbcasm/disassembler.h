#pragma once

#include "base/bytes.h"
#include "d3dasm/listing.h"

namespace d3dspv::d3dbcasm {

/// Lists a shader of models 1 to 3: the names of its constants, and its code.
std::string disassemble(Bytes bytes, d3dasm::Colour colour, d3dasm::Offsets offsets = d3dasm::Offsets::off);

} // namespace d3dspv::d3dbcasm
