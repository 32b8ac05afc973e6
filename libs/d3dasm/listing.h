#pragma once

#include "base/text.h"

namespace d3dspv::d3dasm {

enum class Colour { off, on };
/// Whether each instruction starts with its offset in the bytecode.
enum class Offsets { off, on };

/// The values are the ANSI codes of the colours.
enum class Style { comment = 32, keyword = 33, register_name = 34, number = 35, mnemonic = 36 };

/// The text that is being printed.
class Listing {
public:
    Listing(Colour colour, Offsets offsets, std::string_view comment_mark = "//")
        : colour_(colour), offsets_(offsets), comment_mark_(comment_mark) {}

    void add(std::string_view text) { text_ += text; }

    void add(Style style, std::string_view text) {
        if (colour_ == Colour::on)
            append(text_, "\x1b[{}m{}\x1b[m", static_cast<int>(style), text);
        else
            text_ += text;
    }

    /// Starts an instruction's line, in the form of FXC's option /No, which the assemblers skip.
    void add_offset(uint32_t offset) {
        if (offsets_ == Offsets::on)
            add(Style::comment, formatted("{:#010x}: ", offset));
    }

    /// Adds a whole line of comment.
    void comment(std::string_view text = {}) {
        add(Style::comment, formatted("{}{}{}", comment_mark_, text.empty() ? "" : " ", text));
        add("\n");
    }

    /// Adds an empty line, unless the text already ends with one.
    void end_paragraph() {
        if (!text_.ends_with("\n\n"))
            add("\n");
    }

    std::string take() { return std::move(text_); }

private:
    std::string text_;
    Colour colour_;
    Offsets offsets_;
    std::string_view comment_mark_;
};

} // namespace d3dspv::d3dasm
