// Reads facts from the disassembly of a module.
#pragma once

#include <string>
#include <vector>

namespace d3dspv::test {

/// Returns what follows the opcode in each instruction that has it.
std::vector<std::string> operands_of(const std::string& listing, const std::string& opcode);

/// Returns the decorations of each variable of a storage class that is not a built-in, such as "Flat, Location 1".
std::vector<std::string> variables_of(const std::string& listing, const std::string& storage_class);

} // namespace d3dspv::test
