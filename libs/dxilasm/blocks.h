// Bitcode as a tree of blocks. The disassembler, unlike the translator, needs all of it and must look ahead.
#pragma once

#include "bitcode/stream.h"
#include "container/container.h"
#include "dxil/llvm_codes.h"

namespace d3dspv::dxilasm {

struct Record {
    uint32_t code;
    std::vector<uint64_t> operands;
    /// The offset in the container of the byte in which the record starts.
    uint32_t offset = 0;

    size_t size() const { return operands.size(); }
    uint64_t operator[](size_t index) const { return bitcode::Record{code, operands}[index]; }
    /// Returns the operands from `first` on as characters, escaped for printing.
    std::string text(size_t first = 0) const;
};

struct Block {
    dxil::BlockCode code;
    std::vector<Record> records;
    std::vector<Block> blocks;

    /// Calls `visit(record)` for the records of each inner block of this kind.
    template <typename Visit>
    void for_each_in(dxil::BlockCode kind, Visit visit) const {
        for (const Block& block : blocks) {
            if (block.code != kind)
                continue;
            for (const Record& record : block.records)
                visit(record);
        }
    }
};

/// Whether a record of a function is an instruction.
bool is_instruction(const Record& record);

/// Reads the bitcode of a DXIL or ILDB part.
Block read_module(const container::Part& part);

} // namespace d3dspv::dxilasm
