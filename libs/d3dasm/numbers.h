// Prints and parses numbers as FXC does. Printed text parses back to the same bits, in any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::d3dasm {

std::string hex_text(uint32_t bits);
/// Prints a small integer in decimal, and a large one in hexadecimal.
std::string integer_text(uint32_t bits);
/// These print six decimals, or as many more as the value needs.
std::string float_text(uint32_t bits);
std::string double_text(uint64_t bits);
/// Prints bits of unknown type: as a float if they look like an ordinary one, and otherwise as an integer.
std::string untyped_text(uint32_t bits);

/// Parses a decimal or hexadecimal integer. A negative number gives its two's complement.
std::optional<uint32_t> read_integer(std::string_view text);
/// These read a hexadecimal number as the float's bits, and any other number as its value.
std::optional<uint32_t> read_float(std::string_view text);
std::optional<uint64_t> read_double(std::string_view text);
/// Parses an integer if the text is written as one, and otherwise a float.
std::optional<uint32_t> read_untyped(std::string_view text);

} // namespace d3dspv::d3dasm
