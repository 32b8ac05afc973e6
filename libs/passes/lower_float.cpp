#include "base/bytes.h"
#include "passes/lowering.h"

#include <cmath>

namespace d3dspv::passes {
namespace {

using namespace vsir;

int significand_bits(Type type) {
    return type.bits() == 16 ? 11 : type.bits() == 32 ? 24 : 53;
}

/// The largest number of a float type that is less than 2 to the power of `exponent`. It is exact.
double just_below_power(Type type, int exponent) {
    return std::ldexp(1.0, exponent) - std::ldexp(1.0, exponent - significand_bits(type));
}

} // namespace

/// The result stays below 1, where x - floor(x) rounds up to it for tiny negative numbers.
ValueId lower_fract(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const ValueId fraction = site.emit_in_range({site.operand(0)});
    const ValueId is_one = builder.compare(Op::feq, fraction, builder.real(type, 1));
    return builder.select(is_one, builder.real(type, just_below_power(type, 0)), fraction);
}

/// Saturates, and takes NaN to 0. In SPIR-V a number that does not fit is undefined.
ValueId lower_float_to_integer(const Site& site) {
    Builder& builder = site.builder;
    const Type result_type = site.instruction.type;
    const bool is_signed = site.instruction.op == Op::ftos;
    ValueId source = site.operand(0);
    if (builder.type_of(source).scalar() == Scalar::f16)
        source = builder.resize(Op::fresize, Scalar::f32, source);
    const Type type = builder.type_of(source);

    const int magnitude_bits = static_cast<int>(result_type.bits()) - (is_signed ? 1 : 0);
    const double end = std::ldexp(1.0, magnitude_bits);
    const bool reaches_maximum = magnitude_bits <= significand_bits(type);
    const ValueId least = builder.real(type, is_signed ? -end : 0);
    const ValueId most = builder.real(type, reaches_maximum ? end - 1 : just_below_power(type, magnitude_bits));
    ValueId result = site.emit_in_range({builder.emit(Op::fclamp, type, {source, least, most})});
    if (!reaches_maximum) {
        const ValueId overflows = builder.compare(Op::flt, most, source);
        result = builder.select(overflows, builder.constant(result_type, low_bits(magnitude_bits)), result);
    }
    if (is_signed) {
        const ValueId is_nan = builder.emit(Op::is_nan, type.with_scalar(Scalar::boolean), {source});
        result = builder.select(is_nan, builder.constant(result_type, 0), result);
    }
    return result;
}

/// Rounds toward zero. The driver packs only numbers that a half holds exactly, so its rounding does not matter;
/// and no denormals, which it may flush.
ValueId lower_f32_to_half(const Site& site) {
    constexpr uint32_t kept_bits = 0x7fffe000;
    constexpr uint32_t largest_half = 0x477fe000;
    constexpr uint32_t least_normal_half = 0x38800000;
    constexpr uint32_t infinity = 0x7f800000;
    constexpr double denormal_scale = 1 << 24;
    Builder& builder = site.builder;
    const auto with = [&](Op op, ValueId value, uint32_t bits) {
        return builder.binary(op, value, builder.uint(bits), Flags::in_range);
    };

    const ValueId bits = builder.bitcast(u32, site.operand(0));
    const ValueId magnitude = with(Op::bit_and, bits, 0x7fffffff);
    const ValueId finite = with(Op::umin, with(Op::bit_and, bits, kept_bits), largest_half);
    const ValueId is_finite = builder.compare(Op::ult, magnitude, builder.uint(infinity));
    const ValueId exact = builder.bitcast(f32, builder.select(is_finite, finite, magnitude));
    const ValueId normal = builder.emit(Op::pack_halves, u32, {builder.construct({exact, builder.real(f32, 0)})});

    const ValueId small = builder.bitcast(f32, with(Op::umin, magnitude, least_normal_half));
    const ValueId denormal = builder.emit(
        Op::ftou, u32, {builder.binary(Op::fmul, small, builder.real(f32, denormal_scale))}, 0, Flags::in_range);
    const ValueId is_denormal = builder.compare(Op::ult, magnitude, builder.uint(least_normal_half));
    const ValueId half = builder.select(is_denormal, denormal, normal);
    return builder.binary(Op::bit_or, half, with(Op::bit_and, with(Op::ushr, bits, 16), 0x8000));
}

ValueId lower_half_to_f32(const Site& site) {
    return site.builder.extract(site.builder.emit(Op::unpack_halves, f32x2, {site.operand(0)}), 0);
}

} // namespace d3dspv::passes
