// Converts the numbers in a test's buffers between text and bits.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace d3dspv::runner {

struct ValueFormat {
    std::string_view name;
    uint32_t bytes;
    enum Kind { hex, unsigned_integer, signed_integer, boolean, real } kind;
};

std::span<const ValueFormat> value_formats();

/// Returns nothing if the text is not a number that fits the format.
std::optional<uint64_t> parse_value(const std::string& text, const ValueFormat& format);
std::string format_value(uint64_t bits, const ValueFormat& format);

/// Interprets bits as a float of 2, 4 or 8 bytes.
double to_real(uint64_t bits, uint32_t bytes);

/// Values of one format, packed as a device reads them.
struct Values {
    const ValueFormat* format;
    std::string bytes;

    size_t size() const { return bytes.size() / format->bytes; }
    uint64_t operator[](size_t index) const;
    void push_back(uint64_t bits);
};

} // namespace d3dspv::runner
