#include "d3dbcasm/assembler.h"

#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"
#include "d3dasm/saved_text.h"
#include "d3dbc/encoder.h"
#include "d3dbc/tokens.h"
#include "d3dbcasm/parse_instruction.h"
#include "d3dbcasm/syntax.h"

namespace d3dspv::d3dbcasm {
namespace {

using d3dasm::Scanner;
using d3dbc::Version;

bool at_statement_end(Scanner& scanner) {
    return scanner.at_statement_end() || scanner.peek() == ';';
}

void end_statement(Scanner& scanner) {
    if (!at_statement_end(scanner))
        scanner.expected("the end of the line");
    scanner.next_line();
}

/// Skips comments and FXC's #line marks. Returns false at the end of the text.
bool find_statement(Scanner& scanner) {
    for (; !scanner.at_end(); scanner.next_line()) {
        scanner.skip_numbering();
        if (!at_statement_end(scanner) && !scanner.accept_word("#line"))
            return true;
    }
    return false;
}

/// Reads a profile of any shader model, stopping before its minor version. Direct3D 8 writes dots for the underscores.
std::optional<Version> accept_major_version(Scanner& scanner) {
    const auto accept_separator = [&] { return scanner.accept("_") || scanner.accept("."); };
    const bool is_pixel = scanner.accept("ps");
    if (!(is_pixel || scanner.accept("vs")) || !accept_separator())
        return std::nullopt;
    const std::optional<uint32_t> major = d3dasm::read_integer(scanner.span(d3dasm::is_digit));
    return major && accept_separator() ? std::optional(Version{is_pixel, *major}) : std::nullopt;
}

std::optional<uint32_t> major_version_at(Scanner scanner) {
    const std::optional<Version> version = accept_major_version(scanner);
    return version ? std::optional(version->major) : std::nullopt;
}

/// Skips to the profile. An effect's listing starts with a preshader, with which its runtime computes constants.
void find_profile(Scanner& scanner) {
    find_statement(scanner);
    if (!scanner.accept_word("preshader"))
        return;
    do
        scanner.next_line();
    while (find_statement(scanner) && !major_version_at(scanner));
}

Version read_profile(Scanner& scanner) {
    const Scanner start = scanner;
    std::optional<Version> version = accept_major_version(scanner);
    if (version && version->major > 1 && scanner.accept_word("sw"))
        version->minor = Version::software;
    else if (version && version->major == 2 &&
             (scanner.accept_word("x") || scanner.accept_word("a") || scanner.accept_word("b")))
        version->minor = Version::extended;
    else if (version)
        version->minor = d3dasm::read_integer(scanner.span(d3dasm::is_word_character)).value_or(Version::software + 1);
    if (!version || !version->profile())
        start.expected("a profile of shader models 1 to 3, such as ps_2_0");
    return *version;
}

void read_unused_bits(Scanner& scanner, std::span<uint32_t> words) {
    if (!scanner.accept(unused_bits_mark))
        return;
    for (uint32_t& word : words) {
        word ^= scanner.integer();
        if (&word == &words.back() || !scanner.accept(","))
            break;
    }
}

/// These shader models have no closing instruction, but FXC ends a listing with a count of its instruction slots.
void check_not_cut_off(std::string_view text) {
    bool is_from_fxc = false;
    bool has_count = false;
    Scanner scanner(text);
    for (; !scanner.at_end(); scanner.next_line()) {
        is_from_fxc = is_from_fxc || d3dasm::at_compiler_credit(scanner);
        // A preshader has a count of its own, before the shader's profile.
        has_count = !major_version_at(scanner) && (has_count || scanner.accept("// approximately"));
    }
    if (is_from_fxc && !has_count)
        malformed("line {}: the listing is cut off before FXC's closing comment, '// approximately N instruction slots "
                  "used'; if the code is whole, add that line",
                  scanner.line());
}

} // namespace

bool has_legacy_profile(std::string_view text) {
    constexpr uint32_t last_model = 3;
    const std::string cleaned = d3dasm::without_additions(text);
    Scanner scanner(cleaned);
    find_profile(scanner);
    if (!major_version_at(scanner))
        return false;
    for (; find_statement(scanner); scanner.next_line()) {
        if (major_version_at(scanner) > last_model)
            return false;
    }
    return true;
}

Assembly assemble(std::string_view text) {
    const std::string cleaned = d3dasm::without_additions(text);
    Scanner scanner(cleaned);
    find_profile(scanner);
    const Version version = read_profile(scanner);
    Assembly assembly{{version.token()}, {scanner.line()}};
    for (end_statement(scanner); find_statement(scanner); end_statement(scanner)) {
        const size_t start = assembly.words.size();
        d3dbc::encode(parse_instruction(scanner, version), version, assembly.words);
        read_unused_bits(scanner, std::span(assembly.words).subspan(start));
        assembly.lines.resize(assembly.words.size(), scanner.line());
    }
    check_not_cut_off(cleaned);
    assembly.words.push_back(d3dbc::tokens::end);
    assembly.lines.push_back(scanner.line());
    return assembly;
}

} // namespace d3dspv::d3dbcasm
