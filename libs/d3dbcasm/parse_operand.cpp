#include "d3dbcasm/parse_operand.h"

#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "d3dbcasm/syntax.h"

#include <algorithm>
#include <vector>

namespace d3dspv::d3dbcasm {
namespace {

using namespace d3dbc;
using d3dasm::Scanner;

/// Reads the component letters after a dot as indices. Returns none if there is no dot.
std::vector<uint32_t> read_components(Scanner& scanner) {
    if (!scanner.accept("."))
        return {};
    const Scanner start = scanner;
    std::vector<uint32_t> components;
    for (const char letter : scanner.span(d3dasm::is_word_character)) {
        const size_t position = std::string_view("xyzwrgba").find(d3dasm::lower_case(letter));
        if (position == std::string_view::npos || components.size() == 4)
            start.expected("up to four of xyzw or rgba");
        components.push_back(static_cast<uint32_t>(position % 4));
    }
    if (components.empty())
        start.expected("up to four of xyzw or rgba");
    return components;
}

/// Reads a swizzle. If it is short, its last letter is repeated.
uint8_t read_swizzle(Scanner& scanner) {
    const std::vector<uint32_t> components = read_components(scanner);
    if (components.empty())
        return identity_swizzle;
    uint32_t swizzle = 0;
    for (size_t i = 0; i < 4; ++i)
        swizzle |= components[std::min(i, components.size() - 1)] << (2 * i);
    return static_cast<uint8_t>(swizzle);
}

uint8_t read_mask(Scanner& scanner) {
    const Scanner start = scanner;
    uint32_t mask = 0;
    for (const uint32_t component : read_components(scanner)) {
        if (mask >> component)
            start.expected("a mask in the order xyzw");
        mask |= 1U << component;
    }
    return mask ? static_cast<uint8_t>(mask) : all_components;
}

/// Reads a register's name, and the terms in brackets that are added to its number.
class RegisterParser {
public:
    RegisterParser(Scanner& scanner, const Version& version) : scanner_(scanner), start_(scanner), version_(version) {
        const std::string_view name = scanner_.span(d3dasm::is_letter);
        const auto row = std::find_if(register_table.begin(), register_table.end(), [&](const RegisterInfo& each) {
            return (each.profiles & version_.profile()) && d3dasm::equal_ignoring_case(each.name, name);
        });
        if (row == register_table.end())
            start_.expected(formatted("a register of {}", version_.name()));
        operand_.type = static_cast<RegisterType>(row - register_table.begin());
        if (row->is_numbered() && scanner_.peek() != '[')
            add_number();
    }

    void accept_index() {
        if (!scanner_.accept("["))
            return;
        do {
            if (operand_.is_relative || d3dasm::is_digit(scanner_.peek()))
                add_number();
            else
                read_address();
        } while (scanner_.accept("+"));
        scanner_.expect("]");
    }

    Operand& operand() { return operand_; }

private:
    void add_number() {
        const RegisterInfo& row = info(operand_.type);
        const std::optional<uint32_t> value = d3dasm::read_integer(scanner_.span(d3dasm::is_digit));
        if (!value || *value >= uint32_t{row.count} - operand_.number) {
            const Operand last{operand_.type, 0, static_cast<uint16_t>(row.count - 1)};
            start_.expected(formatted("a register up to {}", last.name()));
        }
        operand_.number = static_cast<uint16_t>(operand_.number + *value);
    }

    void read_address() {
        const Scanner address = scanner_;
        operand_.is_relative = true;
        operand_.address = RegisterParser(scanner_, version_).operand().type;
        operand_.address_swizzle = read_swizzle(scanner_);
        if (version_.major == 1 && (operand_.address != RegisterType::address || operand_.address_swizzle != 0))
            address.expected(version_.is_pixel ? "a number" : "a number or a0.x");
        if (operand_.address != RegisterType::address && operand_.address != RegisterType::loop_counter)
            address.expected("a number, a0 or aL");
    }

    Scanner& scanner_;
    Scanner start_;
    const Version& version_;
    Operand operand_;
};

std::string_view accept_prefix(Scanner& scanner) {
    for (const ModifierSyntax& modifier : modifiers) {
        if (!modifier.prefix.empty() && scanner.accept(modifier.prefix))
            return modifier.prefix;
    }
    return {};
}

std::string_view accept_suffix(Scanner& scanner) {
    for (const ModifierSyntax& modifier : modifiers) {
        if (!modifier.suffix.empty() && scanner.accept_word(modifier.suffix))
            return modifier.suffix;
    }
    return scanner.accept_word("_db") ? "_dz" : scanner.accept_word("_da") ? "_dw" : "";
}

} // namespace

Operand parse_destination(Scanner& scanner, const Version& version) {
    RegisterParser parser(scanner, version);
    parser.accept_index();
    parser.operand().components = read_mask(scanner);
    return parser.operand();
}

/// A modifier's suffix may come before or after the index.
Operand parse_source(Scanner& scanner, const Version& version) {
    const Scanner start = scanner;
    const std::string_view prefix = accept_prefix(scanner);
    RegisterParser parser(scanner, version);
    std::string_view suffix = accept_suffix(scanner);
    parser.accept_index();
    if (suffix.empty())
        suffix = accept_suffix(scanner);
    Operand source = parser.operand();
    source.components = read_swizzle(scanner);

    const auto modifier = std::find_if(modifiers.begin(), modifiers.end(), [&](const ModifierSyntax& each) {
        return each.prefix == prefix && each.suffix == suffix;
    });
    if (modifier == modifiers.end())
        start.expected("modifiers that can be combined");
    source.modifier = static_cast<Modifier>(modifier - modifiers.begin());
    return source;
}

} // namespace d3dspv::d3dbcasm
