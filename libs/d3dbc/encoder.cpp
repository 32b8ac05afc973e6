#include "d3dbc/encoder.h"

#include "base/ids.h"
#include "d3dbc/tokens.h"

namespace d3dspv::d3dbc {
namespace {

uint32_t register_token(RegisterType type, uint32_t index) {
    const RegisterInfo& row = info(type);
    const uint32_t bank = index / tokens::constants_per_type;
    const uint32_t code = bank == 0 ? row.code : tokens::second_constant_type + bank - 1;
    return tokens::marker | tokens::type_low.with(code) | tokens::type_high.with(code >> tokens::type_low.count) |
           tokens::register_number.with(row.is_numbered() ? index : row.own_number);
}

uint32_t declaration_token(const Instruction& instruction) {
    return tokens::marker | tokens::texture_type.with(number(instruction.texture_type)) |
           tokens::usage.with(number(instruction.semantic.usage)) |
           tokens::usage_index.with(instruction.semantic.index);
}

} // namespace

void encode(const Instruction& instruction, const Version& version, std::vector<uint32_t>& words) {
    const auto add_operand = [&](const Operand& operand, uint32_t fields) {
        words.push_back(register_token(operand.type, operand.number) | tokens::relative.with(operand.is_relative) |
                        fields);
        if (operand.is_relative && version.major > 1)
            words.push_back(register_token(operand.address, 0) | tokens::swizzle.with(operand.address_swizzle));
    };
    const auto add_source = [&](const Operand& source) {
        add_operand(source, tokens::swizzle.with(source.components) | tokens::modifier.with(number(source.modifier)));
    };

    const uint32_t start = size32(words);
    words.push_back(info(instruction.opcode).code | tokens::comparison.with(number(instruction.comparison)) |
                    tokens::predicated.with(instruction.is_predicated) |
                    tokens::coissued.with(instruction.is_coissued));
    const Operand* source = instruction.sources.data();
    const uint32_t* literal = instruction.literals.data();
    for (const char operand : info(instruction.opcode).operands) {
        switch (operand) {
        case 's': add_source(*source++); break;
        case 'd':
            add_operand(instruction.destination, tokens::mask.with(instruction.destination.components) |
                                                     tokens::result_flags.with(instruction.result_flags) |
                                                     tokens::shift.with(static_cast<uint32_t>(instruction.shift)));
            if (instruction.is_predicated)
                add_source(instruction.predicate);
            break;
        case 'c': break;
        case 'u': words.push_back(declaration_token(instruction)); break;
        default: words.push_back(*literal++);
        }
    }
    if (version.major > 1)
        words[start] |= tokens::length.with(size32(words) - start - 1);
}

} // namespace d3dspv::d3dbc
