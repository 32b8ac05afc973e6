#include "d3dasm/scanner.h"

#include "base/error.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
/// Listings that are copied from web pages are indented with this character.
constexpr std::string_view no_break_space = "\xc2\xa0";
/// To keep messages short, they show at most this much text and list at most this many names.
constexpr size_t max_shown_characters = 32;
constexpr size_t max_shown_names = 13;

bool is_number_character(char letter) {
    return is_word_character(letter) || letter == '.' || letter == '#';
}

} // namespace

Scanner::Scanner(std::string_view text) : text_(text) {
    // Without a byte-order mark, every other byte of UTF-16 assembly is zero.
    const bool has_wide_letters =
        text_.size() >= 4 && (text_[0] == 0) != (text_[1] == 0) && text_[text_[0] == 0 ? 2 : 3] == 0;
    if (has_wide_letters || text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff"))
        malformed("{}: the text is UTF-16; save it as UTF-8", place());
    if (text_.starts_with(byte_order_mark))
        text_.remove_prefix(byte_order_mark.size());
    // D3DDisassemble() includes a terminating zero in the size of its listing.
    if (text_.ends_with('\0'))
        text_.remove_suffix(1);
}

std::string Scanner::place() const {
    Scanner next = *this;
    next.skip_blanks();
    return formatted("line {}, column {}", line_, next.position_ - line_start_ + 1);
}

void Scanner::skip_blanks() {
    while (!at_end()) {
        if (text_[position_] == ' ' || text_[position_] == '\t')
            ++position_;
        else if (text_.substr(position_).starts_with(no_break_space))
            position_ += no_break_space.size();
        else
            break;
    }
}

char Scanner::peek() {
    skip_blanks();
    return at_end() ? '\0' : text_[position_];
}

bool Scanner::at_line_end() {
    const char next = peek();
    return at_end() || next == '\n' || next == '\r';
}

std::string_view Scanner::rest_of_line() const {
    const std::string_view rest = text_.substr(position_);
    return rest.substr(0, rest.find_first_of("\r\n"));
}

void Scanner::next_line() {
    skip(rest_of_line().size());
    if (at_end())
        return;
    // A program that writes CR LF to a stream in text mode doubles the CR.
    const std::string_view rest = text_.substr(position_);
    skip(rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1);
    line_start_ = position_;
    ++line_;
}

void Scanner::skip_numbering() {
    Scanner after = *this;
    while (is_digit(after.peek()))
        after.span(is_word_character);
    if (is_digit(peek()) && after.accept(":"))
        *this = after;
}

void Scanner::skip_empty_lines() {
    while (at_statement_end() && !at_end())
        next_line();
}

bool Scanner::accept_across_lines(std::string_view text) {
    skip_empty_lines();
    return accept(text);
}

bool Scanner::accept(std::string_view text) {
    skip_blanks();
    const size_t start = position_;
    for (const char letter : text) {
        if (letter == ' ') {
            skip_blanks();
        } else if (!at_end() && lower_case(text_[position_]) == lower_case(letter)) {
            ++position_;
        } else {
            position_ = start;
            return false;
        }
    }
    return true;
}

void Scanner::expect(std::string_view text) {
    // The text is matched piece by piece, so that spaces may surround punctuation and an error has an exact column.
    while (!text.empty()) {
        const auto word_size =
            static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_letter) - text.begin());
        const std::string_view piece = text.substr(0, std::max<size_t>(word_size, 1));
        if (!accept(piece))
            expected(formatted("'{}'", piece));
        text.remove_prefix(piece.size());
    }
}

bool Scanner::accept_word(std::string_view text) {
    skip_blanks();
    const size_t start = position_;
    if (accept(text) && (at_end() || !(is_letter(text_[position_]) || is_digit(text_[position_]))))
        return true;
    position_ = start;
    return false;
}

std::optional<uint32_t> Scanner::accept_name(const Names& names, std::string_view prefix) {
    skip_blanks();
    Scanner start = *this;
    if (!start.accept(prefix))
        return std::nullopt;
    std::optional<uint32_t> value;
    for (const Name& name : names.all) {
        Scanner attempt = start;
        if (attempt.accept_word(name.text) && attempt.position_ > position_) {
            position_ = attempt.position_;
            value = name.value;
        }
    }
    return value;
}

uint32_t Scanner::name(const Names& names, std::string_view prefix) {
    if (const std::optional<uint32_t> value = accept_name(names, prefix))
        return *value;
    std::string list;
    for (const Name& name : names.all.first(std::min(names.all.size(), max_shown_names)))
        append(list, "{}{}{}", list.empty() ? "" : ", ", prefix, name.text);
    expected(formatted("the {} ({}{})", names.what, list, names.all.size() > max_shown_names ? ", ..." : ""));
}

std::string_view Scanner::span(bool (*belongs)(char)) {
    skip_blanks();
    const size_t start = position_;
    while (!at_end() && belongs(text_[position_]))
        ++position_;
    return text_.substr(start, position_ - start);
}

std::string_view Scanner::number_text() {
    skip_blanks();
    size_t end = position_;
    for (; end < text_.size(); ++end) {
        const bool may_be_sign = end == position_ || lower_case(text_[end - 1]) == 'e';
        if (!is_number_character(text_[end]) && !(may_be_sign && (text_[end] == '-' || text_[end] == '+')))
            break;
    }
    return text_.substr(position_, end - position_);
}

uint32_t Scanner::integer(uint32_t most) {
    const Scanner start = *this;
    const std::optional<uint32_t> value = read_integer(span(is_word_character));
    if (!value || *value > most)
        start.expected(formatted("an integer from 0 to {}", most));
    return *value;
}

int32_t Scanner::signed_integer(int32_t least, int32_t most) {
    const Scanner start = *this;
    const std::string what = formatted("an integer from {} to {}", least, most);
    const auto value = static_cast<int32_t>(number(read_integer, what));
    if (value < least || value > most)
        start.expected(what);
    return value;
}

std::string Scanner::found() const {
    Scanner next = *this;
    if (next.at_statement_end())
        return next.at_end() ? "the end of the text" : "the end of the line";
    if (next.accept("\x1b["))
        return "a terminal's colour code";
    const std::string_view rest = next.rest_of_line().substr(0, max_shown_characters);
    constexpr std::string_view separators = " \t,()[]{}";
    const size_t size = std::max<size_t>(rest.find_first_of(separators), 1);
    return formatted("'{}'", printable(rest.substr(0, size)));
}

void Scanner::expected(std::string_view what) const {
    malformed("{}: expected {}, found {}", place(), what, found());
}

} // namespace d3dspv::d3dasm
