#pragma once

#include "container/container.h"
#include "tpf/instruction.h"

namespace d3dspv::tpf {

struct TempWrite {
    uint32_t index = 0;
    uint32_t mask = 0;
};

/// Splits a SHDR or SHEX part into instructions. It checks their encoding, not their meaning.
/// A copy reads ahead without disturbing the original.
class Decoder {
public:
    explicit Decoder(const container::Part& part);

    ProgramType program_type() const { return static_cast<ProgramType>(version_ >> 16); }
    uint32_t major_version() const { return bit_field(version_, 4, 4); }
    uint32_t minor_version() const { return bit_field(version_, 0, 4); }
    /// Shader model 5.1 declares resources in ranges of registers, and gives their operands another index.
    bool has_ranges() const { return bit_field(version_, 0, 8) >= 0x51; }

    bool at_end() const { return instruction_end_ == program_end_; }
    /// Returns the opcode of the next instruction, which must exist. The opcode is not checked, so it may be unknown.
    Opcode peek() const { return static_cast<Opcode>(bit_field(load_unaligned<uint32_t>(instruction_end_), 0, 11)); }
    void next(Instruction& instruction);
    /// Decodes the next instruction without its sources and literals, which is faster when looking ahead.
    void next_destinations(Instruction& instruction);
    /// Skips the next instruction if all that it writes is one temporary register, as most do. Returns what it writes,
    /// or an empty mask if it has skipped nothing.
    TempWrite skip_temp_write();
    /// Decodes an operand inside custom data into the first operand of `holder`, and returns the words after it.
    Bytes embedded_operand(Bytes words, Instruction& holder) const;

    /// Returns the offset of the last decoded instruction in the container, in bytes.
    uint32_t offset() const { return static_cast<uint32_t>(instruction_start_ - container_start_); }
    /// Returns the position of the last decoded instruction, for use in messages.
    std::string place() const;

private:
    uint32_t word();
    void read_header(Instruction& instruction);
    void read_extended_tokens(Instruction& instruction);
    void read_next_operand(Instruction& instruction);
    void read_operand(Instruction& instruction, Operand& operand, uint32_t depth);
    Index read_index(Instruction& instruction, uint32_t representation, uint32_t depth);
    void read_immediate(Operand& operand);

    const uint8_t* container_start_;
    const uint8_t* instruction_start_;
    const uint8_t* position_;
    const uint8_t* instruction_end_;
    const uint8_t* program_end_;
    const uint8_t* program_start_;
    std::span<const uint32_t> lines_;
    uint32_t version_;
};

} // namespace d3dspv::tpf
