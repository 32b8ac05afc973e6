#pragma once

#include "d3dbc/decoder.h"

namespace d3dspv::d3dbc {

constexpr bool concerns_subroutines(Opcode opcode) {
    return opcode == Opcode::call || opcode == Opcode::callnz || opcode == Opcode::ret || opcode == Opcode::label;
}

/// Returns the main program with each call replaced by its subroutine. A conditional call becomes an if.
std::vector<Instruction> inline_calls(const Program& program);

} // namespace d3dspv::d3dbc
