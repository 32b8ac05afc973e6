// Numbers in FXC's forms. What is written reads back as the same bits, in any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace d3dspv::d3dasm {

std::string hex_text(uint32_t bits);
/// Decimal if small, and otherwise hexadecimal.
std::string integer_text(uint32_t bits);
/// Six decimals, or as many more as the value needs.
std::string float_text(uint32_t bits);
std::string double_text(uint64_t bits);
/// For bits of no known type: a float where they make an ordinary one, and otherwise an integer.
std::string untyped_text(uint32_t bits);

/// Decimal or hexadecimal. A negative number gives its two's complement.
std::optional<uint32_t> read_integer(std::string_view text);
/// Hexadecimal gives the bits, and any other number the value.
std::optional<uint32_t> read_float(std::string_view text);
std::optional<uint64_t> read_double(std::string_view text);
/// An integer if it is written as one, and otherwise a float.
std::optional<uint32_t> read_untyped(std::string_view text);

} // namespace d3dspv::d3dasm
