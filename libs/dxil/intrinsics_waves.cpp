// The handlers of wave and quad operations.
#include "dxil/composites.h"
#include "dxil/intrinsic_handlers.h"

namespace d3dspv::dxil::intrinsics {

using namespace vsir;

Value wave_test(const Call& call) {
    if (call.op() == Op::wave_is_first)
        return call.result(call.builder.emit(call.op(), boolean, {}));
    const ValueId value =
        call.op() == Op::wave_all_equal ? call.context.scalars.extended(call[0], false) : call.argument(0, boolean);
    return call.result(call.builder.emit(call.op(), boolean, {value}));
}

Value wave_ballot(const Call& call) {
    return call.fields(call.builder.emit(Op::wave_ballot, u32x4, {call.argument(0, boolean)}));
}

Value wave_count(const Call& call) {
    return call.result(call.builder.emit(call.op(), u32, {wave_ballot(call).id}));
}

Value wave_read(const Call& call) {
    const ValueId value = call.argument(0, call.type);
    return call.result(call.op() == Op::wave_read_first ? call.builder.unary(call.op(), value)
                                                        : call.builder.binary(call.op(), value, call.word(1)));
}

Value wave_arithmetic(const Call& call) {
    // The rows are sum, product, minimum and maximum. The columns are the signed, unsigned and float forms.
    static constexpr std::array<std::array<Reduction, 3>, 4> reductions = {
        {{Reduction::iadd, Reduction::iadd, Reduction::fadd},
         {Reduction::imul, Reduction::imul, Reduction::fmul},
         {Reduction::smin, Reduction::umin, Reduction::fmin},
         {Reduction::smax, Reduction::umax, Reduction::fmax}}};
    const uint32_t kind = call.literal(1);
    const bool is_signed = call.literal(2) == 0;
    const Type type = call.builder.type_of(call.argument(0, call.type));
    if (kind >= reductions.size() || type.is_bool())
        malformed("there is no operation {} on {}", kind, type_name(type));
    const Reduction reduction = reductions[kind][type.is_float() ? 2 : is_signed ? 0 : 1];
    return call.result(
        call.builder.emit(call.op(), type, {call.context.scalars.extended(call[0], is_signed)}, number(reduction)));
}

Value wave_bitwise(const Call& call) {
    static constexpr std::array reductions = {Reduction::bit_and, Reduction::bit_or, Reduction::bit_xor};
    const uint32_t kind = call.literal(1);
    if (kind >= reductions.size())
        malformed("there is no operation {}", kind);
    return call.result(call.builder.emit(Op::wave_reduce, call.type, {call.argument(0, call.integer_result())},
                                         number(reductions[kind])));
}

Value wave_match(const Call& call) {
    const auto match = [&](Value value) {
        return call.builder.emit(Op::wave_match, u32x4, {call.context.scalars.extended(value, false)});
    };
    const LlvmType& type = call.context.types[call[0].type];
    ValueId lanes = match(type.is_vector ? call.context.composites.part(call[0], 0) : call[0]);
    for (uint32_t i = 1; i < type.length; ++i)
        lanes = call.builder.binary(Op::bit_and, lanes, match(call.context.composites.part(call[0], i)));
    return call.fields(lanes);
}

Value wave_multi_prefix(const Call& call) {
    using enum Reduction;
    static constexpr std::array reductions = {iadd, bit_and, bit_or, bit_xor, imul};
    const uint32_t kind = call.literal(5);
    const Type type = call.scalar_result();
    if (kind >= reductions.size() || type.is_bool() || (type.is_float() && reductions[kind] >= bit_and))
        malformed("there is no operation {} on {}", kind, type_name(type));
    const Reduction reduction = !type.is_float() ? reductions[kind] : reductions[kind] == iadd ? fadd : fmul;
    return call.result(call.builder.emit(Op::wave_multi_prefix, type, {call.argument(0, type), call.vector(1, 4, u32)},
                                         number(reduction)));
}

Value wave_multi_count(const Call& call) {
    const ValueId ballot = wave_ballot(call).id;
    return call.result(
        call.builder.emit(Op::ballot_prefix, u32, {call.builder.binary(Op::bit_and, ballot, call.vector(1, 4, u32))}));
}

/// Computes whether the condition holds in any lane of the quad, or in all four.
Value quad_vote(const Call& call) {
    const Op combine = call.literal(1) == 0 ? Op::logical_or : Op::logical_and;
    ValueId vote = call.argument(0, boolean);
    for (const uint32_t direction : {0U, 1U})
        vote = call.builder.binary(combine, vote, call.builder.emit(Op::quad_swap, boolean, {vote}, direction));
    return call.result(vote);
}

Value quad_swap(const Call& call) {
    const uint32_t direction = call.literal(1);
    if (direction > 2)
        malformed("there is no direction {}", direction);
    return call.result(call.builder.emit(Op::quad_swap, call.type, {call.argument(0, call.type)}, direction));
}

} // namespace d3dspv::dxil::intrinsics
