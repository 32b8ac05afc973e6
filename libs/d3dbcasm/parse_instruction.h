#pragma once

#include "d3dasm/scanner.h"
#include "d3dbc/instruction.h"

namespace d3dspv::d3dbcasm {

/// Reads one instruction, which the tokens of this version must be able to encode.
d3dbc::Instruction parse_instruction(d3dasm::Scanner& scanner, const d3dbc::Version& version);

} // namespace d3dspv::d3dbcasm
