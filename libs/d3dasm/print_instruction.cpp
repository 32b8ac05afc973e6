#include "d3dasm/print_instruction.h"

#include "base/ids.h"
#include "d3dasm/numbers.h"
#include "d3dasm/print_operand.h"

#include <utility>

namespace d3dspv::d3dasm {
namespace {

using tpf::Opcode;

bool contains(std::string_view kinds, char kind) {
    return kinds.find(kind) != std::string_view::npos;
}

std::string return_types_text(uint32_t types) {
    const auto type = [&](uint32_t component) { return names::return_types[bit_field(types, 4 * component, 4)]; };
    return formatted("({},{},{},{})", type(0), type(1), type(2), type(3));
}

/// FXC prints all the literals of an instruction in one form, even if their types differ.
NumberForm number_form(const tpf::OpcodeInfo& info, char kind) {
    if (contains(info.sources, '*'))
        return NumberForm::untyped;
    if (kind != 'f')
        return NumberForm::integer;
    return info.mnemonic.starts_with("gather4_po") ? NumberForm::bits : NumberForm::real;
}

class InstructionPrinter {
public:
    InstructionPrinter(Listing& listing, const tpf::Instruction& instruction, bool has_ranges)
        : listing_(listing), instruction_(instruction), info_(tpf::info(instruction.opcode)),
          syntax_(syntax_of(instruction.opcode)), operands_(listing, instruction, has_ranges), has_ranges_(has_ranges),
          unused_bits_(instruction.token & control_bits) {}

    void print() {
        listing_.add(Style::mnemonic, mnemonic());
        if (syntax_.is_declaration()) {
            for (const Item& item : syntax_.items)
                print_item(item);
        } else {
            print_operands();
        }
        print_unused();
    }

private:
    uint32_t take_field(const Choice& field) {
        unused_bits_ &= ~field.mask();
        return instruction_.controls(field.first_bit, field.bit_count);
    }

    uint32_t take_literal() { return instruction_.literal(next_literal_++); }

    std::string suffix(const Choice& choice) {
        const uint32_t value = take_field(choice);
        if (value == choice.implied && !choice.names->find(value))
            return {};
        return formatted("_{}", (*choice.names)[value]);
    }

    std::string mnemonic() {
        std::string text(info_.mnemonic);
        for (const Choice& choice : syntax_.suffixes)
            text += suffix(choice);
        if (declares_multisampled(instruction_.opcode, instruction_.token))
            append(text, "({})", take_field(sample_count_field));
        if (!syntax_.is_declaration())
            text += modifiers();
        if (syntax_.result_suffix)
            text += suffix(*syntax_.result_suffix);
        return text;
    }

    std::string modifiers() {
        std::string text;
        if (instruction_.offset_token)
            text += "_aoffimmi";
        if (instruction_.dimension_token || instruction_.return_type_token)
            text += "_indexable";
        if (const uint32_t precise = take_field(precise_field))
            text += precise == 0xf ? " [precise]" : formatted(" [precise({})]", mask_text(precise));
        if (instruction_.offset_token)
            append(text, "({},{},{})", instruction_.texel_offset(0), instruction_.texel_offset(1),
                   instruction_.texel_offset(2));
        if (instruction_.dimension_token) {
            append(text, "({}", names::dimensions[number(instruction_.dimension())]);
            if (instruction_.dimension() == tpf::ResourceDimension::structured_buffer || instruction_.stride() != 0)
                append(text, ", stride={}", instruction_.stride());
            text += ')';
        }
        if (instruction_.return_type_token)
            text += return_types_text(instruction_.return_types());
        return text;
    }

    void print_operands() {
        uint32_t position = 0;
        const auto print_next = [&](const OperandUse& use) {
            listing_.add(position == 0 ? " " : ", ");
            operands_.print(instruction_.operands[position++], use);
        };
        while (position < info_.destinations.size())
            print_next({Role::destination});
        for (const char kind : info_.sources) {
            if (kind != '#')
                print_next({Role::source, number_form(info_, kind), converted_precision(kind)});
        }
        if (instruction_.opcode == Opcode::fcall)
            listing_.add(formatted("[{}]", instruction_.leading_literal));
    }

    /// Arithmetic converts the sources that have its result's type to the result's precision.
    std::optional<uint32_t> converted_precision(char kind) const {
        if (info_.destinations != std::string_view(&kind, 1) || contains(info_.sources, 'x'))
            return std::nullopt;
        return instruction_.operands[0].min_precision();
    }

    void print_item(const Item& item) {
        if (item.only_with_ranges && !has_ranges_)
            return;
        listing_.add(item.text);
        switch (item.kind) {
        case ItemKind::text: break;
        case ItemKind::subject: operands_.print(instruction_.operands[0], {Role::subject}); break;
        case ItemKind::choice: listing_.add(Style::keyword, (*item.choice.names)[take_field(item.choice)]); break;
        case ItemKind::field: listing_.add(Style::number, formatted("{}", take_field(item.choice))); break;
        case ItemKind::global_flags: print_global_flags(); break;
        case ItemKind::integer: listing_.add(Style::number, formatted("{}", take_literal())); break;
        case ItemKind::real: listing_.add(Style::number, float_text(take_literal())); break;
        case ItemKind::system_value: listing_.add(Style::keyword, names::system_values[take_literal()]); break;
        case ItemKind::return_types: listing_.add(Style::keyword, return_types_text(take_literal())); break;
        case ItemKind::function_bodies: print_list(tpf::RegisterType::function_body, take_literal()); break;
        case ItemKind::interface: print_interface(); break;
        }
    }

    void print_global_flags() {
        std::string_view separator = " ";
        for (const Name& flag : names::global_flags.all) {
            if (take_field({nullptr, static_cast<uint8_t>(flag.value), 1})) {
                listing_.add(std::exchange(separator, " | "));
                listing_.add(Style::keyword, flag.text);
            }
        }
    }

    void print_interface() {
        const uint32_t call_sites = take_literal();
        const uint32_t lengths = take_literal();
        listing_.add(formatted("[{}][{}] = ", lengths >> 16, call_sites));
        print_list(tpf::RegisterType::function_table, bit_field(lengths, 0, 16));
    }

    void print_list(tpf::RegisterType type, uint32_t count) {
        listing_.add("{");
        for (uint32_t i = 0; i < count; ++i) {
            listing_.add(i == 0 ? "" : ", ");
            listing_.add(Style::register_name, formatted("{}{}", tpf::register_name(type), take_literal()));
        }
        listing_.add("}");
    }

    void print_unused() {
        std::string text;
        if (unused_bits_ != 0)
            append(text, " {} {}", unused_bits_label, hex_text(unused_bits_));
        if (next_literal_ < instruction_.literal_count())
            append(text, " {}", unused_words_label);
        while (next_literal_ < instruction_.literal_count())
            append(text, " {}", hex_text(take_literal()));
        if (!text.empty())
            listing_.add(Style::comment, "  //" + text);
    }

    Listing& listing_;
    const tpf::Instruction& instruction_;
    const tpf::OpcodeInfo& info_;
    Syntax syntax_;
    OperandPrinter operands_;
    bool has_ranges_;
    uint32_t unused_bits_;
    uint32_t next_literal_ = 0;
};

} // namespace

void print_instruction(Listing& listing, const tpf::Instruction& instruction, bool has_ranges) {
    InstructionPrinter(listing, instruction, has_ranges).print();
}

} // namespace d3dspv::d3dasm
