#include "d3dasm/signature_table.h"

#include "base/ids.h"
#include "base/limits.h"
#include "d3dasm/escapes.h"
#include "d3dasm/letters.h"
#include "d3dasm/parse_operand.h"
#include "d3dasm/system_values.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

using container::Signature;
using container::SignatureElement;
using container::Signatures;
using container::SystemName;

struct Table {
    std::string_view title;
    Signature Signatures::*signature;
};

/// The tables, in the order in which a listing has them.
constexpr std::array<Table, 3> tables = {
    {{"Patch Constant", &Signatures::patch_constant}, {"Input", &Signatures::input}, {"Output", &Signatures::output}}};

constexpr std::string_view column_names = "Name                 Index   Mask Register SysValue  Format   Used";
constexpr std::string_view column_rules = "-------------------- ----- ------ -------- -------- ------- ------";

bool is_written(const Table& table, tpf::ProgramType type) {
    return table.signature == &Signatures::output ||
           (table.signature == &Signatures::patch_constant && type == tpf::ProgramType::hull);
}

/// Converts between a usage mask and the "Used" column. An output's mask holds the components that are never written.
uint8_t flip_usage(uint8_t mask, bool is_output) {
    return is_output ? mask ^ 0xf : mask;
}

std::string aligned_mask(uint32_t mask) {
    std::string text(component_letters);
    for (uint32_t i = 0; i < 4; ++i)
        text[i] = bit_field(mask, i, 1) ? text[i] : ' ';
    return text;
}

std::string_view format_name(const SignatureElement& element) {
    const uint32_t type = number(element.component_type);
    const Name* with_precision = names::formats.find(element.min_precision << names::format_precision_shift | type);
    return with_precision ? with_precision->text : names::formats[type];
}

std::string row_text(const SignatureElement& element, bool is_output, bool is_pixel_output, bool shows_stream) {
    SystemName system_name = element.system_name;
    if (is_pixel_output && system_name == SystemName::none)
        system_name = pixel_output_name(element.semantic);

    const uint8_t used = flip_usage(element.usage_mask, is_output);
    std::string mask_column = aligned_mask(element.mask);
    std::string register_column = formatted("{}", element.register_index);
    std::string used_column = aligned_mask(used);
    if (element.register_index == container::no_register) {
        const Name* name = names::system_registers.find(number(system_name));
        register_column = name ? name->text : names::system_registers[0];
        if (element.mask == 1 && used <= 1) {
            mask_column = "N/A";
            used_column = used ? "YES" : "NO";
        }
    }
    const std::string stream = shows_stream ? formatted("m{}:", element.stream) : "";
    std::string text = formatted("{:<20} {:>5} {:>6} {:>8} {:>8} {:>7} {:>6}", stream + escaped_name(element.semantic),
                                 element.semantic_index, mask_column, register_column,
                                 names::system_names[number(system_name)], format_name(element), used_column);
    return text.erase(text.find_last_not_of(' ') + 1);
}

void print_table(Listing& listing, const Table& table, const Signature& signature, tpf::ProgramType type) {
    listing.comment();
    listing.comment(formatted("{} signature:", table.title));
    listing.comment();
    listing.comment(column_names);
    listing.comment(column_rules);
    const bool is_output = is_written(table, type);
    const bool has_streams =
        std::any_of(signature.begin(), signature.end(), [](const auto& element) { return element.stream != 0; });
    for (const SignatureElement& element : signature)
        listing.comment(row_text(element, is_output, is_output && type == tpf::ProgramType::pixel, has_streams));
    if (signature.empty())
        listing.comment(formatted("no {}", table.title));
    listing.comment();
}

/// Reads a mask whose letters stand in their columns, such as "x zw".
uint8_t read_aligned_mask(Scanner& scanner) {
    uint32_t mask = 0;
    while (component_letters.find(lower_case(scanner.peek())) != std::string_view::npos)
        mask |= parse_mask(scanner);
    return static_cast<uint8_t>(mask);
}

uint8_t read_used_column(Scanner& scanner) {
    if (scanner.accept_word("YES"))
        return 1;
    return scanner.accept_word("NO") ? 0 : read_aligned_mask(scanner);
}

bool accept_line(Scanner& scanner, std::string_view text) {
    Scanner line = scanner;
    if (!line.accept("//") || !line.accept(text) || !line.at_line_end())
        return false;
    scanner.next_line();
    return true;
}

/// Returns the index in `tables` of the table whose heading is on this line.
std::optional<size_t> heading_at(Scanner scanner) {
    if (!scanner.accept("//"))
        return std::nullopt;
    for (size_t i = 0; i < tables.size(); ++i) {
        Scanner line = scanner;
        if (line.accept(tables[i].title) && line.accept("signature :") && line.at_line_end())
            return i;
    }
    return std::nullopt;
}

bool is_semantic_character(char letter) {
    return letter > ' ' && letter <= '~';
}

bool at_column_names(Scanner scanner) {
    return scanner.accept("// Name Index Mask");
}

/// Whether the line starts as a row does, with a semantic, an index and a mask.
bool at_row(Scanner scanner) {
    if (!scanner.accept("//") || scanner.span(is_semantic_character).empty() || scanner.span(is_digit).empty())
        return false;
    const std::string_view mask = scanner.span(is_semantic_character);
    return equal_ignoring_case(mask, "N/A") ||
           (!mask.empty() && mask.find_first_not_of("xyzwXYZW") == std::string_view::npos);
}

/// Skips blank lines and empty comments. Returns whether there were any.
bool skip_gap(Scanner& scanner) {
    const uint32_t first_line = scanner.line();
    do {
        while (scanner.at_line_end() && !scanner.at_end())
            scanner.next_line();
    } while (accept_line(scanner, ""));
    return scanner.line() != first_line;
}

} // namespace

void print_signatures(Listing& listing, const Signatures& signatures, tpf::ProgramType type) {
    const bool tessellates = type == tpf::ProgramType::hull || type == tpf::ProgramType::domain;
    for (const Table& table : tables) {
        const Signature& signature = signatures.*table.signature;
        if (table.signature != &Signatures::patch_constant || tessellates || !signature.empty())
            print_table(listing, table, signature, type);
    }
}

bool SignatureReader::accept_table(Scanner& scanner) {
    const std::optional<size_t> table = heading_at(scanner);
    if (!table && at_column_names(scanner))
        malformed("{}: this table lacks a heading such as 'Input signature:'", scanner.place());
    if (!table)
        return false;
    if (tables_[*table])
        malformed("{}: this is the second table of that signature", scanner.place());
    scanner.next_line();

    Signature& signature = tables_[*table].emplace();
    skip_gap(scanner);
    has_column_names_ = has_column_names_ || at_column_names(scanner);
    for (const std::string_view start : {"// Name Index", "// -"}) {
        if (Scanner(scanner).accept(start))
            scanner.next_line();
        skip_gap(scanner);
    }
    if (accept_line(scanner, formatted("no {}", tables[*table].title)))
        return true;
    // After a gap, an ordinary comment may follow the table.
    while ((!skip_gap(scanner) || at_row(scanner)) && !heading_at(scanner) && scanner.accept("//")) {
        limits::signature_elements.check(signature.size() + 1);
        signature.push_back(read_row(scanner));
        scanner.next_line();
    }
    return true;
}

std::string_view SignatureReader::read_semantic(Scanner& scanner) {
    const Scanner start = scanner;
    std::optional<std::string> semantic = unescaped(scanner.span(is_semantic_character));
    if (!semantic || semantic->empty())
        start.expected("a semantic");
    limits::semantic_length.check(semantic->size());
    return semantics_.emplace_back(std::move(*semantic)).c_str();
}

SignatureElement SignatureReader::read_row(Scanner& scanner) {
    SignatureElement element;
    if (Scanner(scanner).span(is_semantic_character).find(':') != std::string_view::npos) {
        scanner.expect("m");
        element.stream = scanner.integer();
        scanner.expect(":");
    }
    element.semantic = read_semantic(scanner);
    element.semantic_index = scanner.integer();
    element.mask = scanner.accept_word("N/A") ? 1 : read_aligned_mask(scanner);
    element.register_index = scanner.accept_name(names::system_registers) ? container::no_register : scanner.integer();
    element.system_name = SystemName{scanner.name(names::system_names)};
    // DXBC stores no system name for the outputs of a pixel shader, which their semantics identify.
    if (element.system_name == pixel_output_name(element.semantic))
        element.system_name = SystemName::none;
    const uint32_t format = scanner.name(names::formats);
    element.component_type = container::ComponentType{bit_field(format, 0, names::format_precision_shift)};
    element.min_precision = format >> names::format_precision_shift;
    element.usage_mask = read_used_column(scanner);
    if (!scanner.at_line_end())
        scanner.expected("the components that are used, or the end of the line");
    return element;
}

void SignatureReader::apply(Signatures& signatures, tpf::ProgramType type) const {
    for (size_t i = 0; i < tables.size(); ++i) {
        if (const std::optional<Signature>& table = tables_[i]) {
            for (SignatureElement& element : signatures.*tables[i].signature = *table)
                element.usage_mask = flip_usage(element.usage_mask, is_written(tables[i], type));
        }
    }
}

} // namespace d3dspv::d3dasm
