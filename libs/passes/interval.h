#pragma once

#include <algorithm>
#include <cstdint>

namespace d3dspv::passes {

/// The values that an integer of up to 32 bits can have. Each is congruent to a number from `low` to `high`, so a sum
/// or product that wraps around needs no special case.
struct Interval {
    int64_t low = 0;
    int64_t high = 0;

    static Interval whole(uint32_t bits) { return {0, (int64_t{1} << bits) - 1}; }

    bool operator==(const Interval&) const = default;
    bool is_single() const { return low == high; }
    int64_t width() const { return high - low; }

    /// Returns the bounds of the values when they are read as signed or unsigned numbers.
    Interval read_as(bool is_signed, uint32_t bits) const {
        const int64_t period = int64_t{1} << bits;
        const int64_t least = is_signed ? -period / 2 : 0;
        const int64_t start = least + ((low - least) & (period - 1));
        return width() < least + period - start ? Interval{start, start + width()}
                                                : Interval{least, least + period - 1};
    }

    /// Returns an equal interval that starts near zero, so that further arithmetic cannot overflow.
    Interval reduced(uint32_t bits) const {
        const int64_t start = Interval{low, low}.read_as(true, bits).low;
        return width() < whole(bits).high ? Interval{start, start + width()} : whole(bits);
    }

    Interval joined_with(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

    /// Excludes a value if it is one of the two bounds.
    Interval without_end(int64_t value) const { return {low + (low == value ? 1 : 0), high - (high == value ? 1 : 0)}; }

    Interval times(Interval other, uint32_t bits) const {
        constexpr int64_t largest_product = int64_t{1} << 60;
        Interval product{INT64_MAX, INT64_MIN};
        for (const int64_t left : {low, high}) {
            for (const int64_t right : {other.low, other.high}) {
                int64_t corner = 0;
                if (__builtin_mul_overflow(left, right, &corner) || corner > largest_product ||
                    corner < -largest_product)
                    return whole(bits);
                product = product.joined_with({corner, corner});
            }
        }
        return product;
    }
};

} // namespace d3dspv::passes
