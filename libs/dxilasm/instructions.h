#pragma once

#include "dxilasm/symbols.h"

namespace d3dspv::dxilasm {

struct Instruction {
    std::string_view mnemonic;
    std::string operands;
    /// Null if it gives no value.
    const Type* result = nullptr;
    /// The DXIL operation that a call stands for.
    std::string_view operation = {};
    bool is_debug_information = false;
};

/// Where an instruction stands in its function.
struct Position {
    /// The number that its result would get. Operands count back from this.
    uint64_t next_value;
    /// The names of the function's blocks. While it is empty, later values are not known either, and stay blank.
    std::span<const std::string> labels;
};

Instruction read_instruction(const Record& record, Symbols& symbols, const Position& position);

} // namespace d3dspv::dxilasm
