#pragma once

#include "dxilasm/symbols.h"

namespace d3dspv::dxilasm {

struct Instruction {
    std::string_view mnemonic;
    std::string operands;
    /// The type of the result, or null if there is none.
    const Type* result = nullptr;
    /// The name of the DXIL operation that a call stands for.
    std::string_view operation = {};
    bool is_debug_information = false;
};

/// The position of an instruction in its function.
struct Position {
    /// The value number that the instruction's result would get. Operands count back from it.
    uint64_t next_value;
    /// The names of the function's blocks. This is empty during the first pass, which leaves labels and forward
    /// references blank.
    std::span<const std::string> labels;
};

Instruction read_instruction(const Record& record, Symbols& symbols, const Position& position);

} // namespace d3dspv::dxilasm
