// Bounds on floats, from a short search of how they are computed. They are coarse, so that they also hold when a
// driver reorders or fuses the arithmetic, and so that the search needs no floating-point arithmetic of its own.
#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// No texture or render target is wider or higher than 2 to this power.
inline constexpr int texture_size_bits = 16;
bool is_texture_size(const vsir::Module& module, vsir::ValueId value);

struct FloatRange {
    static constexpr int unbounded = 1 << 12;

    /// Whether it cannot be a NaN.
    bool is_number = false;
    /// Whether it cannot be less than zero. It may still be minus zero or a NaN.
    bool is_non_negative = false;
    /// Unless it is a NaN, its magnitude is at most 2 to this power.
    int exponent = unbounded;

    bool is_finite() const { return is_number && exponent != unbounded; }
};

FloatRange float_range_of(const vsir::Module& module, vsir::Component component);

/// Returns a range that holds for every component.
FloatRange float_range_of_all(const vsir::Module& module, vsir::ValueId value);

} // namespace d3dspv::passes
