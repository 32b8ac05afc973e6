#pragma once

#include "base/limits.h"
#include "d3dbc/instruction.h"

#include <vector>

namespace d3dspv::d3dbc {

inline constexpr Limit instruction_limit{"the number of instructions, with calls inlined,", 1U << 18};

/// A shader's instructions, without its comments. It does not refer to the bytecode.
struct Program {
    Version version;
    std::vector<Instruction> instructions;
    /// In bytes, up to and with the end token.
    uint32_t size = 0;
    /// If it was just assembled: the line of each word, which messages give in place of a byte.
    std::vector<uint32_t> lines;
    /// Where the contents of the first CTAB comment lie, in bytes. The size is zero if there is none.
    uint32_t table_offset = 0;
    uint32_t table_size = 0;

    /// For messages.
    std::string place(uint32_t word_index) const;
    std::string place(const Instruction& instruction) const;
};

/// Whether the bytes start with the version token of a vertex or pixel shader.
bool has_version_token(Bytes bytes);

/// Checks the encoding, and that each instruction and register is in the profile, but not their meaning.
Program decode(Bytes bytes, std::vector<uint32_t> lines = {});

} // namespace d3dspv::d3dbc
