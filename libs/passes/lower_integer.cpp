#include "base/bytes.h"
#include "passes/lowering.h"
#include "passes/value_range.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint64_t all_ones = ~uint64_t{0};

bool is_constant_without(const Module& module, ValueId value, uint64_t bits) {
    const Instruction& instruction = module.values[value];
    if (!instruction.is_constant())
        return false;
    for (uint32_t i = 0; i < instruction.type.count(); ++i) {
        if (component_bits(module, value, i) == (bits & low_bits(instruction.type.bits())))
            return false;
    }
    return true;
}

/// Returns `value & mask`, or the value itself if it is known to fit. The mask is one less than a power of two.
ValueId masked(Builder& builder, ValueId value, uint32_t mask) {
    if (const auto bits = known_bits(builder.module(), value))
        return builder.constant(builder.type_of(value), *bits & mask);
    if (upper_bound(builder.module(), value) <= mask)
        return value;
    return builder.binary(Op::bit_and, value, builder.constant(builder.type_of(value), mask));
}

ValueId shifted(Builder& builder, Op op, ValueId value, uint32_t count) {
    return builder.binary(op, value, builder.constant(builder.type_of(value), count), Flags::in_range);
}

/// The two halves of a 64-bit integer. Vulkan's bit operations accept only 32 bits.
struct Halves {
    Halves(Builder& builder, ValueId wide)
        : low(builder.resize(Op::uresize, Scalar::u32, wide)),
          high(builder.resize(Op::uresize, Scalar::u32, shifted(builder, Op::ushr, wide, 32))) {}

    ValueId low;
    ValueId high;
};

ValueId on_32_bits(Builder& builder, Op op, ValueId value) {
    const Op widening = op == Op::find_smsb ? Op::sresize : Op::uresize;
    return builder.unary(op, builder.resize(widening, Scalar::u32, value),
                         has_trait(op, traits::has_rule) ? Flags::in_range : 0);
}

/// Returns the position of the highest bit, counted from the bottom, or all ones if there is no such bit.
ValueId highest_bit(Builder& builder, Op op, ValueId value) {
    if (builder.type_of(value).bits() < 64)
        return on_32_bits(builder, op, value);
    if (op == Op::find_smsb)
        value = builder.binary(Op::bit_xor, value, shifted(builder, Op::sshr, value, 63));
    const Halves halves(builder, value);
    const ValueId low = on_32_bits(builder, Op::find_umsb, halves.low);
    const ValueId high = on_32_bits(builder, Op::find_umsb, halves.high);
    return builder.binary(Op::smax, low, builder.binary(Op::bit_or, high, builder.constant(builder.type_of(high), 32)));
}

} // namespace

/// In Direct3D, dividing by zero gives all ones as quotient and remainder. In SPIR-V it is undefined behaviour.
ValueId lower_unsigned_division(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const ValueId divisor = site.operand(1);
    if (is_constant_without(site.module, divisor, 0) ||
        range_in_block(site.module, divisor, site.facts, builder.block()).least != 0)
        return site.value;
    const ValueId result =
        site.emit_in_range({site.operand(0), builder.binary(Op::umax, divisor, builder.constant(type, 1))});
    const ValueId by_zero = builder.compare(Op::ieq, divisor, builder.constant(type, 0));
    return builder.select(by_zero, builder.constant(type, all_ones), result);
}

/// Direct3D leaves the result of a zero divisor or an overflow undefined. In SPIR-V they are undefined behaviour.
ValueId lower_signed_division(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const ValueId dividend = site.operand(0);
    ValueId divisor = site.operand(1);
    const uint64_t sign_bit = uint64_t{1} << (type.bits() - 1);
    // Unsigned division is shorter, and is the same if neither operand is negative.
    if (const UnsignedRange range = range_of(site.module, divisor);
        range.least != 0 && range.most < sign_bit && upper_bound(site.module, dividend) < sign_bit)
        return builder.binary(site.instruction.op == Op::sdiv ? Op::udiv : Op::urem, dividend, divisor,
                              Flags::in_range);
    if (!is_constant_without(site.module, divisor, 0) || !is_constant_without(site.module, divisor, all_ones)) {
        const auto equals = [&](ValueId value, uint64_t bits) {
            return builder.compare(Op::ieq, value, builder.constant(type, bits));
        };
        const ValueId is_least = equals(dividend, sign_bit);
        const ValueId overflows = builder.binary(Op::logical_and, is_least, equals(divisor, all_ones));
        const ValueId is_undefined = builder.binary(Op::logical_or, overflows, equals(divisor, 0));
        divisor = builder.select(is_undefined, builder.constant(type, 1), divisor);
    }
    const ValueId quotient = builder.binary(Op::sdiv, dividend, divisor, Flags::in_range);
    if (site.instruction.op == Op::sdiv)
        return quotient;
    // Vulkan leaves OpSRem undefined for negative operands.
    return builder.binary(Op::isub, dividend, builder.binary(Op::imul, quotient, divisor));
}

ValueId lower_shift(const Site& site) {
    site.set_operand(1, masked(site.builder, site.operand(1), site.instruction.type.bits() - 1));
    return site.value;
}

/// Direct3D takes the offset and the width modulo 32, and cuts off a field that runs past the top bit.
ValueId lower_bit_field(const Site& site) {
    Builder& builder = site.builder;
    const uint32_t offset_index = site.instruction.operand_count - 2U;
    const ValueId offset = masked(builder, site.operand(offset_index), 31);
    ValueId width = masked(builder, site.operand(offset_index + 1), 31);
    if (upper_bound(site.module, offset) + upper_bound(site.module, width) > 32)
        width = builder.binary(Op::umin, width, builder.binary(Op::isub, builder.uint(32), offset));
    site.set_operand(offset_index, offset);
    site.set_operand(offset_index + 1, width);
    return site.value;
}

/// Mesa turns exactly this form into the GPU's own instruction: absolute differences, summed before the addend.
ValueId lower_masked_distance(const Site& site) {
    Builder& builder = site.builder;
    const ValueId zero = builder.constant(site.instruction.type, 0);
    ValueId sum = ValueId::none;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const ValueId reference = masked(builder, shifted(builder, Op::ushr, site.operand(0), shift), 0xff);
        const ValueId source = masked(builder, shifted(builder, Op::ushr, site.operand(1), shift), 0xff);
        const ValueId difference = builder.binary(Op::isub, reference, source);
        const ValueId distance = builder.binary(Op::smax, difference, builder.unary(Op::ineg, difference));
        const ValueId term = builder.select(builder.compare(Op::ieq, reference, zero), zero, distance);
        sum = sum == ValueId::none ? term : builder.binary(Op::iadd, sum, term);
    }
    return builder.binary(Op::iadd, sum, site.operand(2));
}

ValueId lower_byte_dot(const Site& site) {
    if (site.options.target.lists(D3DSPV_FEATURE_INTEGER_DOT_PRODUCT))
        return site.value;
    Builder& builder = site.builder;
    const Op extraction = site.instruction.op == Op::sdot_bytes ? Op::sbfe : Op::ubfe;
    ValueId sum = builder.uint(0);
    for (uint32_t offset = 0; offset < 32; offset += 8) {
        const auto byte = [&](uint32_t index) {
            return builder.emit(extraction, u32, {site.operand(index), builder.uint(offset), builder.uint(8)}, 0,
                                Flags::in_range);
        };
        sum = builder.add(sum, builder.emit(Op::imul, u32, {byte(0), byte(1)}));
    }
    return sum;
}

ValueId lower_bit_reverse(const Site& site) {
    Builder& builder = site.builder;
    const Scalar scalar = site.instruction.type.scalar();
    if (scalar == Scalar::u32)
        return site.value;
    if (scalar == Scalar::u16)
        return builder.resize(Op::uresize, scalar,
                              shifted(builder, Op::ushr, on_32_bits(builder, Op::bit_reverse, site.operand(0)), 16));
    const Halves halves(builder, site.operand(0));
    const ValueId high = builder.resize(Op::uresize, scalar, on_32_bits(builder, Op::bit_reverse, halves.low));
    const ValueId low = builder.resize(Op::uresize, scalar, on_32_bits(builder, Op::bit_reverse, halves.high));
    return builder.binary(Op::bit_or, low, shifted(builder, Op::shl, high, 32));
}

ValueId lower_bit_count(const Site& site) {
    Builder& builder = site.builder;
    if (builder.type_of(site.operand(0)).bits() < 64)
        return on_32_bits(builder, Op::bit_count, site.operand(0));
    const Halves halves(builder, site.operand(0));
    const ValueId low = on_32_bits(builder, Op::bit_count, halves.low);
    return builder.binary(Op::iadd, low, on_32_bits(builder, Op::bit_count, halves.high));
}

ValueId lower_find_low_bit(const Site& site) {
    Builder& builder = site.builder;
    if (builder.type_of(site.operand(0)).bits() < 64)
        return on_32_bits(builder, Op::find_low_bit, site.operand(0));
    const Halves halves(builder, site.operand(0));
    const ValueId low = on_32_bits(builder, Op::find_low_bit, halves.low);
    const ValueId high = on_32_bits(builder, Op::find_low_bit, halves.high);
    // "Not found" is all ones, which the OR leaves unchanged and the minimum ignores.
    return builder.binary(Op::umin, low, builder.binary(Op::bit_or, high, builder.constant(builder.type_of(high), 32)));
}

ValueId lower_find_high_bit(const Site& site) {
    Builder& builder = site.builder;
    const uint32_t top = builder.type_of(site.operand(0)).bits() - 1;
    const Op search = site.instruction.op == Op::find_high_signed ? Op::find_smsb : Op::find_umsb;
    const ValueId from_bottom = highest_bit(builder, search, site.operand(0));
    const Type type = builder.type_of(from_bottom);
    const ValueId from_top = builder.binary(Op::isub, builder.constant(type, top), from_bottom);
    const ValueId not_found = builder.constant(type, all_ones);
    return builder.select(builder.compare(Op::ieq, from_bottom, not_found), not_found, from_top);
}

} // namespace d3dspv::passes
