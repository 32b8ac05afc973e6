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
    /// These return a vector with as many components as `other`.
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
    /// Divides by a scalar, and gives 1 if that is zero.
    ValueId quotient_or_one(ValueId dividend, ValueId divisor);
    ValueId reciprocal(ValueId value);
    ValueId reciprocal_root(ValueId value);
    ValueId logarithm(ValueId value);
    ValueId power(ValueId base, ValueId exponent);
    ValueId clamp(ValueId value, double least, double most);
    /// Clamps to [0, 1]. Unlike in saturation, a NaN becomes 1.
    ValueId fog_factor(ValueId value);

    ValueId compare(Comparison comparison, ValueId left, ValueId right);
    /// Selects between two values. It folds a constant condition, and accepts a scalar condition for vectors.
    ValueId select(ValueId condition, ValueId if_true, ValueId if_false);
    /// Returns the value of a constant condition, or nothing if it is not a constant.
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
