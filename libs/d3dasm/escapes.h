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

} // namespace d3dspv::d3dasm
