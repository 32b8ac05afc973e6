#pragma once

#include "d3dasm/scanner.h"
#include "d3dbc/instruction.h"

namespace d3dspv::d3dbcasm {

d3dbc::Operand parse_destination(d3dasm::Scanner& scanner, const d3dbc::Version& version);
d3dbc::Operand parse_source(d3dasm::Scanner& scanner, const d3dbc::Version& version);

} // namespace d3dspv::d3dbcasm
