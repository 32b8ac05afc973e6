// Lowerings of conversions to and from 16-bit floats.
#include "base/bytes.h"
#include "passes/float_range.h"
#include "passes/lowering.h"
#include "passes/origin.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Returns the word from whose low half a float was unpacked, or ValueId::none.
ValueId packed_source(const Module& module, ValueId value) {
    value = module.resolve(value);
    return module.values[value].op == Op::half_to_f32 ? module.resolve(module.operand(value, 0)) : ValueId::none;
}

/// Returns the half that a float was widened from, or ValueId::none.
ValueId half_source(const Module& module, ValueId value) {
    value = module.resolve(value);
    return module.values[value].op == Op::fresize && module.type_of(module.operand(value, 0)) == f16
               ? module.operand(value, 0)
               : ValueId::none;
}

/// Looks through a mask that keeps the low half of a word.
ValueId before_half_mask(const Module& module, ValueId word) {
    const auto masked = split_constant(module, word, Op::bit_and);
    return masked && masked->constant == 0xffff ? masked->operand : word;
}

/// Returns the f32_to_half that a word is the result of, or ValueId::none.
ValueId conversion_in(const Module& module, ValueId word) {
    word = origin_of(module, {before_half_mask(module, word), 0}).value;
    return module.values[word].op == Op::f32_to_half ? word : ValueId::none;
}

/// Does the same for a word whose high half holds that result.
ValueId conversion_in_high_half(const Module& module, ValueId word) {
    const auto product = split_product(module, word);
    return product && product->constant == 0x10000 ? conversion_in(module, product->operand) : ValueId::none;
}

/// Returns the word that holds the low half of `value`, and which half of that word it is.
Component find_packed_half(const Module& module, ValueId value) {
    value = before_half_mask(module, value);
    const auto shift = split_constant(module, value, Op::ushr);
    return shift && shift->constant == 16 ? Component{shift->operand, 1} : Component{module.resolve(value), 0};
}

/// Makes sure that the driver preserves 16-bit denormals when it converts `operand`. Returns false if the target cannot
/// do that, or could only by giving up the flushing of 32-bit ones.
bool keep_half_denormals(const Site& site, ValueId operand) {
    // NVIDIA's compiler flushes a denormal half when it unpacks a constant.
    if (site.driver().keeps_denormals_unasked)
        return site.folds_as_on_gpu(operand);
    const Target& target = site.options.target;
    Properties& properties = site.module.properties;
    properties.unpacks_denormal_halves =
        target.lists(D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16) &&
        (target.lists(D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE) || properties.denormals != Denormals::flushed);
    return properties.unpacks_denormal_halves;
}

/// The ways to convert a float to a half, from the cheapest.
enum class Packing : uint8_t { from_word, from_half, trusted, corrected, without_denormals };

Packing packing_of(const Site& site, ValueId source) {
    if (packed_source(site.module, source) != ValueId::none)
        return Packing::from_word;
    if (half_source(site.module, source) != ValueId::none)
        return Packing::from_half;
    // A value of minimum precision might have been a half all along, rounded in any way.
    if (!site.options.workarounds.corrects_rounding || (site.module.values[source].flags & Flags::relaxed) ||
        (site.driver().packs_halves_exactly && site.folds_as_on_gpu(source)))
        return Packing::trusted;
    return keep_half_denormals(site, source) ? Packing::corrected : Packing::without_denormals;
}

/// Packs one or two floats into a word, rounded as the driver likes.
ValueId pack(Builder& builder, Operands floats) {
    const ValueId high = floats.size() == 2 ? floats[1] : builder.real(f32, 0);
    return builder.emit(Op::pack_halves, u32, {builder.construct({floats[0], high})});
}

/// Direct3D rounds toward zero, so this steps back if the driver has rounded the other way. That also turns an overflow
/// into the largest half.
ValueId pack_and_correct(Builder& builder, Operands floats) {
    ValueId word = pack(builder, floats);
    // The mask also keeps the driver from folding the two conversions into a copy.
    const ValueId magnitudes =
        builder.binary(Op::bit_and, word, builder.uint(floats.size() == 2 ? 0x7fff7fff : 0x7fff));
    const ValueId rounded = builder.emit(Op::unpack_halves, f32x2, {magnitudes});
    for (uint32_t i = 0; i < floats.size(); ++i) {
        const ValueId magnitude = builder.unary(Op::fabs, floats[i]);
        const ValueId has_grown = builder.compare(Op::flt, magnitude, builder.extract(rounded, i));
        word = builder.binary(Op::isub, word,
                              builder.emit(Op::select, u32, {has_grown, builder.uint(1U << 16 * i), builder.uint(0)}));
    }
    return word;
}

/// Rounds toward zero on a driver that may flush denormal halves. The magnitude is computed as a normal half, as a
/// denormal one, and as an infinity or a NaN. Each way gives too little outside its own range, so the largest is right.
ValueId pack_without_denormals(Builder& builder, ValueId value) {
    constexpr uint32_t dropped_bits = 13;
    constexpr uint32_t difference_of_biases = (127 - 15) << 10;
    constexpr uint32_t largest_half = 0x7bff;
    constexpr int largest_exponent = 15;
    const auto with = [&](Op op, ValueId operand, uint32_t bits) {
        return builder.binary(op, operand, builder.uint(bits), op == Op::ushr ? Flags::in_range : 0);
    };
    const FloatRange range = float_range_of(builder.module(), {value, 0});
    const ValueId bits = builder.bitcast(u32, value);
    const ValueId magnitude = builder.unary(Op::fabs, value);
    const ValueId kept = builder.emit(
        Op::ubfe, u32, {bits, builder.uint(dropped_bits), builder.uint(31 - dropped_bits)}, 0, Flags::in_range);
    ValueId half = with(Op::isub, kept, difference_of_biases);
    if (!range.is_number || range.exponent > largest_exponent)
        half = with(Op::smin, half, largest_half);

    const ValueId small = builder.binary(Op::fmin, magnitude, builder.constant(f32, least_normal_half_bits));
    const ValueId denormal = builder.binary(Op::fmul, small, builder.real(f32, 0x1p24));
    half = builder.binary(Op::smax, half, builder.emit(Op::ftou, u32, {denormal}, 0, Flags::in_range));
    if (!range.is_finite()) {
        const ValueId special = builder.binary(Op::fmul, magnitude, builder.real(f32, 0x1p-114), Flags::precise);
        half = builder.binary(Op::smax, half, pack(builder, {special}));
    }
    return builder.binary(Op::bit_or, half, with(Op::bit_and, with(Op::ushr, bits, 16), 0x8000));
}

/// Repairs the pair that was unpacked from `word` by a driver that may flush denormals. A denormal is the difference of
/// two halves with the least normal exponent. For any other half that difference is smaller, so the larger magnitude
/// is the right one. The bits cannot be compared as integers, because NVIDIA's GPUs unpack a NaN without its sign.
ValueId restore_denormals(Builder& builder, ValueId word, ValueId pair) {
    constexpr uint32_t signs = 0x80008000;
    constexpr uint32_t fractions = 0x03ff03ff;
    constexpr uint32_t least_exponents = 0x04000400;
    const auto with_least_exponent = [&](uint32_t kept) {
        const ValueId masked = builder.reuse_or_emit(Op::bit_and, u32, {word, builder.uint(kept)});
        const ValueId halves = builder.reuse_or_emit(Op::bit_or, u32, {masked, builder.uint(least_exponents)});
        return builder.reuse_or_emit(Op::unpack_halves, f32x2, {halves});
    };
    const ValueId denormals =
        builder.reuse_or_emit(Op::fsub, f32x2, {with_least_exponent(signs | fractions), with_least_exponent(signs)});
    const auto magnitude = [&](ValueId value) { return builder.reuse_or_emit(Op::fabs, f32x2, {value}); };
    const ValueId was_flushed =
        builder.reuse_or_emit(Op::flt, boolean.with_count(2), {magnitude(pair), magnitude(denormals)});
    return builder.reuse_or_emit(Op::select, f32x2, {was_flushed, denormals, pair});
}

} // namespace

ValueId lower_f32_to_half(const Site& site) {
    Builder& builder = site.builder;
    const ValueId source = site.operand(0);
    switch (packing_of(site, source)) {
    case Packing::from_word:
        return builder.binary(Op::bit_and, packed_source(site.module, source), builder.uint(0xffff));
    case Packing::from_half:
        return builder.bitcast(u32, builder.construct({half_source(site.module, source), builder.constant(f16, 0)}));
    case Packing::trusted: return pack(builder, {source});
    case Packing::corrected: return pack_and_correct(builder, {source});
    default: return pack_without_denormals(builder, source);
    }
}

/// HLSL packs two halves as `f32tof16(a) | f32tof16(b) << 16`. If they are converted together, they need no shift.
ValueId shorten_pair_of_halves(const Site& site) {
    Builder& builder = site.builder;
    const Module& module = site.module;
    const uint32_t low_side = conversion_in(module, site.operand(0)) == ValueId::none ? 1 : 0;
    const ValueId low = conversion_in(module, site.operand(low_side));
    const ValueId high = low == ValueId::none ? low : conversion_in_high_half(module, site.operand(1 - low_side));
    if (high == ValueId::none || site.instruction.type != u32)
        return site.value;
    const std::array floats = {module.operand(low, 0), module.operand(high, 0)};
    const Packing packing = packing_of(site, floats[0]);
    // The driver folds the code for a constant only if that code is separate.
    if (packing != packing_of(site, floats[1]) || module.values[floats[0]].is_constant() ||
        module.values[floats[1]].is_constant())
        return site.value;
    switch (packing) {
    case Packing::from_half:
        return builder.bitcast(u32,
                               builder.construct({half_source(module, floats[0]), half_source(module, floats[1])}));
    case Packing::trusted: return pack(builder, floats);
    case Packing::corrected: return pack_and_correct(builder, floats);
    default: return site.value;
    }
}

/// Direct3D converts denormal halves exactly, and Vulkan may flush them unless the module asks it not to.
ValueId lower_half_to_f32(const Site& site) {
    Builder& builder = site.builder;
    const auto [word, half] = find_packed_half(site.module, site.operand(0));
    const ValueId pair = builder.reuse_or_emit(Op::unpack_halves, f32x2, {word});
    if (!site.options.workarounds.corrects_rounding || (site.instruction.flags & Flags::relaxed) ||
        site.driver().packs_halves_exactly || keep_half_denormals(site, site.operand(0)))
        return builder.extract(pair, half);
    return builder.extract(restore_denormals(builder, word, pair), half);
}

/// Some drivers fold a conversion to a half and back into a copy, even if it is marked as precise.
bool may_lose_half_rounding(const Site& site) {
    const Instruction& source = site.module.values[site.module.resolve(site.operand(0))];
    return site.instruction.type.bits() == 32 && source.type.bits() == 16 && source.op == Op::fresize &&
           !(source.flags & Flags::relaxed) && site.options.workarounds.corrects_rounding &&
           !site.driver().keeps_precise_conversions;
}

/// Clearing the bits that a half lacks restores the rounding on those drivers, and changes nothing on the others.
ValueId keep_half_rounding(const Site& site) {
    constexpr uint32_t half_precision = 0xffffe000;
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const ValueId bits = builder.bitcast(type.as_integer(), builder.emit(Op::fresize, type, {site.operand(0)}));
    return builder.bitcast(type,
                           builder.binary(Op::bit_and, bits, builder.constant(type.as_integer(), half_precision)));
}

/// HLSL unpacks halves from a word through floats. A driver that sees a pair of halves can compute on both at once.
ValueId shorten_unpacked_half(const Site& site) {
    const Module& module = site.module;
    const ValueId word = site.instruction.type == f16 ? packed_source(module, site.operand(0)) : ValueId::none;
    if (word == ValueId::none)
        return site.value;
    const auto [pair, half] = find_packed_half(module, word);
    return site.builder.extract(site.builder.bitcast(f16.with_count(2), pair), half);
}

} // namespace d3dspv::passes
