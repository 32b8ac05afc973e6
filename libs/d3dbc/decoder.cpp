#include "d3dbc/decoder.h"

#include "base/ids.h"
#include "d3dbc/tokens.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

/// An estimate for reserving memory. Few instructions are shorter than this.
constexpr uint32_t words_per_instruction = 3;
constexpr int32_t largest_shift = 3;

/// Builds an index that gives, for each code in a token, the first row of a table with that code or a higher one.
template <size_t count, typename Table>
constexpr std::array<uint8_t, count> first_rows(const Table& table) {
    std::array<uint8_t, count> rows{};
    for (size_t code = 0, row = 0; code < count; ++code) {
        while (row < table.size() && tokens::opcode.of(table[row].code) < code)
            ++row;
        rows[code] = static_cast<uint8_t>(row);
    }
    return rows;
}

template <typename Table>
constexpr bool is_in_order(const Table& table) {
    return std::is_sorted(table.begin(), table.end(), [](const auto& row, const auto& other) {
        return tokens::opcode.of(row.code) < tokens::opcode.of(other.code);
    });
}

static_assert(is_in_order(opcode_table) && is_in_order(register_table), "first_rows() would miss a row out of order");

constexpr auto first_opcode_rows = first_rows<128>(opcode_table);
constexpr auto first_register_rows = first_rows<32>(register_table);

class Decoder {
public:
    Decoder(Bytes bytes, Program& program)
        : bytes_(bytes.data()), word_count_(size32(bytes) / 4), program_(program), profile_(program.version.profile()) {
    }

    void run() {
        try {
            while (read_statement()) {
            }
        } catch (Error& error) {
            error.add_place(program_.place(start_));
            throw;
        }
        program_.size = 4 * position_;
    }

private:
    uint32_t word() {
        if (position_ == word_count_)
            malformed("the shader is cut off before its end token");
        return load_unaligned<uint32_t>(bytes_ + size_t{4} * position_++);
    }

    /// Reads an instruction or a comment. Returns false at the end token.
    bool read_statement() {
        start_ = position_;
        const uint32_t token = word();
        if (token == tokens::end)
            return false;
        if (tokens::opcode.of(token) == tokens::comment)
            read_comment(tokens::comment_length.of(token));
        else
            read_instruction(token);
        return true;
    }

    void read_comment(uint32_t length) {
        if (length > word_count_ - position_)
            malformed("the shader is cut off inside a comment of {} words", length);
        const std::string_view text = as_text({bytes_ + size_t{4} * position_, size_t{4} * length});
        if (program_.table_size == 0 && text.starts_with("CTAB")) {
            program_.table_offset = 4 * (position_ + 1);
            program_.table_size = 4 * (length - 1);
        }
        position_ += length;
    }

    Opcode find_opcode(uint32_t token) const {
        const uint32_t code = tokens::opcode.of(token);
        const size_t first = first_opcode_rows[std::min(code, size32(first_opcode_rows) - 1)];
        size_t row = first;
        for (; row < opcode_table.size() && tokens::opcode.of(opcode_table[row].code) == code; ++row) {
            if ((opcode_table[row].profiles & profile_) && (token & opcode_table[row].code) == opcode_table[row].code)
                return static_cast<Opcode>(row);
        }
        if (row == first)
            malformed("opcode {} is unknown", code);
        malformed("{} has no instruction {}", program_.version.name(), opcode_table[row - 1].mnemonic);
    }

    void read_instruction(uint32_t token) {
        if (program_.instructions.empty())
            program_.instructions.reserve(
                std::min<size_t>((word_count_ - start_) / words_per_instruction + 1, instruction_limit.most));
        instruction_limit.check(program_.instructions.size() + 1);
        Instruction& instruction = program_.instructions.emplace_back();
        instruction.opcode = find_opcode(token);
        instruction.position = start_;
        instruction.is_coissued = program_.version.is_pixel && is_model_1() && tokens::coissued.of(token);

        uint32_t declaration = 0;
        Operand* source = instruction.sources.data();
        uint32_t* literal = instruction.literals.data();
        for (const char operand : info(instruction.opcode).operands) {
            switch (operand) {
            case 's': read_source(*source++); break;
            case 'd': read_destination(instruction, !is_model_1() && tokens::predicated.of(token)); break;
            case 'c': instruction.comparison = comparison_of(token); break;
            case 'u': declaration = word(); break;
            default: *literal++ = word();
            }
        }
        if (instruction.opcode == Opcode::dcl)
            decode_declaration(instruction, declaration);
        if (const uint32_t length = position_ - start_ - 1; !is_model_1() && tokens::length.of(token) != length)
            malformed("{} has a length of {} words, but its operands take {}", info(instruction.opcode).mnemonic,
                      tokens::length.of(token), length);
    }

    static Comparison comparison_of(uint32_t token) {
        const auto comparison = static_cast<Comparison>(tokens::comparison.of(token));
        if (comparison == Comparison::never || comparison == Comparison::always)
            malformed("comparison {} is unknown", number(comparison));
        return comparison;
    }

    void decode_declaration(Instruction& instruction, uint32_t token) const {
        if (instruction.destination.type == RegisterType::sampler) {
            if (tokens::texture_type.of(token) > number(TextureType::volume))
                malformed("texture type {} is unknown", tokens::texture_type.of(token));
            instruction.texture_type = static_cast<TextureType>(tokens::texture_type.of(token));
        } else if (takes_semantic(instruction.destination.type, profile_)) {
            if (tokens::usage.of(token) >= usage_names.size())
                malformed("usage {} is unknown", tokens::usage.of(token));
            instruction.semantic = {static_cast<Usage>(tokens::usage.of(token)),
                                    static_cast<uint8_t>(tokens::usage_index.of(token))};
        }
    }

    void read_destination(Instruction& instruction, bool is_predicated) {
        const uint32_t token = word();
        read_operand(instruction.destination, token, tokens::mask);
        instruction.result_flags = static_cast<uint8_t>(tokens::result_flags.of(token));
        instruction.shift = static_cast<int8_t>(sign_extend(tokens::shift.of(token), tokens::shift.count));
        if (instruction.destination.components == 0)
            malformed("the destination has no components");
        if (instruction.shift > largest_shift || instruction.shift < -largest_shift)
            malformed("a result cannot be shifted by {}", int{instruction.shift});
        if (is_predicated) {
            instruction.is_predicated = true;
            read_source(instruction.predicate);
        }
    }

    void read_source(Operand& source) {
        const uint32_t token = word();
        read_operand(source, token, tokens::swizzle);
        source.modifier = static_cast<Modifier>(tokens::modifier.of(token));
        if (source.modifier > Modifier::logical_not)
            malformed("source modifier {} is unknown", number(source.modifier));
    }

    /// Reads a register and its relative address. Shader model 1 has no token for the address, which is always a0.x.
    void read_operand(Operand& operand, uint32_t token, tokens::Field components) {
        const Operand named = register_of(token);
        operand.type = named.type;
        operand.number = named.number;
        operand.components = static_cast<uint8_t>(components.of(token));
        operand.is_relative = tokens::relative.of(token);
        if (operand.is_relative && !is_model_1()) {
            const uint32_t address = word();
            operand.address = register_of(address).type;
            operand.address_swizzle = static_cast<uint8_t>(tokens::swizzle.of(address));
            if (operand.address != RegisterType::address && operand.address != RegisterType::loop_counter)
                malformed("{} cannot be an address", register_of(address).name());
        } else if (operand.is_relative && program_.version.is_pixel) {
            malformed("{} has no relative addresses", program_.version.name());
        }
    }

    Operand register_of(uint32_t token) const {
        const uint32_t code = tokens::type_high.of(token) << tokens::type_low.count | tokens::type_low.of(token);
        const uint32_t index = tokens::register_number.of(token);
        // Nearly all operands are r#, v# or c#. Every profile has those, and their codes are their rows.
        if (code <= number(RegisterType::float_constant) && index < register_table[code].count)
            return {.type = static_cast<RegisterType>(code), .number = static_cast<uint16_t>(index)};
        return find_register(code, index);
    }

    [[gnu::noinline]] Operand find_register(uint32_t code, uint32_t index) const {
        const RegisterInfo& constants = info(RegisterType::float_constant);
        if (const uint32_t bank = code - tokens::second_constant_type + 1;
            bank != 0 && bank < constants.count / tokens::constants_per_type) {
            code = constants.code;
            index += bank * tokens::constants_per_type;
        }
        for (size_t row = first_register_rows[code]; row < register_table.size() && register_table[row].code == code;
             ++row) {
            const RegisterInfo& candidate = register_table[row];
            const uint32_t offset = index - (candidate.is_numbered() ? 0U : candidate.own_number);
            if ((candidate.profiles & profile_) && offset < candidate.count)
                return {.type = static_cast<RegisterType>(row), .number = static_cast<uint16_t>(offset)};
        }
        malformed("{} has no register {} of type {}", program_.version.name(), index, code);
    }

    bool is_model_1() const { return profile_ & profiles::model_1; }

    const uint8_t* bytes_;
    uint32_t word_count_;
    Program& program_;
    Profiles profile_;
    uint32_t start_ = 1;
    uint32_t position_ = 1;
};

} // namespace

std::string Program::place(uint32_t word_index) const {
    if (lines.empty())
        return formatted("byte {}", 4 * word_index);
    return formatted("line {}", lines[std::min(word_index, size32(lines) - 1)]);
}

std::string Program::place(const Instruction& instruction) const {
    return formatted("{} ({})", place(instruction.position), info(instruction.opcode).mnemonic);
}

bool has_version_token(Bytes bytes) {
    if (bytes.size() < 4)
        return false;
    const auto token = load_unaligned<uint32_t>(bytes.data());
    const Version version = Version::of_token(token);
    return version.token() == token && version.major >= 1 && version.major <= 3;
}

Program decode(Bytes bytes, std::vector<uint32_t> lines) {
    if (!has_version_token(bytes))
        malformed("byte 0: this is not bytecode of shader models 1 to 3");
    limits::input_size.check(bytes.size());
    Program program{.version = Version::of_token(load_unaligned<uint32_t>(bytes.data())), .lines = std::move(lines)};
    if (!program.version.profile())
        malformed("byte 0: there is no profile {}", program.version.name());
    Decoder(bytes, program).run();
    return program;
}

} // namespace d3dspv::d3dbc
