// Escapes text from a shader so that it cannot end a line or control a terminal, and can be parsed again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::d3dasm {

/// Escapes text that goes inside quotes. As in FXC's listings, a quote is not escaped.
std::string escaped_string(std::string_view text);
/// Escapes a name for a column of a table. The result is never empty, and has no spaces or punctuation.
std::string escaped_name(std::string_view text);
/// Reverses either function. Returns nothing for an unknown escape.
std::optional<std::string> unescaped(std::string_view text);

} // namespace d3dspv::d3dasm
