// The handlers of arithmetic operations and conversions.
#include "dxil/composites.h"
#include "dxil/intrinsic_handlers.h"

namespace d3dspv::dxil::intrinsics {
namespace {

using namespace vsir;

ValueId float_argument(const Call& call) {
    const ValueId value = call.context.scalars.get(call[0]);
    if (!call.builder.type_of(value).is_float())
        malformed("the argument is not a float");
    return value;
}

} // namespace

/// Translates an operation whose arguments all have the result's type.
Value float_operation(const Call& call) {
    const size_t count = info(call.op()).signature.size() - std::string_view("f:").size();
    if (call.type == f64 && has_trait(call.op(), traits::lacks_doubles))
        malformed("the operation does not take doubles");
    std::array<ValueId, 3> operands{};
    for (size_t i = 0; i < count; ++i)
        operands[i] = call.argument(i, call.float_result());
    return call.result(
        call.builder.emit(call.op(), call.type, std::span(operands).first(count), 0, call.float_flags()));
}

Value saturate(const Call& call) {
    return call.result(call.builder.saturate(call.argument(0, call.float_result())));
}

Value float_test(const Call& call) {
    return call.result(call.builder.emit(call.op(), boolean, {float_argument(call)}));
}

/// Translates IsFinite and IsNormal by testing the exponent's bits, which a driver that assumes finite numbers cannot
/// fold away. The parameter is the smallest biased exponent that passes.
Value has_ordinary_exponent(const Call& call) {
    const ValueId value = float_argument(call);
    const Type type = call.builder.type_of(value).as_integer();
    const uint32_t fraction_bits = type.fraction_bits();
    const uint64_t all_ones = low_bits(type.bits() - 1) & ~low_bits(fraction_bits);
    const uint64_t least = uint64_t{call.parameter} << fraction_bits;
    ValueId exponent = call.builder.emit(Op::bit_and, type,
                                         {call.builder.bitcast(type, value), call.builder.constant(type, all_ones)});
    if (least)
        exponent = call.builder.binary(Op::isub, exponent, call.builder.constant(type, least));
    return call.result(call.builder.compare(Op::ult, exponent, call.builder.constant(type, all_ones - least)));
}

Value bit_scan(const Call& call) {
    const Op op = call.op();
    const ValueId value = call.context.scalars.extended(call[0], op == Op::find_high_signed);
    const Type type = call.builder.type_of(value);
    if (!type.is_integer())
        malformed("the argument is not an integer");
    ValueId scanned = call.builder.emit(op, op == Op::bit_reverse ? type : u32, {value});

    // A narrow integer is held in a wider type, so results that count from the top bit must be adjusted.
    const uint32_t spare_bits = type.bits() - call.context.types[call[0].type].bits;
    if (spare_bits && op == Op::bit_reverse) {
        scanned = call.builder.binary(Op::ushr, scanned, call.builder.constant(type, spare_bits));
    } else if (spare_bits && (op == Op::find_high_bit || op == Op::find_high_signed)) {
        const ValueId lowered = call.builder.binary(Op::isub, scanned, call.builder.uint(spare_bits));
        scanned = call.builder.binary(Op::smax, lowered, call.builder.uint(0xffffffff));
    }
    return call.result(scanned);
}

Value integer_extreme(const Call& call) {
    const bool is_signed = call.op() == Op::smin || call.op() == Op::smax;
    const auto operand = [&](size_t index) {
        call.argument(index, call.integer_result());
        return call.context.scalars.extended(call[index], is_signed);
    };
    return call.result(call.builder.emit(call.op(), call.type, {operand(0), operand(1)}));
}

Value integer_mad(const Call& call) {
    const Type type = call.integer_result();
    const ValueId product = call.builder.emit(Op::imul, type, {call.argument(0, type), call.argument(1, type)});
    return call.result(call.builder.binary(Op::iadd, product, call.argument(2, type)));
}

Value masked_distance(const Call& call) {
    return call.result(call.builder.emit(Op::masked_distance, u32, {call.word(0), call.word(1), call.word(2)}));
}

/// Computes the high and low halves of a product, or a quotient and a remainder.
Value two_results(const Call& call) {
    const std::array operands = {call.word(0), call.word(1)};
    const Op second = call.op() == Op::udiv ? Op::urem : Op::imul;
    return call.fields(call.builder.construct(
        {call.builder.emit(call.op(), u32, operands), call.builder.emit(second, u32, operands)}));
}

Value with_carry(const Call& call) {
    const ValueId left = call.word(0);
    const ValueId right = call.word(1);
    const ValueId sum = call.builder.binary(call.op(), left, right);
    const ValueId wraps =
        call.op() == Op::iadd ? call.builder.compare(Op::ult, sum, left) : call.builder.compare(Op::ult, left, right);
    return {Value::Kind::pair, call.context.types.int_type(), sum, number(wraps)};
}

/// DXIL gives the width first, and VSIR last.
Value bit_field_operation(const Call& call) {
    if (call.op() == Op::bfi)
        return call.result(call.builder.emit(Op::bfi, u32, {call.word(3), call.word(2), call.word(1), call.word(0)}));
    return call.result(call.builder.emit(call.op(), u32, {call.word(2), call.word(1), call.word(0)}));
}

Value dot(const Call& call) {
    const uint32_t count = call.parameter;
    const Type type = call.float_result();
    return call.result(call.builder.emit(Op::dot, type, {call.vector(0, count, type), call.vector(count, count, type)},
                                         0, call.float_flags()));
}

/// Direct3D sums the products before it adds the accumulator, so the driver must keep this order. A product of two
/// halves is exact as a float.
Value dot_add_halves(const Call& call) {
    const auto widened = [&](size_t index) { return call.context.scalars.converted(call[index], Scalar::f32); };
    const ValueId product = call.builder.emit(Op::fmul, f32, {widened(1), widened(3)}, 0, Flags::precise);
    const ValueId sum = call.builder.emit(Op::fma, f32, {widened(2), widened(4), product}, 0, Flags::precise);
    return call.result(call.builder.binary(Op::fadd, sum, call.argument(0, f32), Flags::precise));
}

Value dot_add_bytes(const Call& call) {
    const ValueId products = call.builder.emit(call.op(), u32, {call.word(1), call.word(2)});
    return call.result(call.builder.binary(Op::iadd, call.word(0), products));
}

Value unpack_bytes(const Call& call) {
    const Op op = call.literal(0) ? Op::sbfe : Op::ubfe;
    std::array<ValueId, 4> bytes{};
    for (uint32_t i = 0; i < 4; ++i)
        bytes[i] = call.builder.emit(op, u32, {call.word(1), call.builder.uint(8 * i), call.builder.uint(8)});
    return call.fields(call.builder.construct(bytes));
}

/// Both clamping modes treat the inputs as signed.
Value pack_bytes(const Call& call) {
    enum : uint32_t { truncates, clamps_unsigned, clamps_signed };
    const uint32_t mode = call.literal(0);
    ValueId packed = call.builder.uint(0);
    for (uint32_t i = 0; i < 4; ++i) {
        ValueId value = call.context.scalars.converted(call[1 + i], Scalar::i32);
        if (mode != truncates) {
            value = call.builder.binary(Op::smax, value, call.builder.uint(mode == clamps_signed ? 0xffffff80 : 0));
            value = call.builder.binary(Op::smin, value, call.builder.uint(mode == clamps_signed ? 0x7f : 0xff));
        }
        packed = call.builder.emit(Op::bfi, u32, {packed, value, call.builder.uint(8 * i), call.builder.uint(8)});
    }
    return call.result(packed);
}

Value reduce_vector(const Call& call) {
    const Type type = call.scalar_result();
    if (type.is_float())
        malformed("the operation does not take floats");
    const Op op = !type.is_bool() ? call.op() : call.op() == Op::bit_and ? Op::logical_and : Op::logical_or;
    ValueId reduced = ValueId::none;
    for (uint32_t i = 0; i == 0 || i < call.context.types[call[0].type].length; ++i) {
        Value element = call.context.composites.part(call[0], i);
        reduced = i == 0 ? call.context.scalars.get(element, type)
                         : call.builder.binary(op, reduced, call.context.scalars.get(element, type));
    }
    return call.result(reduced);
}

Value dot_vectors(const Call& call) {
    const Type type = call.float_result();
    ValueId sum = ValueId::none;
    for (uint32_t i = 0; i == 0 || i < call.context.types[call[0].type].length; ++i) {
        std::array elements = {call.context.composites.part(call[0], i), call.context.composites.part(call[1], i)};
        const std::array operands = {call.context.scalars.get(elements[0], type),
                                     call.context.scalars.get(elements[1], type), sum};
        sum = call.builder.emit(i == 0 ? Op::fmul : Op::fma, type, std::span(operands).first(i == 0 ? 2 : 3), 0,
                                call.float_flags());
    }
    return call.result(sum);
}

Value make_double(const Call& call) {
    return call.result(call.builder.bitcast(f64, call.vector(0, 2, u32)));
}

Value split_double(const Call& call) {
    return call.fields(call.builder.bitcast(u32x2, call.argument(0, f64)));
}

Value bitcast(const Call& call) {
    const ValueId value = call.context.scalars.get(call[0]);
    if (call.type.is_none() || call.type.is_bool() || call.builder.type_of(value).bits() != call.type.bits())
        malformed("the argument and result differ in size");
    return call.result(call.builder.bitcast(call.type, value));
}

Value convert(const Call& call) {
    const Op op = call.op();
    const Type from = op == Op::f32_to_half ? f32 : op == Op::half_to_f32 ? u32 : f64;
    return call.result(
        call.builder.emit(op, op == Op::half_to_f32 || op == Op::fresize ? f32 : u32, {call.argument(0, from)}));
}

} // namespace d3dspv::dxil::intrinsics
