#pragma once

#include "d3dbc/instruction.h"

#include <vector>

namespace d3dspv::d3dbc {

/// Appends the tokens of an instruction, which must be valid in the version. Unused bits are set as FXC sets them.
void encode(const Instruction& instruction, const Version& version, std::vector<uint32_t>& words);

} // namespace d3dspv::d3dbc
