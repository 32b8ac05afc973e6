#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;

/// Translates an operation whose arguments all have the result's type.
Value Intrinsics::float_operation(const Call& call) {
    const size_t count = info(call.op()).signature.size() - std::string_view("f:").size();
    if (call.type == f64 && has_trait(call.op(), traits::lacks_doubles))
        malformed("the operation does not take doubles");
    std::array<ValueId, 3> operands{};
    for (size_t i = 0; i < count; ++i)
        operands[i] = argument(call, i, float_result(call));
    return result(call, builder_.emit(call.op(), call.type, std::span(operands).first(count), 0, float_flags()));
}

Value Intrinsics::saturate(const Call& call) {
    return result(call, builder_.saturate(argument(call, 0, float_result(call))));
}

ValueId Intrinsics::float_argument(const Call& call) {
    const ValueId value = scalars_.get(call[0]);
    if (!builder_.type_of(value).is_float())
        malformed("the argument is not a float");
    return value;
}

Value Intrinsics::float_test(const Call& call) {
    return result(call, builder_.emit(call.op(), boolean, {float_argument(call)}));
}

/// Translates IsFinite and IsNormal by testing the exponent's bits, which a driver that assumes finite numbers cannot
/// fold away. The parameter is the smallest biased exponent that passes.
Value Intrinsics::has_ordinary_exponent(const Call& call) {
    const ValueId value = float_argument(call);
    const Type type = builder_.type_of(value).as_integer();
    const uint32_t fraction_bits = type.bits() == 16 ? 10 : type.bits() == 32 ? 23 : 52;
    const uint64_t all_ones = low_bits(type.bits() - 1) & ~low_bits(fraction_bits);
    const uint64_t least = uint64_t{call.parameter} << fraction_bits;
    ValueId exponent =
        builder_.emit(Op::bit_and, type, {builder_.bitcast(type, value), builder_.constant(type, all_ones)});
    if (least)
        exponent = builder_.binary(Op::isub, exponent, builder_.constant(type, least));
    return result(call, builder_.compare(Op::ult, exponent, builder_.constant(type, all_ones - least)));
}

Value Intrinsics::bit_scan(const Call& call) {
    const Op op = call.op();
    const ValueId value = scalars_.extended(call[0], op == Op::find_high_signed);
    const Type type = builder_.type_of(value);
    if (!type.is_integer())
        malformed("the argument is not an integer");
    ValueId scanned = builder_.emit(op, op == Op::bit_reverse ? type : u32, {value});

    // A narrow integer is held in a wider type, so results that count from the top bit must be adjusted.
    const uint32_t spare_bits = type.bits() - types_[call[0].type].bits;
    if (spare_bits && op == Op::bit_reverse) {
        scanned = builder_.binary(Op::ushr, scanned, builder_.constant(type, spare_bits));
    } else if (spare_bits && (op == Op::find_high_bit || op == Op::find_high_signed)) {
        const ValueId lowered = builder_.binary(Op::isub, scanned, builder_.uint(spare_bits));
        scanned = builder_.binary(Op::smax, lowered, builder_.uint(0xffffffff));
    }
    return result(call, scanned);
}

Value Intrinsics::integer_extreme(const Call& call) {
    const bool is_signed = call.op() == Op::smin || call.op() == Op::smax;
    const auto operand = [&](size_t index) {
        argument(call, index, integer_result(call));
        return scalars_.extended(call[index], is_signed);
    };
    return result(call, builder_.emit(call.op(), call.type, {operand(0), operand(1)}));
}

Value Intrinsics::integer_mad(const Call& call) {
    const Type type = integer_result(call);
    const ValueId product = builder_.emit(Op::imul, type, {argument(call, 0, type), argument(call, 1, type)});
    return result(call, builder_.binary(Op::iadd, product, argument(call, 2, type)));
}

Value Intrinsics::masked_distance(const Call& call) {
    return result(call, builder_.emit(Op::masked_distance, u32, {word(call, 0), word(call, 1), word(call, 2)}));
}

/// Computes the high and low halves of a product, or a quotient and a remainder.
Value Intrinsics::two_results(const Call& call) {
    const std::array operands = {word(call, 0), word(call, 1)};
    const Op second = call.op() == Op::udiv ? Op::urem : Op::imul;
    return fields(call,
                  builder_.construct({builder_.emit(call.op(), u32, operands), builder_.emit(second, u32, operands)}));
}

Value Intrinsics::with_carry(const Call& call) {
    const ValueId left = word(call, 0);
    const ValueId right = word(call, 1);
    const ValueId sum = builder_.binary(call.op(), left, right);
    const ValueId wraps =
        call.op() == Op::iadd ? builder_.compare(Op::ult, sum, left) : builder_.compare(Op::ult, left, right);
    return {Value::Kind::pair, types_.int_type(), sum, number(wraps)};
}

/// DXIL gives the width first, and VSIR last.
Value Intrinsics::bit_field(const Call& call) {
    if (call.op() == Op::bfi)
        return result(call, builder_.emit(Op::bfi, u32, {word(call, 3), word(call, 2), word(call, 1), word(call, 0)}));
    return result(call, builder_.emit(call.op(), u32, {word(call, 2), word(call, 1), word(call, 0)}));
}

Value Intrinsics::dot(const Call& call) {
    const uint32_t count = call.parameter;
    const Type type = float_result(call);
    return result(call, builder_.emit(Op::dot, type, {vector(call, 0, count, type), vector(call, count, count, type)},
                                      0, float_flags()));
}

/// Direct3D sums the products before it adds the accumulator, so the driver must keep this order. A product of two
/// halves is exact as a float.
Value Intrinsics::dot_add_halves(const Call& call) {
    const auto widened = [&](size_t index) { return scalars_.converted(call[index], Scalar::f32); };
    const ValueId product = builder_.emit(Op::fmul, f32, {widened(1), widened(3)}, 0, Flags::precise);
    const ValueId sum = builder_.emit(Op::fma, f32, {widened(2), widened(4), product}, 0, Flags::precise);
    return result(call, builder_.binary(Op::fadd, sum, argument(call, 0, f32), Flags::precise));
}

Value Intrinsics::dot_add_bytes(const Call& call) {
    ValueId sum = word(call, 0);
    for (uint32_t offset = 0; offset < 32; offset += 8) {
        const auto byte = [&](size_t index) {
            return builder_.emit(call.op(), u32, {word(call, index), builder_.uint(offset), builder_.uint(8)});
        };
        sum = builder_.binary(Op::iadd, sum, builder_.emit(Op::imul, u32, {byte(1), byte(2)}));
    }
    return result(call, sum);
}

Value Intrinsics::unpack_bytes(const Call& call) {
    const Op op = literal(call, 0) ? Op::sbfe : Op::ubfe;
    std::array<ValueId, 4> bytes{};
    for (uint32_t i = 0; i < 4; ++i)
        bytes[i] = builder_.emit(op, u32, {word(call, 1), builder_.uint(8 * i), builder_.uint(8)});
    return fields(call, builder_.construct(bytes));
}

/// Both clamping modes treat the inputs as signed.
Value Intrinsics::pack_bytes(const Call& call) {
    enum : uint32_t { truncates, clamps_unsigned, clamps_signed };
    const uint32_t mode = literal(call, 0);
    ValueId packed = builder_.uint(0);
    for (uint32_t i = 0; i < 4; ++i) {
        ValueId value = scalars_.converted(call[1 + i], Scalar::i32);
        if (mode != truncates) {
            value = builder_.binary(Op::smax, value, builder_.uint(mode == clamps_signed ? 0xffffff80 : 0));
            value = builder_.binary(Op::smin, value, builder_.uint(mode == clamps_signed ? 0x7f : 0xff));
        }
        packed = builder_.emit(Op::bfi, u32, {packed, value, builder_.uint(8 * i), builder_.uint(8)});
    }
    return result(call, packed);
}

Value Intrinsics::reduce_vector(const Call& call) {
    const Type type = scalar_result(call);
    if (type.is_float())
        malformed("the operation does not take floats");
    const Op op = !type.is_bool() ? call.op() : call.op() == Op::bit_and ? Op::logical_and : Op::logical_or;
    ValueId reduced = ValueId::none;
    for (uint32_t i = 0; i == 0 || i < types_[call[0].type].length; ++i) {
        Value element = composites_.part(call[0], i);
        reduced = i == 0 ? scalars_.get(element, type) : builder_.binary(op, reduced, scalars_.get(element, type));
    }
    return result(call, reduced);
}

Value Intrinsics::dot_vectors(const Call& call) {
    const Type type = float_result(call);
    ValueId sum = ValueId::none;
    for (uint32_t i = 0; i == 0 || i < types_[call[0].type].length; ++i) {
        std::array elements = {composites_.part(call[0], i), composites_.part(call[1], i)};
        const std::array operands = {scalars_.get(elements[0], type), scalars_.get(elements[1], type), sum};
        sum = builder_.emit(i == 0 ? Op::fmul : Op::fma, type, std::span(operands).first(i == 0 ? 2 : 3), 0,
                            float_flags());
    }
    return result(call, sum);
}

Value Intrinsics::make_double(const Call& call) {
    return result(call, builder_.bitcast(f64, vector(call, 0, 2, u32)));
}

Value Intrinsics::split_double(const Call& call) {
    return fields(call, builder_.bitcast(u32x2, argument(call, 0, f64)));
}

Value Intrinsics::bitcast(const Call& call) {
    const ValueId value = scalars_.get(call[0]);
    if (call.type.is_none() || call.type.is_bool() || builder_.type_of(value).bits() != call.type.bits())
        malformed("the argument and result differ in size");
    return result(call, builder_.bitcast(call.type, value));
}

Value Intrinsics::convert(const Call& call) {
    const Op op = call.op();
    const Type from = op == Op::f32_to_half ? f32 : op == Op::half_to_f32 ? u32 : f64;
    return result(call,
                  builder_.emit(op, op == Op::half_to_f32 || op == Op::fresize ? f32 : u32, {argument(call, 0, from)}));
}

} // namespace d3dspv::dxil
