#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace d3dspv::runner {

/// Returns SPIR-V assembly with friendly names, such as %uint_1, and no header.
std::string disassemble(std::span<const uint32_t> words);

} // namespace d3dspv::runner
