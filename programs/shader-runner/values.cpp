#include "shader-runner/values.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace d3dspv::runner {
namespace {

static_assert(std::endian::native == std::endian::little, "values are copied as the low bytes of 64 bits");

uint64_t all_ones(uint32_t bytes) {
    return ~uint64_t{0} >> (64 - 8 * bytes);
}

std::optional<uint64_t> parse_integer(std::string_view text, uint32_t bytes) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative ? 1 : 0);
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(is_hex ? 2 : 0);
    uint64_t magnitude = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, magnitude, is_hex ? 16 : 10);
    if (error != std::errc() || end != last || magnitude > (is_negative ? all_ones(bytes) / 2 + 1 : all_ones(bytes)))
        return {};
    return (is_negative ? 0 - magnitude : magnitude) & all_ones(bytes);
}

std::optional<uint64_t> parse_real(const std::string& text, uint32_t bytes) {
    char* end = nullptr;
    const uint64_t bits = bytes == 4 ? std::bit_cast<uint32_t>(std::strtof(text.c_str(), &end))
                                     : std::bit_cast<uint64_t>(std::strtod(text.c_str(), &end));
    if (text.empty() || end != text.c_str() + text.size())
        return {};
    return bits;
}

int64_t to_signed(uint64_t bits, uint32_t bytes) {
    const uint32_t unused = 64 - 8 * bytes;
    return static_cast<int64_t>(bits << unused) >> unused;
}

double half_to_real(uint64_t bits) {
    const int exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<double>(bits & 1023);
    double magnitude = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
    return bits & 0x8000 ? -magnitude : magnitude;
}

} // namespace

std::span<const ValueFormat> value_formats() {
    using enum ValueFormat::Kind;
    static constexpr ValueFormat formats[] = {
        {"Hex8", 1, hex},
        {"Hex16", 2, hex},
        {"Hex32", 4, hex},
        {"Hex64", 8, hex},
        {"UInt16", 2, unsigned_integer},
        {"UInt32", 4, unsigned_integer},
        {"UInt64", 8, unsigned_integer},
        {"Int16", 2, signed_integer},
        {"Int32", 4, signed_integer},
        {"Int64", 8, signed_integer},
        {"Float16", 2, real},
        {"Float32", 4, real},
        {"Float64", 8, real},
        {"Depth32", 4, real},
        {"Bool", 4, boolean},
    };
    return formats;
}

std::optional<uint64_t> parse_value(const std::string& text, const ValueFormat& format) {
    // A half is written as its bits, so only wider floats are parsed as numbers.
    if (format.kind == ValueFormat::real && format.bytes > 2)
        return parse_real(text, format.bytes);
    if (format.kind == ValueFormat::boolean && (text == "true" || text == "false"))
        return text == "true";
    const bool is_real = text.find('.') != std::string::npos || text.ends_with("inf") || text.ends_with("nan");
    if (format.kind == ValueFormat::hex && format.bytes > 2 && is_real)
        return parse_real(text, format.bytes);
    return parse_integer(text, format.bytes);
}

std::string format_value(uint64_t bits, const ValueFormat& format) {
    if (format.kind == ValueFormat::real && format.bytes > 2)
        return fmt::format("{:g}", to_real(bits, format.bytes));
    if (format.kind == ValueFormat::real || format.kind == ValueFormat::hex)
        return fmt::format("0x{:X}", bits);
    if (format.kind == ValueFormat::signed_integer)
        return std::to_string(to_signed(bits, format.bytes));
    return std::to_string(bits);
}

double to_real(uint64_t bits, uint32_t bytes) {
    if (bytes == 2)
        return half_to_real(bits);
    return bytes == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

uint64_t Values::operator[](size_t index) const {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + index * format->bytes, format->bytes);
    return bits;
}

void Values::push_back(uint64_t bits) {
    bytes.append(reinterpret_cast<const char*>(&bits), format->bytes);
}

} // namespace d3dspv::runner
