// Formatting. Only text.cpp compiles {fmt}'s implementation, so the library links to nothing of it.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace d3dspv {

void append_formatted(std::string& text, fmt::string_view pattern, fmt::format_args arguments);

template <typename... Args>
void append(std::string& text, fmt::format_string<Args...> pattern, Args&&... arguments) {
    append_formatted(text, pattern, fmt::make_format_args(arguments...));
}

template <typename... Args>
std::string formatted(fmt::format_string<Args...> pattern, Args&&... arguments) {
    std::string text;
    append_formatted(text, pattern, fmt::make_format_args(arguments...));
    return text;
}

/// Escapes all but printable ASCII, so that a name from a shader cannot drive a terminal or end a line.
std::string printable(std::string_view text);

} // namespace d3dspv
