// A wave matrix has 16 by 16 components, which the lanes of a wave hold together. Each lane holds some of them, its
// elements. The device chooses which, and how many.
#pragma once

#include "base/ids.h"
#include "vsir/type.h"

namespace d3dspv::vsir {

inline constexpr uint32_t matrix_side = 16;

/// The place of a matrix in `a * b + accumulator`. The values are SPIR-V's.
enum class MatrixUse : uint8_t { a, b, accumulator };

struct MatrixType {
    static constexpr uint32_t use_count = 3;

    MatrixComponent component = MatrixComponent::f16;
    MatrixUse use = MatrixUse::a;

    bool operator==(const MatrixType&) const = default;

    constexpr Type type() const {
        return Type(static_cast<Scalar>(number(Scalar::first_matrix) + use_count * number(component) + number(use)));
    }
    constexpr bool is_float8() const {
        return component == MatrixComponent::e4m3 || component == MatrixComponent::e5m2;
    }
    constexpr bool is_integer() const { return component >= MatrixComponent::u8; }
    constexpr uint32_t component_bytes() const {
        return component == MatrixComponent::f16 ? 2 : is_float8() || component == MatrixComponent::u8 ? 1 : 4;
    }
    /// Returns the type of an element as a value. An element of 8 bits is the low byte of a u32.
    constexpr Type element() const {
        return component == MatrixComponent::f16 ? f16 : component == MatrixComponent::f32 ? f32 : u32;
    }
};

static_assert(number(MatrixType{MatrixComponent::u32, MatrixUse::accumulator}.type().scalar()) + 1 == scalar_count);

constexpr MatrixType matrix_type_of(Type type) {
    const uint32_t index = number(type.scalar()) - number(Scalar::first_matrix);
    return {static_cast<MatrixComponent>(index / MatrixType::use_count),
            static_cast<MatrixUse>(index % MatrixType::use_count)};
}

/// The bits of an immediate that say which matrices of integers are signed. The values are SPIR-V's. The one operand of
/// matrix_convert counts as `a`.
struct SignedMatrices {
    static constexpr uint32_t a = 1;
    static constexpr uint32_t b = 2;
    static constexpr uint32_t accumulator = 4;
    static constexpr uint32_t result = 8;
};

/// The immediate of matrix_combine, which applies one of these to each pair of components.
enum class MatrixArithmetic : uint8_t { fadd, fsub, fmul, fdiv, iadd, isub, imul, udiv, sdiv };

} // namespace d3dspv::vsir
