#pragma once

#include "vsir/builder.h"
#include "vsir/comparison.h"

#include <optional>

namespace d3dspv::vsir {

/// Arithmetic on scalars and vectors of f32 by Direct3D 9's rules.
class D3d9Arithmetic {
public:
    D3d9Arithmetic(Builder& builder, bool has_absorbing_zero)
        : builder_(builder), has_absorbing_zero_(has_absorbing_zero) {}

    ValueId number(double value) { return builder_.real(f32, value); }
    ValueId vector(const std::array<float, 4>& values);
    /// With as many components as `other`.
    ValueId number_like(ValueId other, double value) {
        return builder_.real(f32.with_count(builder_.type_of(other).count()), value);
    }
    ValueId splat_like(ValueId other, ValueId scalar) {
        return builder_.splat(scalar, builder_.type_of(other).count());
    }
    ValueId negated(ValueId value);
    ValueId absolute(ValueId value);
    ValueId product(ValueId left, ValueId right);
    ValueId multiply_add(ValueId left, ValueId right, ValueId addend);
    ValueId dot(ValueId left, ValueId right);
    /// 1 where the divisor, a scalar, is zero.
    ValueId quotient_or_one(ValueId dividend, ValueId divisor);
    ValueId reciprocal(ValueId value);
    ValueId reciprocal_root(ValueId value);
    ValueId logarithm(ValueId value);
    ValueId power(ValueId base, ValueId exponent);
    ValueId clamp(ValueId value, double least, double most);
    /// Like saturating, but a NaN becomes 1.
    ValueId fog_factor(ValueId value);

    ValueId compare(Comparison comparison, ValueId left, ValueId right);
    /// Folds a constant condition, and takes one condition for a whole vector.
    ValueId select(ValueId condition, ValueId if_true, ValueId if_false);
    /// Of a constant bool.
    std::optional<bool> known(ValueId condition) const;

private:
    std::array<ValueId, 2> factors(ValueId left, ValueId right);
    ValueId zeroed_for_constant(ValueId value, ValueId factor);
    ValueId with_sign(ValueId constant, uint32_t cleared, uint32_t flipped);
    ValueId made_safe(ValueId value);

    Builder& builder_;
    bool has_absorbing_zero_;
};

} // namespace d3dspv::vsir
