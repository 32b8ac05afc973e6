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
    /// The size in bytes, including the end token.
    uint32_t size = 0;
    /// For a program that was assembled from text, the source line of each word. Messages then give lines instead of
    /// byte offsets.
    std::vector<uint32_t> lines;
    /// The offset and size of the contents of the first CTAB comment, in bytes. The size is zero if there is none.
    uint32_t table_offset = 0;
    uint32_t table_size = 0;

    /// These return the position of a word or an instruction, for use in messages.
    std::string place(uint32_t word_index) const;
    std::string place(const Instruction& instruction) const;
};

/// Whether the bytes start with the version token of a vertex or pixel shader.
bool has_version_token(Bytes bytes);

/// Decodes a shader. It checks the encoding, and that the profile has each instruction and register, but not their
/// meaning.
Program decode(Bytes bytes, std::vector<uint32_t> lines = {});

} // namespace d3dspv::d3dbc
