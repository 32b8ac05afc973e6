#include "d3dasm/custom_data.h"

#include "base/ids.h"
#include "container/writer.h"
#include "d3dasm/escapes.h"
#include "d3dasm/numbers.h"
#include "d3dasm/parse_operand.h"
#include "d3dasm/print_operand.h"

namespace d3dspv::d3dasm {
namespace {

using tpf::CustomData;

constexpr std::string_view constants_mnemonic = "dcl_immediateConstantBuffer";
constexpr std::string_view other_mnemonic = tpf::info(tpf::Opcode::customdata).mnemonic;
constexpr unsigned class_shift = 11;

/// The header of a debug message. Its operands and its text follow.
struct MessageHeader {
    static constexpr uint32_t printf_format = 1;

    uint32_t kind;
    uint32_t format;
    uint32_t text_size;
    uint32_t operand_count;
    uint32_t operand_words;
};

bool is_formatted_message(const tpf::Instruction& instruction) {
    return instruction.custom_data() == CustomData::message && instruction.literals.size() >= sizeof(MessageHeader) &&
           names::messages.find(instruction.literal(0)) && instruction.literal(1) == MessageHeader::printf_format;
}

void print_constants(Listing& listing, const tpf::Instruction& instruction) {
    listing.add(Style::mnemonic, constants_mnemonic);
    listing.add(" {");
    const std::string next_row = ",\n" + std::string(constants_mnemonic.size() + 2, ' ');
    for (uint32_t row = 0; row < instruction.literal_count(); row += 4) {
        listing.add(row == 0 ? "" : std::string_view(next_row));
        for (uint32_t i = 0; i < 4; ++i) {
            listing.add(i == 0 ? " { " : ", ");
            listing.add(Style::number, untyped_text(instruction.literal(row + i)));
        }
        listing.add("}");
    }
    listing.add(" }");
}

void print_message(Listing& listing, const tpf::Decoder& decoder, const tpf::Instruction& instruction) {
    const auto header = load_unaligned<MessageHeader>(instruction.literals.data());
    const ByteReader reader(instruction.literals, "the message");
    Bytes operands = reader.slice(sizeof header, uint64_t{header.operand_words} * 4);
    const Bytes text = reader.slice(sizeof header + operands.size(), header.text_size);

    listing.add(Style::mnemonic, names::messages[header.kind]);
    listing.add(formatted(" \"{}\"", escaped_string(as_text(text))));
    tpf::Instruction holder{};
    for (uint32_t i = 0; i < header.operand_count; ++i) {
        operands = decoder.embedded_operand(operands, holder);
        listing.add(", ");
        OperandPrinter(listing, holder, decoder.has_ranges()).print(holder.operands[0], {.form = NumberForm::untyped});
    }
}

void print_other(Listing& listing, const tpf::Instruction& instruction) {
    listing.add(Style::mnemonic, other_mnemonic);
    listing.add(formatted(" {}, {{", number(instruction.custom_data())));
    for (uint32_t i = 0; i < instruction.literal_count(); ++i) {
        listing.add(i == 0 ? "" : ", ");
        listing.add(Style::number, hex_text(instruction.literal(i)));
    }
    listing.add("}");
}

tpf::NewInstruction custom_data(CustomData kind, tpf::Words words) {
    return {.opcode = tpf::Opcode::customdata, .controls = number(kind) << class_shift, .literals = std::move(words)};
}

tpf::NewInstruction parse_constants(Scanner& scanner) {
    tpf::Words words;
    scanner.list([&] {
        scanner.expect("{");
        for (uint32_t i = 0; i < 4; ++i) {
            scanner.expect(i == 0 ? "" : ",");
            words.push_back(scanner.number(read_untyped, "a 32-bit number"));
        }
        scanner.expect("}");
    });
    return custom_data(CustomData::immediate_constant_buffer, std::move(words));
}

tpf::NewInstruction parse_message(Scanner& scanner, uint32_t kind, bool has_ranges) {
    scanner.expect("\"");
    // FXC does not escape quotes inside the text, so only the last quote on the line ends it.
    const size_t size = scanner.rest_of_line().rfind('"');
    if (size == std::string_view::npos)
        scanner.expected("text that ends in '\"'");
    const std::optional<std::string> text = unescaped(scanner.rest_of_line().substr(0, size));
    if (!text)
        scanner.expected(R"(text with no escapes but \b, \n, \r, \t, \\ and \xNN)");
    scanner.skip(size + 1);

    tpf::Words operands;
    uint32_t count = 0;
    for (; scanner.accept(","); ++count)
        tpf::append_operand(operands, OperandParser(scanner, has_ranges).source('*'));

    tpf::Words words = {kind, MessageHeader::printf_format, size32(*text), count, size32(operands)};
    words.insert(words.end(), operands.begin(), operands.end());
    container::append_text(words, *text);
    return custom_data(CustomData::message, std::move(words));
}

tpf::NewInstruction parse_other(Scanner& scanner) {
    const CustomData kind{scanner.integer(~0U >> class_shift)};
    scanner.expect(",");
    tpf::Words words;
    scanner.list([&] { words.push_back(scanner.integer()); });
    return custom_data(kind, std::move(words));
}

} // namespace

void print_custom_data(Listing& listing, const tpf::Decoder& decoder, const tpf::Instruction& instruction) {
    if (instruction.custom_data() == CustomData::immediate_constant_buffer && instruction.literal_count() % 4 == 0)
        print_constants(listing, instruction);
    else if (is_formatted_message(instruction))
        print_message(listing, decoder, instruction);
    else
        print_other(listing, instruction);
}

std::optional<tpf::NewInstruction> parse_custom_data(Scanner& scanner, bool has_ranges) {
    if (scanner.accept_word(constants_mnemonic))
        return parse_constants(scanner);
    if (const std::optional<uint32_t> kind = scanner.accept_name(names::messages))
        return parse_message(scanner, *kind, has_ranges);
    if (scanner.accept_word(other_mnemonic))
        return parse_other(scanner);
    return std::nullopt;
}

} // namespace d3dspv::d3dasm
