#include "d3dbcasm/parse_instruction.h"

#include "base/ids.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "d3dbcasm/parse_operand.h"
#include "d3dbcasm/syntax.h"

#include <utility>

namespace d3dspv::d3dbcasm {
namespace {

using namespace d3dbc;
using d3dasm::Scanner;

void read_opcode(Scanner& scanner, const Version& version, Instruction& instruction) {
    const Scanner start = scanner;
    const std::string_view mnemonic =
        scanner.span([](char letter) { return d3dasm::is_letter(letter) || d3dasm::is_digit(letter); });
    const std::optional<uint32_t> comparison = scanner.accept_name(comparisons, "_");
    bool needs_comparison = false;
    for (size_t index = 0; index < opcode_table.size(); ++index) {
        const OpcodeInfo& row = opcode_table[index];
        if (!(row.profiles & version.profile()) || !d3dasm::equal_ignoring_case(row.mnemonic, mnemonic))
            continue;
        if (row.has('c') == comparison.has_value()) {
            instruction.opcode = static_cast<Opcode>(index);
            instruction.comparison = static_cast<Comparison>(comparison.value_or(0));
            return;
        }
        needs_comparison = row.has('c');
    }
    if (needs_comparison)
        scanner.expected("a comparison, such as _lt");
    start.expected(formatted("an instruction of {}", version.name()));
}

bool accept_semantic(Scanner& scanner, Semantic& semantic) {
    Scanner after = scanner;
    if (!after.accept("_"))
        return false;
    const std::string_view name = after.span(d3dasm::is_letter);
    for (size_t usage = 0; usage < usage_names.size(); ++usage) {
        if (!d3dasm::equal_ignoring_case(usage_names[usage], name))
            continue;
        scanner = after;
        const std::string_view digits = scanner.span(d3dasm::is_digit);
        const std::optional<uint32_t> index = digits.empty() ? 0 : d3dasm::read_integer(digits);
        if (!index || *index >= Semantic::index_count)
            after.expected(formatted("an index from 0 to {}", Semantic::index_count - 1));
        semantic = {static_cast<Usage>(usage), static_cast<uint8_t>(*index)};
        return true;
    }
    return false;
}

void read_result_modifiers(Scanner& scanner, Instruction& instruction) {
    while (scanner.peek() == '_') {
        if (const auto shift = instruction.shift ? std::nullopt : scanner.accept_name(shifts, "_"))
            instruction.shift = static_cast<int8_t>(*shift);
        else
            instruction.result_flags |= static_cast<uint8_t>(scanner.name(result_flags, "_"));
    }
}

uint32_t read_literal(Scanner& scanner, char kind) {
    if (kind == 'f')
        return scanner.number(d3dasm::read_float, "a number");
    if (kind == 'b' && scanner.accept_word("true"))
        return 1;
    if (kind == 'b' && scanner.accept_word("false"))
        return 0;
    return scanner.number(d3dasm::read_integer, kind == 'b' ? "true or false" : "an integer");
}

void read_operands(Scanner& scanner, const Version& version, Instruction& instruction) {
    Operand* source = instruction.sources.data();
    uint32_t* literal = instruction.literals.data();
    bool is_first = true;
    for (const char operand : info(instruction.opcode).operands) {
        if (operand == 'c' || operand == 'u')
            continue;
        if (!std::exchange(is_first, false))
            scanner.expect(",");
        if (operand == 's')
            *source++ = parse_source(scanner, version);
        else if (operand == 'd')
            instruction.destination = parse_destination(scanner, version);
        else
            *literal++ = read_literal(scanner, operand);
    }
}

void read_declaration(Scanner& scanner, const Version& version, Instruction& instruction) {
    const Scanner suffix = scanner;
    const bool has_semantic = accept_semantic(scanner, instruction.semantic);
    if (!has_semantic)
        instruction.texture_type = static_cast<TextureType>(scanner.accept_name(texture_types, "_").value_or(0));
    read_result_modifiers(scanner, instruction);
    read_operands(scanner, version, instruction);

    const Operand& declared = instruction.destination;
    const bool needs_semantic = takes_semantic(declared.type, version.profile());
    if (needs_semantic && !has_semantic)
        suffix.expected(formatted("a usage for {}, such as _texcoord1", declared.name()));
    if (has_semantic != needs_semantic ||
        (instruction.texture_type != TextureType::unknown && declared.type != RegisterType::sampler))
        suffix.expected(formatted("no such suffix for {} in {}", declared.name(), version.name()));
}

} // namespace

Instruction parse_instruction(Scanner& scanner, const Version& version) {
    Instruction instruction;
    if (version.major > 1 && scanner.accept("(")) {
        instruction.is_predicated = true;
        instruction.predicate = parse_source(scanner, version);
        scanner.expect(")");
    }
    instruction.is_coissued = version.major == 1 && version.is_pixel && scanner.accept("+");

    const Scanner mnemonic = scanner;
    read_opcode(scanner, version, instruction);
    if (instruction.opcode == Opcode::break_ && (d3dasm::is_letter(scanner.peek()) || scanner.peek() == '!'))
        instruction.opcode = Opcode::breakp;
    const bool has_destination = info(instruction.opcode).has('d');
    if (instruction.is_predicated && !has_destination)
        mnemonic.expected("an instruction with a destination after a predicate");
    if (instruction.opcode == Opcode::dcl) {
        read_declaration(scanner, version, instruction);
        return instruction;
    }
    if (has_destination)
        read_result_modifiers(scanner, instruction);
    read_operands(scanner, version, instruction);
    return instruction;
}

} // namespace d3dspv::d3dbcasm
