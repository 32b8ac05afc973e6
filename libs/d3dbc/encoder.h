#pragma once

#include "d3dbc/instruction.h"

#include <vector>

namespace d3dspv::d3dbc {

/// Appends the tokens of an instruction that the version can hold, with every unused bit as FXC leaves it.
void encode(const Instruction& instruction, const Version& version, std::vector<uint32_t>& words);

} // namespace d3dspv::d3dbc
