#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace d3dspv {

/// Escapes control characters, so that a name cannot control a terminal or end a line.
inline std::string escaped(std::string_view text) {
    // UTF-8 has a second set of control characters, from c2 80 to c2 9f.
    const auto starts_wide_control = [&](size_t i) {
        return i + 1 < text.size() && text[i] == '\xc2' && (text[i + 1] & 0xe0) == 0x80;
    };
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte < ' ' || byte == 0x7f || starts_wide_control(i) || (i > 0 && starts_wide_control(i - 1)))
            result += fmt::format("\\x{:02x}", byte);
        else
            result += text[i];
    }
    return result;
}

} // namespace d3dspv
