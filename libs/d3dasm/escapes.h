// Text from a shader, in a form that cannot end a line or drive a terminal, and that reads back.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::d3dasm {

/// For the inside of quotes. As in FXC's listings, a quote is not escaped.
std::string escaped_string(std::string_view text);
/// For a column of a table: never empty, and without spaces or punctuation.
std::string escaped_name(std::string_view text);
/// Undoes either. Fails on an unknown escape.
std::optional<std::string> unescaped(std::string_view text);

/// Unlike <cctype>, these do not depend on the locale.
constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool is_letter(char letter) {
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

constexpr bool is_word_character(char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '_';
}

bool equal_ignoring_case(std::string_view left, std::string_view right);

} // namespace d3dspv::d3dasm
