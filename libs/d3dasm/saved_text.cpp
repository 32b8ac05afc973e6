#include "d3dasm/saved_text.h"

#include "base/error.h"
#include "d3dasm/scanner.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

bool starts_with_any(const Scanner& line, std::initializer_list<std::string_view> starts) {
    return std::any_of(starts.begin(), starts.end(), [&](auto start) { return Scanner(line).accept(start); });
}

/// Whether the line is one that FXC or RenderDoc prints around the code. FXC prints the last in place of data that is
/// only for debuggers.
bool is_tool_message(const Scanner& line) {
    return starts_with_any(
        line, {"Microsoft (R)", "Copyright (C)", "compilation", "Shader hash", "undecipherable custom data"});
}

class TextCleaner {
public:
    explicit TextCleaner(std::string_view text) : original_(text), cleaned_(text) {}

    std::string run() && {
        for (Scanner line(original_); !line.at_end(); line.next_line()) {
            if (!open_comment_ && (accept_header_line(line) || is_tool_message(line)))
                blank(line.rest_of_line());
            else
                clean_code(line);
        }
        if (open_comment_)
            malformed("line {}: the comment that starts here has no '*/'", *open_comment_);
        return std::move(cleaned_);
    }

private:
    /// FXC's option /Fh puts the listing between #if 0 and #endif, and then the bytecode in an array.
    enum class HeaderPart { none, listing, after_listing, array };

    void blank(std::string_view piece) {
        std::fill_n(cleaned_.begin() + (piece.data() - original_.data()), piece.size(), ' ');
    }

    bool accept_header_line(const Scanner& line) {
        if (header_ == HeaderPart::none && !has_code_ && starts_with_any(line, {"#if 0"}))
            header_ = HeaderPart::listing;
        else if (header_ == HeaderPart::listing && starts_with_any(line, {"#endif"}))
            header_ = HeaderPart::after_listing;
        else if (header_ == HeaderPart::array ||
                 (header_ == HeaderPart::after_listing && starts_with_any(line, {"const", "static"})))
            header_ = line.rest_of_line().find('}') == std::string_view::npos ? HeaderPart::array : HeaderPart::none;
        else
            return false;
        return true;
    }

    /// A semicolon that other text follows is left, because it starts a comment in shader models 1 to 3.
    static bool is_trailing(std::string_view after) {
        return after.empty() || after.starts_with("//") ||
               (after.starts_with("/*") && after.find("*/", 2) != std::string_view::npos);
    }

    void clean_code(const Scanner& line) {
        for (std::string_view rest = line.rest_of_line(); !rest.empty();) {
            size_t size = 1;
            if (open_comment_ || rest.starts_with("/*")) {
                const size_t end = rest.find("*/", open_comment_ ? 0 : 2);
                const bool ends = end != std::string_view::npos;
                open_comment_ = ends ? std::nullopt : std::optional(open_comment_.value_or(line.line()));
                size = ends ? end + 2 : rest.size();
                blank(rest.substr(0, size));
            } else if (rest.starts_with("//")) {
                return;
            } else if (rest[0] == ';') {
                size = std::min(rest.find_first_not_of("; \t"), rest.size());
                if (!is_trailing(rest.substr(size)))
                    return;
                blank(rest.substr(0, size));
            } else if (rest[0] == '"') {
                // FXC does not escape quotes inside a message, so only the last quote on the line ends it.
                size = rest.rfind('"') + 1;
            } else {
                has_code_ = has_code_ || (rest[0] != ' ' && rest[0] != '\t');
            }
            rest.remove_prefix(size);
        }
    }

    std::string_view original_;
    std::string cleaned_;
    HeaderPart header_ = HeaderPart::none;
    bool has_code_ = false;
    /// The line on which the block comment began, while inside one.
    std::optional<uint32_t> open_comment_;
};

} // namespace

std::string without_additions(std::string_view text) {
    return TextCleaner(text).run();
}

} // namespace d3dspv::d3dasm
