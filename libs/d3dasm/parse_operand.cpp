#include "d3dasm/parse_operand.h"

#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "tpf/tokens.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

using tpf::NewOperand;
using tpf::RegisterType;

constexpr size_t max_relatives = std::tuple_size_v<decltype(tpf::Instruction::relatives)>;

/// Reads one to four component letters as indices. Returns none if the text is anything else.
std::vector<uint32_t> read_components(Scanner& scanner) {
    const std::string_view letters = scanner.span(is_word_character);
    std::vector<uint32_t> components;
    for (const char letter : letters) {
        const size_t component = component_letters.find(lower_case(letter));
        if (component == std::string_view::npos || components.size() == 4)
            return {};
        components.push_back(static_cast<uint32_t>(component));
    }
    return components;
}

void select(NewOperand& operand, tpf::Selection selection, uint32_t components) {
    operand.component_count = 4;
    operand.selection = selection;
    operand.components = components;
}

} // namespace

uint32_t parse_mask(Scanner& scanner) {
    const Scanner start = scanner;
    const std::vector<uint32_t> components = read_components(scanner);
    if (components.empty() ||
        std::adjacent_find(components.begin(), components.end(), std::greater_equal{}) != components.end())
        start.expected("a mask: some of x, y, z and w, in that order");
    uint32_t mask = 0;
    for (const uint32_t component : components)
        mask |= 1U << component;
    return mask;
}

NewOperand OperandParser::destination(bool is_whole) {
    NewOperand operand{register_type()};
    read_indices(operand);
    read_mask(operand, is_whole ? 0 : syntax_of(operand.type).components);
    read_annotations(operand);
    return operand;
}

NewOperand OperandParser::source(char kind) {
    NewOperand operand;
    operand.negated = scanner_.accept("-");
    operand.absolute = scanner_.accept("|");
    if (kind == 'x' || !accept_literal(operand, kind)) {
        operand.type = register_type();
        read_indices(operand);
        read_swizzle(operand, kind);
    }
    if (operand.absolute) {
        read_annotations(operand);
        scanner_.expect("|");
    }
    read_annotations(operand);
    return operand;
}

NewOperand OperandParser::subject(std::optional<RegisterType> required_type) {
    const Scanner start = scanner_;
    NewOperand operand{register_type()};
    if (required_type && operand.type != *required_type)
        start.expected(formatted("a register such as {}0", tpf::register_name(*required_type)));

    const bool is_range = has_ranges_ && is_bound(operand.type);
    if (is_range)
        read_range(operand);
    else
        read_indices(operand);
    if (is_range || operand.type == RegisterType::constant_buffer)
        select(operand, tpf::Selection::swizzle, tpf::identity_swizzle);
    else if (!is_bound(operand.type))
        read_mask(operand, syntax_of(operand.type).declared_components);
    read_annotations(operand);
    return operand;
}

bool OperandParser::accept_literal(NewOperand& operand, char kind) {
    const bool is_double = scanner_.accept("d (");
    if (!is_double && !scanner_.accept("l ("))
        return false;
    const auto read_number = [&] {
        if (!is_double) {
            operand.immediate.push_back(scanner_.number(kind == 'f' ? read_float : read_untyped, "a 32-bit number"));
            return;
        }
        const uint64_t bits = scanner_.number(read_double, "a 64-bit number");
        operand.immediate.push_back(static_cast<uint32_t>(bits));
        operand.immediate.push_back(static_cast<uint32_t>(bits >> 32));
    };

    operand.type = is_double ? RegisterType::immediate64 : RegisterType::immediate32;
    read_number();
    operand.component_count = scanner_.peek() == ',' ? 4 : 1;
    while (operand.immediate.size() < operand.component_count) {
        if (!scanner_.accept(","))
            scanner_.expected("',': a literal has one number or four");
        read_number();
    }
    scanner_.expect(")");
    return true;
}

RegisterType OperandParser::register_type() {
    const Scanner start = scanner_;
    const std::string_view name = scanner_.span(is_letter);
    for (uint32_t i = 0; i < tpf::register_type_count && scanner_.peek() != '('; ++i) {
        const auto type = static_cast<RegisterType>(i);
        const bool is_literal = type == RegisterType::immediate32 || type == RegisterType::immediate64;
        if (!is_literal && equal_ignoring_case(name, tpf::register_name(type)))
            return type;
    }
    start.expected("a register");
}

void OperandParser::read_indices(NewOperand& operand) {
    const RegisterSyntax syntax = syntax_of(operand.type);
    const size_t range_indices = has_ranges_ && is_bound(operand.type) ? 1 : 0;
    const size_t least = syntax.min_indices + range_indices;
    const size_t most = syntax.max_indices + range_indices;
    if (most != 0 && is_digit(scanner_.peek()))
        operand.indices.push_back({scanner_.integer()});
    while (operand.indices.size() < most && scanner_.accept("[")) {
        operand.indices.push_back(bracketed_index());
        scanner_.expect("]");
    }
    if (operand.indices.size() < least)
        scanner_.expected(operand.indices.empty() ? "the register's number" : "'[' and an index");
}

void OperandParser::read_range(NewOperand& operand) {
    operand.indices.push_back({scanner_.integer()});
    if (!scanner_.accept("["))
        scanner_.expected("a range such as [0:0], which shader model 5.1 needs");
    operand.indices.push_back({scanner_.integer()});
    scanner_.expect(":");
    operand.indices.push_back({scanner_.accept("*") ? unbounded : scanner_.integer()});
    scanner_.expect("]");
}

tpf::NewIndex OperandParser::bracketed_index() {
    if (is_digit(scanner_.peek()))
        return {scanner_.integer()};
    if (index_depth_ == tpf::max_index_depth || relative_count_ == max_relatives)
        scanner_.expected("an integer, since the instruction can hold no more relative indices");

    tpf::NewIndex index;
    ++relative_count_;
    ++index_depth_;
    tpf::append_operand(index.relative, source('i'));
    --index_depth_;
    if (scanner_.accept("+"))
        index.offset = scanner_.number(read_integer, "an integer");
    else if (scanner_.accept("-"))
        index.offset = 0 - scanner_.integer();
    return index;
}

void OperandParser::read_mask(NewOperand& operand, uint32_t implied_count) {
    if (scanner_.accept("."))
        select(operand, tpf::Selection::mask, scanner_.accept_word(empty_mask) ? 0 : parse_mask(scanner_));
    else if (implied_count == 4)
        select(operand, tpf::Selection::mask, 0xf);
    else
        operand.component_count = implied_count;
}

void OperandParser::read_swizzle(NewOperand& operand, char kind) {
    if (!scanner_.accept(".")) {
        operand.component_count = syntax_of(operand.type).components;
        if (operand.component_count == 4)
            select(operand, tpf::Selection::swizzle, tpf::identity_swizzle);
        return;
    }
    const Scanner start = scanner_;
    std::vector<uint32_t> components = read_components(scanner_);
    if (components.empty())
        start.expected("a swizzle: one to four of x, y, z and w");
    if (components.size() == 1) {
        select(operand, tpf::Selection::one, components[0]);
        return;
    }
    // A short swizzle repeats its last value, which for a double takes two components.
    while (components.size() < 4)
        components.push_back(components[components.size() - (kind == 'd' ? 2 : 1)]);
    select(operand, tpf::Selection::swizzle,
           components[0] | components[1] << 2 | components[2] << 4 | components[3] << 6);
}

void OperandParser::read_annotations(NewOperand& operand) {
    while (scanner_.accept("{")) {
        if (scanner_.accept_word("nonuniform")) {
            operand.non_uniform = true;
        } else {
            operand.min_precision = scanner_.name(names::precisions);
            // The precision after "as" is ignored, because it follows from the destination.
            if (scanner_.accept_word("as"))
                scanner_.name(names::precisions);
        }
        scanner_.expect("}");
    }
}

} // namespace d3dspv::d3dasm
