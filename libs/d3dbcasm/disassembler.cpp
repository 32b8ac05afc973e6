#include "d3dbcasm/disassembler.h"

#include "base/ids.h"
#include "d3dasm/escapes.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "d3dasm/print_operand.h"
#include "d3dbc/constant_table.h"
#include "d3dbc/encoder.h"
#include "d3dbcasm/syntax.h"

#include <algorithm>
#include <utility>

namespace d3dspv::d3dbcasm {
namespace {

using namespace d3dbc;
using d3dasm::Listing;
using d3dasm::Style;

/// Indentation is limited so that the size of a listing stays proportional to that of its shader.
constexpr uint32_t max_indentation = 32;

std::string swizzle_text(uint8_t swizzle) {
    if (swizzle == identity_swizzle)
        return {};
    std::string text = ".";
    for (unsigned i = 0; i < 4; ++i)
        text += "xyzw"[bit_field(swizzle, 2 * i, 2)];
    return text.find_first_not_of(text[1], 1) == std::string::npos ? text.substr(0, 2) : text;
}

std::string semantic_text(Semantic semantic) {
    std::string text(usage_names[number(semantic.usage)]);
    std::transform(text.begin(), text.end(), text.begin(), d3dasm::lower_case);
    return semantic.index ? formatted("{}{}", text, semantic.index) : text;
}

std::string mnemonic_text(const Instruction& instruction, Profiles profile) {
    // FXC lists breakp as a break with an operand.
    std::string text(info(instruction.opcode == Opcode::breakp ? Opcode::break_ : instruction.opcode).mnemonic);
    if (instruction.comparison != Comparison::never)
        append(text, "_{}", comparisons[number(instruction.comparison)]);
    if (instruction.texture_type != TextureType::unknown)
        append(text, "_{}", texture_types[number(instruction.texture_type)]);
    if (instruction.opcode == Opcode::dcl && takes_semantic(instruction.destination.type, profile))
        append(text, "_{}", semantic_text(instruction.semantic));
    if (instruction.shift)
        append(text, "_{}", shifts[static_cast<uint8_t>(instruction.shift)]);
    for (const d3dasm::Name& flag : result_flags.all) {
        if (instruction.result_flags & flag.value)
            append(text, "_{}", flag.text);
    }
    return text;
}

std::string literal_text(char kind, uint32_t bits) {
    if (kind == 'b' && bits <= 1)
        return bits ? "true" : "false";
    return kind == 'f' ? d3dasm::float_text(bits) : d3dasm::integer_text(bits);
}

void print_register(Listing& listing, const Operand& operand) {
    const auto [prefix, suffix] = modifiers[number(operand.modifier)];
    listing.add(prefix);
    listing.add(Style::register_name, operand.name());
    listing.add(suffix);
    if (operand.is_relative) {
        listing.add("[");
        listing.add(Style::register_name, Operand{operand.address}.name());
        listing.add(swizzle_text(operand.address_swizzle) + "]");
    }
}

void print_source(Listing& listing, const Operand& source) {
    print_register(listing, source);
    listing.add(swizzle_text(source.components));
}

void print_instruction(Listing& listing, const Instruction& instruction, Profiles profile) {
    if (instruction.is_predicated) {
        listing.add("(");
        print_source(listing, instruction.predicate);
        listing.add(") ");
    }
    listing.add(instruction.is_coissued ? "+ " : "");
    listing.add(Style::mnemonic, mnemonic_text(instruction, profile));

    const Operand* source = instruction.sources.data();
    const uint32_t* literal = instruction.literals.data();
    std::string_view separator = " ";
    for (const char operand : info(instruction.opcode).operands) {
        if (operand == 'c' || operand == 'u')
            continue;
        listing.add(std::exchange(separator, ", "));
        if (operand == 's') {
            print_source(listing, *source++);
        } else if (operand == 'd') {
            print_register(listing, instruction.destination);
            if (instruction.destination.components != all_components)
                listing.add(formatted(".{}", d3dasm::mask_text(instruction.destination.components)));
        } else {
            listing.add(Style::number, literal_text(operand, *literal++));
        }
    }
}

void print_unused_bits(Listing& listing, const Instruction& instruction, const Version& version, Bytes bytes) {
    std::vector<uint32_t> words;
    encode(instruction, version, words);
    for (size_t i = 0; i < words.size(); ++i)
        words[i] ^= load_unaligned<uint32_t>(&bytes[4 * (instruction.position + i)]);
    while (!words.empty() && words.back() == 0)
        words.pop_back();
    std::string text;
    for (const uint32_t bits : words)
        append(text, "{}{}", text.empty() ? unused_bits_mark : ", ", d3dasm::hex_text(bits));
    if (!text.empty()) {
        listing.add(" ");
        listing.add(Style::comment, text);
    }
}

void print_constant_names(Listing& listing, Bytes bytes, const Program& program) {
    std::string warnings;
    const std::vector<NamedConstant> constants = read_constant_table(bytes, program, warnings);
    if (!warnings.empty())
        listing.comment(warnings.substr(0, warnings.find('\n')));
    if (constants.empty())
        return;
    listing.comment("Registers:");
    listing.comment();
    listing.comment(formatted("  {:32} {:5} {}", "Name", "Reg", "Size"));
    for (const NamedConstant& constant : constants) {
        const Operand first{register_type_of(constant.set), 0, static_cast<uint16_t>(constant.first_register)};
        listing.comment(
            formatted("  {:32} {:5} {:4}", d3dasm::escaped_name(constant.name), first.name(), constant.register_count));
    }
    listing.end_paragraph();
}

} // namespace

std::string disassemble(Bytes bytes, d3dasm::Colour colour, d3dasm::Offsets offsets) {
    const Program program = decode(bytes);
    Listing listing(colour, offsets);
    print_constant_names(listing, bytes, program);
    listing.add(Style::mnemonic, program.version.name());
    listing.add("\n");
    uint32_t depth = 0;
    for (const Instruction& instruction : program.instructions) {
        const bool is_else = instruction.opcode == Opcode::else_;
        if (depth != 0 && (is_else || closes_construct(instruction.opcode)))
            --depth;
        listing.add_offset(4 * instruction.position);
        listing.add(std::string(size_t{2} * std::min(depth, max_indentation), ' '));
        print_instruction(listing, instruction, program.version.profile());
        print_unused_bits(listing, instruction, program.version, bytes);
        listing.add("\n");
        if (is_else || opens_construct(instruction.opcode))
            ++depth;
    }
    return listing.take();
}

} // namespace d3dspv::d3dbcasm
