// What Direct3D defines for conversions and bit fields, for the tests that compute their expected values.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace d3dspv::test {

/// Converts a float to an integer as DXBC does, which gives 0 for a NaN.
template <typename Integer>
Integer saturated(double value) {
    using Limits = std::numeric_limits<Integer>;
    return std::isnan(value) ? 0 : static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

inline float from_half(uint32_t half) {
    const int exponent = static_cast<int>(half >> 10 & 31);
    const auto fraction = static_cast<float>(half & 0x3ff);
    float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return half & 0x8000 ? -size : size;
}

/// Rounds toward zero, so that no finite number becomes infinite.
inline uint32_t to_half(float value) {
    uint32_t half = 0;
    for (uint32_t bit = 0x4000; bit; bit >>= 1) {
        if (from_half(half | bit) <= std::abs(value))
            half |= bit;
    }
    return std::signbit(value) ? half | 0x8000 : half;
}

/// The type of `value` says whether the field is signed.
template <typename Integer>
Integer extract(uint32_t width, uint32_t offset, Integer value) {
    width &= 31;
    offset &= 31;
    if (width == 0)
        return 0;
    if (width + offset >= 32)
        return value >> offset;
    return static_cast<Integer>(static_cast<uint32_t>(value) << (32 - width - offset)) >> (32 - width);
}

inline uint32_t insert(uint32_t width, uint32_t offset, uint32_t field, uint32_t base) {
    const uint32_t mask = ((1U << (width & 31)) - 1) << (offset & 31);
    return (field << (offset & 31) & mask) | (base & ~mask);
}

} // namespace d3dspv::test
