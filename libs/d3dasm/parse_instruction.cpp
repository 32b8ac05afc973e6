#include "d3dasm/parse_instruction.h"

#include "base/ids.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "d3dasm/parse_operand.h"

namespace d3dspv::d3dasm {
namespace {

using tpf::Opcode;

constexpr uint32_t max_stride = 0xfff;
constexpr uint32_t max_interface_length = 0xffff;

/// Reads the longest mnemonic that the word starts with, up to an underscore. The rest of the word is its suffixes.
Opcode parse_mnemonic(Scanner& scanner) {
    constexpr size_t longer_than_any = 64;
    std::string_view word = Scanner(scanner).span(is_word_character).substr(0, longer_than_any);
    while (!word.empty()) {
        for (uint32_t i = 0; i < tpf::opcode_count; ++i) {
            if (equal_ignoring_case(word, tpf::opcode_table[i].mnemonic) && scanner.accept(word))
                return static_cast<Opcode>(i);
        }
        const size_t underscore = word.rfind('_');
        word = word.substr(0, underscore == std::string_view::npos ? 0 : underscore);
    }
    scanner.expected("an instruction");
}

class InstructionParser {
public:
    InstructionParser(Scanner& scanner, Opcode opcode, bool has_ranges)
        : scanner_(scanner), info_(tpf::info(opcode)), syntax_(syntax_of(opcode)), operands_(scanner, has_ranges),
          has_ranges_(has_ranges), result_{opcode} {}

    tpf::NewInstruction parse() {
        read_suffixes();
        if (syntax_.is_declaration()) {
            for (const Item& item : syntax_.items)
                read_item(item);
        } else {
            read_operands();
        }
        read_unused();
        return std::move(result_);
    }

private:
    void set_field(const Choice& field, uint32_t value) {
        result_.controls |= value << field.first_bit;
        written_fields_ |= field.mask();
    }

    bool is_written(const Choice& field) const { return (written_fields_ & field.mask()) != 0; }

    void read_field(const Choice& field) { set_field(field, scanner_.integer(field.mask() >> field.first_bit)); }

    bool accept_choice(const Choice& choice, std::string_view prefix) {
        const std::optional<uint32_t> value =
            is_written(choice) ? std::nullopt : scanner_.accept_name(*choice.names, prefix);
        if (value)
            set_field(choice, *value);
        return value.has_value();
    }

    void read_choice(const Choice& choice, std::string_view prefix) {
        if (!is_written(choice) && !accept_choice(choice, prefix))
            set_field(choice, choice.implied ? *choice.implied : scanner_.name(*choice.names, prefix));
    }

    bool accept_suffix() {
        for (const Choice& choice : syntax_.suffixes) {
            if (accept_choice(choice, "_"))
                return true;
        }
        if (syntax_.is_declaration())
            return false;
        if (scanner_.accept_word("_aoffimmi"))
            return has_offsets_ = true;
        if (scanner_.accept_word("_indexable"))
            return is_indexable_ = true;
        return syntax_.result_suffix && accept_choice(*syntax_.result_suffix, "_");
    }

    void read_suffixes() {
        while (accept_suffix()) {
        }
        for (const Choice& choice : syntax_.suffixes)
            read_choice(choice, "_");
        if (declares_multisampled(result_.opcode, result_.controls) &&
            !Scanner(scanner_).accept_name(names::return_types, "(")) {
            scanner_.expect("(");
            read_field(sample_count_field);
            scanner_.expect(")");
        }
        if (!syntax_.is_declaration())
            read_modifiers();
        if (syntax_.result_suffix)
            read_choice(*syntax_.result_suffix, "_");
        if (scanner_.peek() == '_')
            scanner_.expected(formatted("a suffix that {} can have", info_.mnemonic));
    }

    void read_modifiers() {
        if (scanner_.accept("["))
            read_precise();
        if (has_offsets_)
            read_texel_offsets();
        if (is_indexable_)
            read_resource_type();
    }

    void read_precise() {
        scanner_.expect("precise");
        const bool has_mask = scanner_.accept("(");
        set_field(precise_field, has_mask ? parse_mask(scanner_) : 0xf);
        scanner_.expect(has_mask ? ")]" : "]");
    }

    void read_texel_offsets() {
        std::array<int32_t, 3> offsets{};
        for (size_t axis = 0; axis < offsets.size(); ++axis) {
            scanner_.expect(axis == 0 ? "(" : ",");
            offsets[axis] = scanner_.signed_integer(-8, 7);
        }
        scanner_.expect(")");
        result_.texel_offsets = offsets;
    }

    void read_resource_type() {
        if (!Scanner(scanner_).accept_name(names::return_types, "(")) {
            scanner_.expect("(");
            result_.dimension = static_cast<tpf::ResourceDimension>(scanner_.name(names::dimensions));
            if (scanner_.accept(",")) {
                scanner_.expect("stride=");
                result_.stride = scanner_.integer(max_stride);
            }
            scanner_.expect(")");
        }
        if (scanner_.peek() == '(')
            result_.return_types = return_types();
    }

    uint32_t return_types() {
        uint32_t types = 0;
        for (uint32_t component = 0; component < 4; ++component) {
            scanner_.expect(component == 0 ? "(" : ",");
            types |= scanner_.name(names::return_types) << 4 * component;
        }
        scanner_.expect(")");
        return types;
    }

    void read_operands() {
        const bool stores_components = info_.sources.ends_with('*');
        for (const char kind : info_.destinations) {
            expect_separator();
            tpf::append_operand(result_.operands, operands_.destination(kind == 'x' && !stores_components));
        }
        for (const char kind : info_.sources) {
            if (kind == '#')
                continue;
            expect_separator();
            tpf::append_operand(result_.operands, operands_.source(kind));
        }
        if (result_.opcode == Opcode::fcall) {
            scanner_.expect("[");
            result_.operands.insert(result_.operands.begin(), scanner_.integer());
            scanner_.expect("]");
        }
    }

    void expect_separator() {
        if (!result_.operands.empty() && !scanner_.accept(","))
            scanner_.expected(formatted("',' and another of the {} operands of {}",
                                        info_.destinations.size() + info_.sources.size(), info_.mnemonic));
    }

    void read_item(const Item& item) {
        if (item.only_with_ranges && !has_ranges_)
            return;
        scanner_.expect(item.text);
        tpf::Words& literals = result_.literals;
        switch (item.kind) {
        case ItemKind::text: break;
        case ItemKind::subject: tpf::append_operand(result_.operands, operands_.subject(syntax_.subject)); break;
        case ItemKind::choice: read_choice(item.choice, ""); break;
        case ItemKind::field: read_field(item.choice); break;
        case ItemKind::global_flags: read_global_flags(); break;
        case ItemKind::integer: literals.push_back(scanner_.integer()); break;
        case ItemKind::real: literals.push_back(scanner_.number(read_float, "a 32-bit number")); break;
        case ItemKind::system_value: literals.push_back(scanner_.name(names::system_values)); break;
        case ItemKind::return_types: literals.push_back(return_types()); break;
        case ItemKind::function_bodies: read_counted_list(tpf::RegisterType::function_body); break;
        case ItemKind::interface: read_interface(); break;
        }
    }

    void read_global_flags() {
        if (scanner_.at_statement_end())
            return;
        do {
            result_.controls |= 1U << scanner_.name(names::global_flags);
        } while (scanner_.accept("|"));
    }

    /// Adds a count of registers followed by their numbers, and returns a reference to the count.
    uint32_t& read_counted_list(tpf::RegisterType type) {
        tpf::Words& literals = result_.literals;
        const size_t count_position = literals.size();
        literals.push_back(0);
        scanner_.list([&] {
            scanner_.expect(tpf::register_name(type));
            literals.push_back(scanner_.integer());
            ++literals[count_position];
        });
        return literals[count_position];
    }

    void read_interface() {
        scanner_.expect("[");
        const uint32_t array_length = scanner_.integer(max_interface_length);
        scanner_.expect("][");
        result_.literals.push_back(scanner_.integer());
        scanner_.expect("] =");
        const Scanner list_start = scanner_;
        uint32_t& lengths = read_counted_list(tpf::RegisterType::function_table);
        if (lengths > max_interface_length)
            list_start.expected(formatted("at most {} function tables", max_interface_length));
        lengths |= array_length << 16;
    }

    void read_unused() {
        Scanner comment = scanner_;
        if (!comment.accept("//"))
            return;
        if (comment.accept(unused_bits_label))
            result_.controls |= comment.integer() & control_bits;
        if (comment.accept(unused_words_label)) {
            while (!comment.at_statement_end())
                result_.literals.push_back(comment.integer());
        }
    }

    Scanner& scanner_;
    const tpf::OpcodeInfo& info_;
    Syntax syntax_;
    OperandParser operands_;
    bool has_ranges_;
    tpf::NewInstruction result_;
    uint32_t written_fields_ = 0;
    bool has_offsets_ = false;
    bool is_indexable_ = false;
};

} // namespace

tpf::NewInstruction parse_instruction(Scanner& scanner, bool has_ranges) {
    return InstructionParser(scanner, parse_mnemonic(scanner), has_ranges).parse();
}

} // namespace d3dspv::d3dasm
