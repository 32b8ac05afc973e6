// Classes of ASCII characters. Unlike <cctype>, these do not depend on the locale.
#pragma once

#include <algorithm>
#include <string_view>

namespace d3dspv::d3dasm {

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

inline bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char a, char b) { return lower_case(a) == lower_case(b); });
}

} // namespace d3dspv::d3dasm
