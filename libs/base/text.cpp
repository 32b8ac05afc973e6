#define FMT_HEADER_ONLY
#include "base/text.h"

#include <fmt/format.h>

#include <iterator>

namespace d3dspv {

void append_formatted(std::string& text, fmt::string_view pattern, fmt::format_args arguments) {
    fmt::vformat_to(std::back_inserter(text), pattern, arguments);
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        if (letter >= ' ' && letter <= '~')
            result += letter;
        else
            append(result, "\\x{:02x}", static_cast<unsigned char>(letter));
    }
    return result;
}

} // namespace d3dspv
