#include "d3dasm/escapes.h"

#include "base/text.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"

namespace d3dspv::d3dasm {
namespace {

constexpr std::string_view escape_letters = "bnrt\\";
constexpr std::string_view escaped_characters = "\b\n\r\t\\";

} // namespace

std::string escaped_string(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const size_t escape = escaped_characters.find(letter);
        if (escape == std::string_view::npos)
            result += printable({&letter, 1});
        else
            append(result, "\\{}", escape_letters[escape]);
    }
    return result;
}

std::string escaped_name(std::string_view text) {
    // An empty name is written as a zero byte, which ends the name when it is read back.
    std::string result = text.empty() ? "\\x00" : "";
    for (const char letter : text) {
        if (is_word_character(letter) || letter == '$')
            result += letter;
        else
            append(result, "\\x{:02x}", static_cast<unsigned char>(letter));
    }
    return result;
}

std::optional<std::string> unescaped(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\') {
            result += text[i];
            continue;
        }
        const std::string_view rest = text.substr(++i, 3);
        if (const size_t escape = escape_letters.find(rest.substr(0, 1));
            !rest.empty() && escape != std::string::npos) {
            result += escaped_characters[escape];
            continue;
        }
        const auto code = rest.size() == 3 && rest[0] == 'x' ? read_integer(formatted("0{}", rest)) : std::nullopt;
        if (!code)
            return std::nullopt;
        result += static_cast<char>(*code);
        i += 2;
    }
    return result;
}

} // namespace d3dspv::d3dasm
