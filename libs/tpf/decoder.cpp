#include "tpf/decoder.h"

#include "tpf/tokens.h"

#include <algorithm>

namespace d3dspv::tpf {
namespace {

struct ComponentSelection {
    uint8_t mask;
    uint8_t swizzle;
};

/// The mask and swizzle of a four-component operand, indexed by bits 2 to 11 of its token. The low two of those bits
/// are the selection mode, and the rest are the selected components.
constexpr std::array<ComponentSelection, 1024> components_by_selection = [] {
    std::array<ComponentSelection, 1024> table{};
    for (uint32_t bits = 0; bits < table.size(); ++bits) {
        const auto field = static_cast<uint8_t>(bits >> 2);
        switch (static_cast<Selection>(bits & 3)) {
        case Selection::mask: table[bits] = {static_cast<uint8_t>(field & 0xf), identity_swizzle}; break;
        case Selection::swizzle: table[bits] = {0xf, field}; break;
        case Selection::one: table[bits] = {0xf, static_cast<uint8_t>((field & 3) * 0b01'01'01'01)}; break;
        }
    }
    return table;
}();

void decode_selection(Operand& operand) {
    const bool has_four = operand.component_count() == 4;
    if (has_four && operand.selection() > Selection::one)
        malformed("an operand has an unknown component selection mode");
    const ComponentSelection components =
        has_four ? components_by_selection[bit_field(operand.token, 2, 10)] : ComponentSelection{1, 0};
    operand.mask = components.mask;
    operand.swizzle = components.swizzle;
}

} // namespace

Decoder::Decoder(const container::Part& part) : program_start_(part.data.data()), lines_(part.lines) {
    const ByteReader reader(part.data, "the shader's code");
    version_ = reader.word(0);
    const uint32_t length = reader.word(4);
    if (length < 2)
        malformed("byte {}: a code length of {} words is less than its header", part.offset + 4, length);
    const Bytes program = reader.slice(0, uint64_t{length} * 4);
    container_start_ = program.data() - part.offset;
    instruction_start_ = position_ = instruction_end_ = program.data() + 8;
    program_end_ = program.data() + program.size();
}

std::string Decoder::place() const {
    const auto word_index = static_cast<size_t>(instruction_start_ - program_start_) / 4;
    std::string text = lines_.empty() ? formatted("byte {}", instruction_start_ - container_start_)
                                      : formatted("line {}", lines_[std::min(word_index, lines_.size() - 1)]);
    if (instruction_start_ != program_end_) {
        const uint32_t opcode = bit_field(load_unaligned<uint32_t>(instruction_start_), 0, 11);
        if (opcode < opcode_count && !opcode_table[opcode].mnemonic.empty())
            append(text, " ({})", opcode_table[opcode].mnemonic);
    }
    return text;
}

inline uint32_t Decoder::word() {
    if (position_ == instruction_end_) [[unlikely]]
        malformed("the instruction ends before its operands do");
    position_ += 4;
    return load_unaligned<uint32_t>(position_ - 4);
}

[[gnu::always_inline]] inline void Decoder::read_header(Instruction& instruction) {
    instruction_start_ = position_ = instruction_end_;
    instruction_end_ = program_end_;
    instruction.token = word();
    const uint32_t opcode = bit_field(instruction.token, 0, 11);
    if (opcode >= opcode_count || opcode_table[opcode].mnemonic.empty())
        malformed("opcode {} is unknown", opcode);
    instruction.opcode = static_cast<Opcode>(opcode);
    instruction.offset_token = instruction.dimension_token = instruction.return_type_token = 0;
    instruction.operand_count = instruction.relative_count = 0;

    // Custom data, and a table that is too long for the length field, give their length in the next word.
    const bool is_custom_data = instruction.opcode == Opcode::customdata;
    uint32_t length = instruction.controls(24, 7);
    if (is_custom_data || (is_table(instruction.opcode) && (length == 0 || (instruction.token & extended_bit))))
        length = word();
    const uint64_t size = uint64_t{length} * 4;
    if (size < static_cast<size_t>(position_ - instruction_start_) ||
        size > static_cast<size_t>(program_end_ - instruction_start_))
        malformed("an instruction length of {} words does not fit the code", length);
    instruction_end_ = instruction_start_ + size;

    if ((instruction.token & extended_bit) && !is_custom_data && !is_table(instruction.opcode))
        read_extended_tokens(instruction);
}

[[gnu::noinline]] void Decoder::read_extended_tokens(Instruction& instruction) {
    for (uint32_t token = extended_bit; token & extended_bit;) {
        token = word();
        switch (ExtendedOpcode{bit_field(token, 0, 6)}) {
        case ExtendedOpcode::empty: break;
        case ExtendedOpcode::texel_offsets: instruction.offset_token = token; break;
        case ExtendedOpcode::dimension: instruction.dimension_token = token; break;
        case ExtendedOpcode::return_type: instruction.return_type_token = token; break;
        default: malformed("extended opcode {} is unknown", bit_field(token, 0, 6));
        }
    }
}

void Decoder::next_destinations(Instruction& instruction) {
    read_header(instruction);
    while (instruction.operand_count < info(instruction.opcode).destinations.size())
        read_next_operand(instruction);
}

TempWrite Decoder::skip_temp_write() {
    // The token of r#.mask has four components in the mode `mask`, the type `temp` and one literal index.
    constexpr uint32_t masked_temp = 1 << 20 | 2;
    constexpr uint32_t mask_bits = 0xf0;
    constexpr ptrdiff_t least_size = 12;
    const uint8_t* const start = instruction_end_;
    if (program_end_ - start < least_size)
        return {};
    const auto token = load_unaligned<uint32_t>(start);
    const auto destination = load_unaligned<uint32_t>(start + 4);
    const uint32_t opcode = bit_field(token, 0, 11);
    const ptrdiff_t size = ptrdiff_t{4} * static_cast<ptrdiff_t>(bit_field(token, 24, 7));
    if ((token & extended_bit) || (destination & ~mask_bits) != masked_temp || !(destination & mask_bits) ||
        opcode >= opcode_count || opcode_table[opcode].destinations.size() != 1 || size < least_size ||
        size > program_end_ - start)
        return {};
    instruction_start_ = start;
    position_ = instruction_end_ = start + size;
    return {load_unaligned<uint32_t>(start + 8), bit_field(destination, 4, 4)};
}

void Decoder::next(Instruction& instruction) {
    next_destinations(instruction);
    for (const char kind : info(instruction.opcode).sources) {
        if (kind == '#')
            instruction.leading_literal = word();
        else
            read_next_operand(instruction);
    }
    instruction.literals = {position_, instruction_end_};
}

Bytes Decoder::embedded_operand(Bytes words, Instruction& holder) const {
    Decoder reader = *this;
    reader.position_ = words.data();
    reader.instruction_end_ = words.data() + words.size() / 4 * 4;
    holder.relative_count = 0;
    reader.read_operand(holder, holder.operands[0], 0);
    return {reader.position_, reader.instruction_end_};
}

/// Reads an operand, with a fast path for the usual form: a token and one literal index, as in r0.xyzw.
[[gnu::always_inline]] inline void Decoder::read_next_operand(Instruction& instruction) {
    constexpr uint32_t shape_bits = 0xffffffff << 20 | 0xfc << 12;
    constexpr uint32_t temp_input_or_output = 1 << 20;
    Operand& operand = instruction.operands[instruction.operand_count++];
    const uint8_t* const position = position_;
    if (instruction_end_ - position < 8 || (load_unaligned<uint32_t>(position) & shape_bits) != temp_input_or_output) {
        read_operand(instruction, operand, 0);
        return;
    }
    position_ = position + 8;
    operand.token = load_unaligned<uint32_t>(position);
    operand.modifier_token = 0;
    decode_selection(operand);
    operand.indices = {
        {{load_unaligned<uint32_t>(position + 4), Index::absolute}, {0, Index::absolute}, {0, Index::absolute}}};
}

[[gnu::noinline]] void Decoder::read_operand(Instruction& instruction, Operand& operand, uint32_t depth) {
    operand.token = word();
    operand.modifier_token = 0;
    for (uint32_t token = operand.token; token & extended_bit;) {
        token = word();
        if (bit_field(token, 0, 6) == 1)
            operand.modifier_token = token;
    }
    if (static_cast<uint32_t>(operand.type()) >= register_type_count)
        malformed("register type {} is unknown", static_cast<uint32_t>(operand.type()));
    decode_selection(operand);

    operand.indices.fill({0, Index::absolute});
    for (uint32_t i = 0; i < operand.index_count(); ++i) {
        const uint32_t representation = bit_field(operand.token, 22 + 3 * i, 3);
        if (IndexRepresentation{representation} == IndexRepresentation::literal32)
            operand.indices[i].offset = word();
        else
            operand.indices[i] = read_index(instruction, representation, depth);
    }
    if (operand.type() == RegisterType::immediate32 || operand.type() == RegisterType::immediate64)
        read_immediate(operand);
}

Index Decoder::read_index(Instruction& instruction, uint32_t representation, uint32_t depth) {
    Index index{0, Index::absolute};
    switch (IndexRepresentation{representation}) {
    case IndexRepresentation::relative: break;
    case IndexRepresentation::literal32_relative: index.offset = word(); break;
    case IndexRepresentation::literal64:
    case IndexRepresentation::literal64_relative: unsupported("a 64-bit register index");
    default: malformed("index representation {} is unknown", representation);
    }
    if (depth == max_index_depth || instruction.relative_count == instruction.relatives.size())
        malformed("the instruction has too many relative indices");
    index.relative = instruction.relative_count++;
    read_operand(instruction, instruction.relatives[index.relative], depth + 1);
    return index;
}

void Decoder::read_immediate(Operand& operand) {
    if (operand.component_count() == 4) {
        for (uint32_t& component : operand.immediate)
            component = word();
        operand.mask = 0xf;
    } else {
        const uint32_t low = word();
        const uint32_t high = operand.type() == RegisterType::immediate64 ? word() : low;
        operand.immediate = {low, high, low, high};
        operand.swizzle = identity_swizzle;
    }
}

} // namespace d3dspv::tpf
