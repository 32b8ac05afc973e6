#include "base/bytes.h"
#include "passes/lowering.h"

#include <cmath>
#include <numbers>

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

/// Whether the flush mode has dealt with a value, or the shader's author has.
bool is_flushed(const Module& module, ValueId value, uint32_t depth = 0) {
    constexpr uint32_t search_depth = 3;
    const Instruction& instruction = module.values[module.resolve(value)];
    switch (instruction.op) {
    case Op::extract:
    case Op::fneg:
    case Op::fabs:
        return depth < search_depth && is_flushed(module, module.operand(module.resolve(value), 0), depth + 1);
    case Op::fadd:
    case Op::fsub:
    case Op::fmul:
    case Op::fdiv:
    case Op::fma:
    case Op::dot:
    case Op::utof:
    case Op::stof: return true;
    default: return instruction.op >= Op::sqrt && instruction.op <= Op::fract;
    }
}

/// Whether every component is a constant for which `holds(magnitude)`.
template <typename Test>
bool is_constant_with(const Module& module, ValueId value, Test holds) {
    for (uint32_t i = 0; i < module.type_of(value).count(); ++i) {
        if (!module.values[value].is_constant() || !holds(component_bits(module, value, i) & low_bits(31)))
            return false;
    }
    return true;
}

/// The word whose low half a float was unpacked from, or ValueId::none.
ValueId packed_source(const Module& module, ValueId value) {
    value = module.resolve(value);
    if (module.values[value].op != Op::extract || module.values[value].immediate != 0)
        return ValueId::none;
    const ValueId pair = module.operand(value, 0);
    return module.values[pair].op == Op::unpack_halves ? module.resolve(module.operand(pair, 0)) : ValueId::none;
}

/// The bits of a float that was made from a half, which need no rounding; or ValueId::none.
ValueId exact_half_bits(Builder& builder, ValueId value) {
    const Module& module = builder.module();
    if (const ValueId word = packed_source(module, value); word != ValueId::none)
        return builder.binary(Op::bit_and, word, builder.uint(0xffff));
    value = module.resolve(value);
    if (module.values[value].op != Op::fresize || module.type_of(module.operand(value, 0)) != f16)
        return ValueId::none;
    const ValueId half = module.operand(value, 0);
    return builder.bitcast(u32, builder.construct({half, builder.constant(f16, 0)}));
}

} // namespace

/// Vulkan bounds the error only from minus pi to pi, and Direct3D up to a hundred times that.
ValueId lower_sine(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    if (type.bits() != 32 || site.options.has(D3DSPV_WORKAROUND_TRUST_DRIVER_FLOATS))
        return site.value;
    constexpr auto turn = static_cast<float>(2 * std::numbers::pi);
    const ValueId angle = site.operand(0);
    // Rounding in this way never gives minus zero, so the sine of minus zero keeps its sign.
    const ValueId turns =
        builder.reuse_or_emit(Op::fma, type, {angle, builder.real(type, 1 / turn), builder.real(type, 0.5)});
    const ValueId whole = builder.reuse_or_emit(Op::floor, type, {turns});
    site.set_operand(0, builder.reuse_or_emit(Op::fma, type, {whole, builder.real(type, -turn), angle}));
    return site.value;
}

/// Vulkan's flush mode does not cover comparisons. Against a normal number, a denormal compares as zero does.
ValueId lower_comparison(const Site& site) {
    constexpr uint64_t least_normal = 0x800000;
    Builder& builder = site.builder;
    const Type type = builder.type_of(site.operand(0));
    const auto is_normal = [](uint64_t bits) { return bits >= least_normal; };
    const auto is_zero = [](uint64_t bits) { return bits == 0; };
    if (type.bits() != 32 || is_constant_with(site.module, site.operand(0), is_normal) ||
        is_constant_with(site.module, site.operand(1), is_normal))
        return site.value;
    for (const uint32_t index : {0U, 1U}) {
        const ValueId value = site.operand(index);
        if (is_flushed(site.module, value) || is_constant_with(site.module, value, is_zero))
            continue;
        const ValueId magnitude = builder.unary(Op::fabs, value);
        const ValueId is_tiny = builder.compare(Op::flt, magnitude, builder.constant(type, least_normal));
        site.set_operand(index, builder.select(is_tiny, builder.constant(type, 0), value));
    }
    return site.value;
}

/// The result stays below 1, where x - floor(x) rounds up to it for tiny negative numbers.
ValueId lower_fract(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    if (site.module.values[site.module.resolve(site.operand(0))].op == Op::fabs ||
        site.options.has(D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING))
        return site.value;
    const ValueId fraction = site.emit_in_range({site.operand(0)});
    const ValueId is_one = builder.compare(Op::feq, fraction, builder.real(type, 1));
    return builder.select(is_one, builder.real(type, just_below_power(type, 0)), fraction);
}

/// Saturates, and takes NaN to 0. In SPIR-V a number that does not fit is undefined.
ValueId lower_float_to_integer(const Site& site) {
    Builder& builder = site.builder;
    if (site.options.has(D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING))
        return site.value;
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

    if (const ValueId exact = exact_half_bits(builder, site.operand(0)); exact != ValueId::none)
        return exact;
    if (site.options.has(D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING))
        return builder.emit(Op::pack_halves, u32, {builder.construct({site.operand(0), builder.real(f32, 0)})});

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

/// HLSL takes halves out of a word by way of floats. A driver that sees them as a pair computes on both at once.
ValueId shorten_float_resize(const Site& site) {
    const Module& module = site.module;
    const ValueId word = site.instruction.type == f16 ? packed_source(module, site.operand(0)) : ValueId::none;
    if (word == ValueId::none)
        return site.value;
    const auto shift = split_constant(module, word, Op::ushr);
    const bool is_high = shift && shift->constant == 16;
    const ValueId pair = site.builder.bitcast(f16.with_count(2), is_high ? shift->operand : word);
    return site.builder.extract(pair, is_high ? 1 : 0);
}

} // namespace d3dspv::passes
