// Lowerings of conversions to and from 16-bit floats.
#include "passes/lowering.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Returns the word from whose low half a float was unpacked, or ValueId::none.
ValueId packed_source(const Module& module, ValueId value) {
    value = module.resolve(value);
    return module.values[value].op == Op::half_to_f32 ? module.resolve(module.operand(value, 0)) : ValueId::none;
}

/// If a float was converted from a half, returns the bits of that half. Otherwise returns ValueId::none.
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

/// Whether the module can ask for 16-bit denormals to be preserved without giving up the flushing of 32-bit ones.
bool can_preserve_half_denormals(const Site& site) {
    const Target& target = site.options.target;
    return target.lists(D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16) &&
           (target.lists(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE) ||
            site.module.properties.denormals != Denormals::flushed);
}

/// Some drivers fold a conversion to a half and back into a copy, even if it is marked as precise. Clearing the bits
/// that a half lacks restores the rounding on those drivers, and changes nothing on the others.
ValueId keep_half_rounding(const Site& site) {
    constexpr uint32_t half_precision = 0xffffe000;
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const ValueId bits = builder.bitcast(type.as_integer(), builder.emit(Op::fresize, type, {site.operand(0)}));
    return builder.bitcast(type,
                           builder.binary(Op::bit_and, bits, builder.constant(type.as_integer(), half_precision)));
}

} // namespace

/// Direct3D rounds toward zero. The driver is given only numbers that a half holds exactly, so its own rounding does
/// not matter. Denormal halves are computed separately, because it may flush them.
ValueId lower_f32_to_half(const Site& site) {
    constexpr uint32_t kept_bits = 0x7fffe000;
    constexpr uint32_t largest_half = 0x477fe000;
    constexpr uint32_t least_normal_half = 0x38800000;
    constexpr uint32_t infinity = 0x7f800000;
    constexpr double denormal_scale = 1 << 24;
    Builder& builder = site.builder;
    const auto with = [&](Op op, ValueId value, uint32_t bits) {
        return builder.binary(op, value, builder.uint(bits), op == Op::ushr ? Flags::in_range : 0);
    };

    if (const ValueId exact = exact_half_bits(builder, site.operand(0)); exact != ValueId::none)
        return exact;
    if (!site.options.workarounds.corrects_rounding)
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

/// Direct3D converts denormal halves exactly, and Vulkan may flush them unless the module asks it not to.
ValueId lower_half_to_f32(const Site& site) {
    constexpr double least_denormal = 1.0 / (1 << 24);
    Builder& builder = site.builder;
    const ValueId word = site.operand(0);
    const ValueId unpacked = builder.extract(builder.emit(Op::unpack_halves, f32x2, {word}), 0);
    if (!site.options.workarounds.corrects_rounding)
        return unpacked;
    if (can_preserve_half_denormals(site)) {
        site.module.properties.unpacks_denormal_halves = true;
        return unpacked;
    }
    const ValueId magnitude = builder.binary(Op::bit_and, word, builder.uint(0x7fff));
    const ValueId denormal =
        builder.binary(Op::fmul, builder.emit(Op::utof, f32, {magnitude}), builder.real(f32, least_denormal));
    // A flushed denormal may lose its sign, so the sign is taken from the half.
    const ValueId sign = builder.binary(Op::shl, builder.binary(Op::bit_and, word, builder.uint(0x8000)),
                                        builder.uint(16), Flags::in_range);
    const ValueId with_sign = builder.bitcast(f32, builder.binary(Op::bit_or, builder.bitcast(u32, denormal), sign));
    return builder.select(builder.compare(Op::ult, magnitude, builder.uint(0x400)), with_sign, unpacked);
}

ValueId lower_float_resize(const Site& site) {
    const Module& module = site.module;
    const ValueId source = module.resolve(site.operand(0));
    if (site.instruction.type.bits() == 32 && module.type_of(source).bits() == 16 &&
        module.values[source].op == Op::fresize && site.options.workarounds.corrects_rounding)
        return keep_half_rounding(site);

    // HLSL unpacks halves from a word through floats. A driver that sees a pair of halves can compute on both at once.
    const ValueId word = site.instruction.type == f16 ? packed_source(module, site.operand(0)) : ValueId::none;
    if (word == ValueId::none)
        return site.value;
    const auto shift = split_constant(module, word, Op::ushr);
    const bool is_high = shift && shift->constant == 16;
    const ValueId pair = site.builder.bitcast(f16.with_count(2), is_high ? shift->operand : word);
    return site.builder.extract(pair, is_high ? 1 : 0);
}

} // namespace d3dspv::passes
