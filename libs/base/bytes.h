// Checked access to untrusted bytes at any alignment.
#pragma once

#include "base/error.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace d3dspv {

static_assert(std::endian::native == std::endian::little, "shaders are read in place, and are little-endian");

using Bytes = std::span<const uint8_t>;

template <typename Integer>
Integer load_unaligned(const uint8_t* address) {
    Integer value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

constexpr uint32_t bit_field(uint32_t word, unsigned first, unsigned count) {
    return word >> first & ((1U << count) - 1);
}

constexpr uint64_t low_bits(unsigned count) {
    return count < 64 ? (uint64_t{1} << count) - 1 : ~uint64_t{0};
}

constexpr int64_t sign_extend(uint64_t value, unsigned bits) {
    return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

// These limits are the bits of 32-bit floats, including the two that bound the range of a half.
constexpr uint32_t least_normal_float_bits = 0x800000;
constexpr uint32_t least_normal_half_bits = 0x38800000;
constexpr uint32_t largest_half_bits = 0x477fe000;

/// Whether these are the bits of a float that is finite, and neither zero nor denormal.
constexpr bool is_normal_float(uint32_t bits) {
    return bit_field(bits, 23, 8) - 1 < 0xfe;
}

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Reads from given offsets. Reading past the end is an error, whose message says that `what` is cut off.
class ByteReader {
public:
    ByteReader(Bytes bytes, const char* what) : bytes_(bytes), what_(what) {}

    Bytes slice(uint64_t offset, uint64_t size) const {
        if (offset > bytes_.size() || size > bytes_.size() - offset)
            malformed("{} is cut off: it needs {} bytes and has {}", what_, offset + size, bytes_.size());
        return bytes_.subspan(static_cast<size_t>(offset), static_cast<size_t>(size));
    }

    uint32_t word(uint64_t offset) const { return load_unaligned<uint32_t>(slice(offset, 4).data()); }

    /// Returns the zero-terminated string at an offset.
    std::string_view text(uint32_t offset) const {
        const std::string_view all = as_text(bytes_);
        const size_t end = all.find('\0', offset);
        if (end == std::string_view::npos)
            malformed("{} is cut off inside the name at its byte {}", what_, offset);
        return all.substr(offset, end - offset);
    }

private:
    Bytes bytes_;
    const char* what_;
};

} // namespace d3dspv
