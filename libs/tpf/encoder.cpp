#include "tpf/encoder.h"

#include "base/ids.h"
#include "tpf/tokens.h"

namespace d3dspv::tpf {
namespace {

constexpr uint32_t max_instruction_length = 127;

IndexRepresentation representation(const NewIndex& index) {
    if (index.relative.empty())
        return IndexRepresentation::literal32;
    return index.offset == 0 ? IndexRepresentation::relative : IndexRepresentation::literal32_relative;
}

/// Appends an extended token, and sets the top bit of the previous token to say that another follows.
void extend(Words& words, uint32_t token) {
    words.back() |= extended_bit;
    words.push_back(token);
}

void append_extended_tokens(Words& words, const NewInstruction& instruction) {
    if (instruction.texel_offsets) {
        uint32_t token = number(ExtendedOpcode::texel_offsets);
        for (uint32_t axis = 0; axis < 3; ++axis)
            token |= (static_cast<uint32_t>((*instruction.texel_offsets)[axis]) & 0xf) << (9 + 4 * axis);
        extend(words, token);
    }
    if (instruction.dimension)
        extend(words,
               number(ExtendedOpcode::dimension) | number(*instruction.dimension) << 6 | instruction.stride << 11);
    if (instruction.return_types)
        extend(words, number(ExtendedOpcode::return_type) | *instruction.return_types << 6);
}

} // namespace

void append_operand(Words& words, const NewOperand& operand) {
    uint32_t token = number(operand.type) << 12 | size32(operand.indices) << 20;
    if (operand.component_count == 4)
        token |= 2 | number(operand.selection) << 2 | operand.components << 4;
    else
        token |= operand.component_count;
    for (uint32_t i = 0; i < operand.indices.size(); ++i)
        token |= number(representation(operand.indices[i])) << (22 + 3 * i);
    words.push_back(token);

    const uint32_t modifiers = (operand.negated ? 1U << 6 : 0) | (operand.absolute ? 1U << 7 : 0) |
                               operand.min_precision << 14 | (operand.non_uniform ? 1U << 17 : 0);
    if (modifiers != 0)
        extend(words, modifiers | 1);

    for (const NewIndex& index : operand.indices) {
        if (representation(index) != IndexRepresentation::relative)
            words.push_back(index.offset);
        words.insert(words.end(), index.relative.begin(), index.relative.end());
    }
    words.insert(words.end(), operand.immediate.begin(), operand.immediate.end());
}

Encoder::Encoder(ProgramType type, uint32_t major_version, uint32_t minor_version)
    : words_{number(type) << 16 | major_version << 4 | minor_version, 2} {}

void Encoder::add(const NewInstruction& instruction) {
    const size_t start = words_.size();
    words_.push_back(number(instruction.opcode) | instruction.controls);
    append_extended_tokens(words_, instruction);
    const auto length =
        static_cast<uint32_t>(words_.size() - start + instruction.operands.size() + instruction.literals.size());

    if (instruction.opcode == Opcode::customdata)
        words_.push_back(length + 1);
    else if (length <= max_instruction_length)
        words_[start] |= length << 24;
    else if (is_table(instruction.opcode))
        extend(words_, length + 1);
    else
        malformed("the instruction takes {} words, and the format allows {}", length, max_instruction_length);

    words_.insert(words_.end(), instruction.operands.begin(), instruction.operands.end());
    words_.insert(words_.end(), instruction.literals.begin(), instruction.literals.end());
    words_[1] = size32(words_);
}

} // namespace d3dspv::tpf
