#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace d3dspv::vsir {

/// Integer values have no sign, because each operation says whether it is signed. i32 and i64 occur only in
/// declarations, where Vulkan requires the type to match a format. The values from first_matrix on are the types of
/// wave matrices, which matrices.h describes.
enum class Scalar : uint8_t { none, boolean, u16, u32, u64, i32, i64, f16, f32, f64, first_matrix };

/// The component of a wave matrix. e4m3 and e5m2 are the 8-bit floats with that many bits of exponent and mantissa.
enum class MatrixComponent : uint8_t { f16, f32, e4m3, e5m2, u8, u32 };

inline constexpr uint32_t scalar_count = 28;

/// A scalar, or a vector of up to four components. It fits in a byte, so types need no table and compare as numbers.
class Type {
public:
    /// One past the largest index().
    static constexpr uint32_t index_count = 4 * scalar_count;

    constexpr Type() = default;
    constexpr explicit Type(Scalar scalar, uint32_t count = 1)
        : code_(static_cast<uint8_t>(static_cast<uint32_t>(scalar) << 2 | (count - 1))) {}

    constexpr Scalar scalar() const { return static_cast<Scalar>(code_ >> 2); }
    constexpr uint32_t count() const { return (code_ & 3U) + 1; }
    constexpr uint32_t index() const { return code_; }

    constexpr Type element() const { return Type(scalar()); }
    constexpr Type with_count(uint32_t count) const { return Type(scalar(), count); }
    constexpr Type with_scalar(Scalar scalar) const { return Type(scalar, count()); }

    constexpr bool is_none() const { return scalar() == Scalar::none; }
    constexpr bool is_bool() const { return scalar() == Scalar::boolean; }
    constexpr bool is_integer() const { return scalar() >= Scalar::u16 && scalar() <= Scalar::i64; }
    constexpr bool is_signed() const { return scalar() == Scalar::i32 || scalar() == Scalar::i64; }
    constexpr bool is_float() const { return scalar() >= Scalar::f16 && scalar() <= Scalar::f64; }
    constexpr bool is_matrix() const { return scalar() >= Scalar::first_matrix; }

    /// Returns the width of one component, or 0 for a matrix.
    constexpr uint32_t bits() const { return scalar_bits[code_ >> 2]; }
    constexpr uint32_t bytes() const { return bits() / 8; }
    /// These two describe a float type.
    constexpr int fraction_bits() const { return bits() == 16 ? 10 : bits() == 32 ? 23 : 52; }
    constexpr int exponent_bias() const { return bits() == 16 ? 15 : bits() == 32 ? 127 : 1023; }

    /// Returns the integer type of the same size.
    constexpr Type as_integer() const {
        return with_scalar(bits() == 16 ? Scalar::u16 : bits() == 64 ? Scalar::u64 : Scalar::u32);
    }
    /// Returns the type of the values that are loaded from a declaration of this type.
    constexpr Type signless() const { return is_signed() ? as_integer() : *this; }

    constexpr bool operator==(const Type&) const = default;

private:
    static constexpr std::array<uint8_t, scalar_count> scalar_bits = {0, 1, 16, 32, 64, 32, 64, 16, 32, 64};

    uint8_t code_ = 0;
};

inline constexpr Type no_type;
inline constexpr Type boolean{Scalar::boolean};
inline constexpr Type u16{Scalar::u16};
inline constexpr Type u32{Scalar::u32};
inline constexpr Type u64{Scalar::u64};
inline constexpr Type f16{Scalar::f16};
inline constexpr Type f32{Scalar::f32};
inline constexpr Type f64{Scalar::f64};
inline constexpr Type u32x2{Scalar::u32, 2};
inline constexpr Type u32x3{Scalar::u32, 3};
inline constexpr Type u32x4{Scalar::u32, 4};
inline constexpr Type f32x2{Scalar::f32, 2};
inline constexpr Type f32x4{Scalar::f32, 4};

/// Returns a name such as "f32x4".
std::string type_name(Type type);

} // namespace d3dspv::vsir
