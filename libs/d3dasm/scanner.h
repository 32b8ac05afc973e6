#pragma once

#include "d3dasm/names.h"

#include <optional>
#include <string>

namespace d3dspv::d3dasm {

/// A position in assembly text. Reading skips spaces and tabs first, ignores case, and stays within the line
/// unless it says otherwise. A copy remembers a place, to go back to or to blame.
class Scanner {
public:
    explicit Scanner(std::string_view text);

    uint32_t line() const { return line_; }
    /// The line and column of what comes next.
    std::string place() const;

    bool at_end() const { return position_ == text_.size(); }
    /// Whether nothing is left on the line, or with the second, nothing but a comment.
    bool at_line_end();
    bool at_statement_end() { return at_line_end() || text_.substr(position_).starts_with("//"); }
    /// The next character, or a zero at the end of the text.
    char peek();
    std::string_view rest_of_line() const;
    void skip(size_t count) { position_ += count; }
    void next_line();
    /// FXC's options /Ni and /No start a line with the instruction's number, its offset, or both.
    void skip_numbering();

    /// A space in `text` stands for any spaces and tabs, or for none.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    /// Like accept(), unless a letter or digit follows.
    bool accept_word(std::string_view text);
    /// Reads the longest name that fits, after `prefix`, and returns its value.
    std::optional<uint32_t> accept_name(const Names& names, std::string_view prefix = {});
    uint32_t name(const Names& names, std::string_view prefix = {});
    /// Reads characters while `belongs` holds. It must not hold for a line end.
    std::string_view span(bool (*belongs)(char));

    uint32_t integer(uint32_t most = 0xffffffff);
    int32_t signed_integer(int32_t least, int32_t most);

    /// Reads with one of the functions of numbers.h.
    template <typename Bits>
    Bits number(std::optional<Bits> (*read)(std::string_view), std::string_view what) {
        const std::string_view text = number_text();
        const std::optional<Bits> bits = read(text);
        if (!bits)
            expected(what);
        skip(text.size());
        return *bits;
    }

    /// Reads "{a, b}", which may take several lines.
    template <typename ReadItem>
    void list(ReadItem read_item) {
        expect("{");
        for (bool is_first = true; !accept_across_lines("}"); is_first = false) {
            if (!is_first && !accept(","))
                expected("',' or '}'");
            skip_empty_lines();
            read_item();
        }
    }

    /// Fails, giving the place, `what`, and the text that is there instead.
    [[noreturn]] void expected(std::string_view what) const;

private:
    void skip_blanks();
    void skip_empty_lines();
    bool accept_across_lines(std::string_view text);
    /// What could be a number, without reading it.
    std::string_view number_text();
    std::string found() const;

    std::string_view text_;
    size_t position_ = 0;
    size_t line_start_ = 0;
    uint32_t line_ = 1;
};

} // namespace d3dspv::d3dasm
