#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;

Value Intrinsics::wave_test(const Call& call) {
    if (call.op() == Op::wave_is_first)
        return result(call, builder_.emit(call.op(), boolean, {}));
    const ValueId value =
        call.op() == Op::wave_all_equal ? scalars_.extended(call[0], false) : argument(call, 0, boolean);
    return result(call, builder_.emit(call.op(), boolean, {value}));
}

Value Intrinsics::wave_ballot(const Call& call) {
    return fields(call, builder_.emit(Op::wave_ballot, u32x4, {argument(call, 0, boolean)}));
}

Value Intrinsics::wave_count(const Call& call) {
    return result(call, builder_.emit(call.op(), u32, {wave_ballot(call).id}));
}

Value Intrinsics::wave_read(const Call& call) {
    const ValueId value = argument(call, 0, call.type);
    return result(call, call.op() == Op::wave_read_first ? builder_.unary(call.op(), value)
                                                         : builder_.binary(call.op(), value, word(call, 1)));
}

Value Intrinsics::wave_arithmetic(const Call& call) {
    // The rows are sum, product, minimum and maximum. The columns are the signed, unsigned and float forms.
    static constexpr std::array<std::array<Reduction, 3>, 4> reductions = {
        {{Reduction::iadd, Reduction::iadd, Reduction::fadd},
         {Reduction::imul, Reduction::imul, Reduction::fmul},
         {Reduction::smin, Reduction::umin, Reduction::fmin},
         {Reduction::smax, Reduction::umax, Reduction::fmax}}};
    const uint32_t kind = literal(call, 1);
    const bool is_signed = literal(call, 2) == 0;
    const Type type = builder_.type_of(argument(call, 0, call.type));
    if (kind >= reductions.size() || type.is_bool())
        malformed("there is no operation {} on {}", kind, type_name(type));
    const Reduction reduction = reductions[kind][type.is_float() ? 2 : is_signed ? 0 : 1];
    return result(call, builder_.emit(call.op(), type, {scalars_.extended(call[0], is_signed)}, number(reduction)));
}

Value Intrinsics::wave_bitwise(const Call& call) {
    static constexpr std::array reductions = {Reduction::bit_and, Reduction::bit_or, Reduction::bit_xor};
    const uint32_t kind = literal(call, 1);
    if (kind >= reductions.size())
        malformed("there is no operation {}", kind);
    return result(call, builder_.emit(Op::wave_reduce, call.type, {argument(call, 0, integer_result(call))},
                                      number(reductions[kind])));
}

Value Intrinsics::wave_match(const Call& call) {
    const auto match = [&](Value value) {
        return builder_.emit(Op::wave_match, u32x4, {scalars_.extended(value, false)});
    };
    const LlvmType& type = types_[call[0].type];
    ValueId lanes = match(type.is_vector ? composites_.part(call[0], 0) : call[0]);
    for (uint32_t i = 1; i < type.length; ++i)
        lanes = builder_.binary(Op::bit_and, lanes, match(composites_.part(call[0], i)));
    return fields(call, lanes);
}

Value Intrinsics::wave_multi_prefix(const Call& call) {
    using enum Reduction;
    static constexpr std::array reductions = {iadd, bit_and, bit_or, bit_xor, imul};
    const uint32_t kind = literal(call, 5);
    const Type type = scalar_result(call);
    if (kind >= reductions.size() || type.is_bool() || (type.is_float() && reductions[kind] >= bit_and))
        malformed("there is no operation {} on {}", kind, type_name(type));
    const Reduction reduction = !type.is_float() ? reductions[kind] : reductions[kind] == iadd ? fadd : fmul;
    return result(call, builder_.emit(Op::wave_multi_prefix, type, {argument(call, 0, type), vector(call, 1, 4, u32)},
                                      number(reduction)));
}

Value Intrinsics::wave_multi_count(const Call& call) {
    const ValueId ballot = wave_ballot(call).id;
    return result(
        call, builder_.emit(Op::ballot_prefix, u32, {builder_.binary(Op::bit_and, ballot, vector(call, 1, 4, u32))}));
}

/// Computes whether the condition holds in any lane of the quad, or in all four.
Value Intrinsics::quad_vote(const Call& call) {
    const Op combine = literal(call, 1) == 0 ? Op::logical_or : Op::logical_and;
    ValueId vote = argument(call, 0, boolean);
    for (const uint32_t direction : {0U, 1U})
        vote = builder_.binary(combine, vote, builder_.emit(Op::quad_swap, boolean, {vote}, direction));
    return result(call, vote);
}

Value Intrinsics::quad_swap(const Call& call) {
    const uint32_t direction = literal(call, 1);
    if (direction > 2)
        malformed("there is no direction {}", direction);
    return result(call, builder_.emit(Op::quad_swap, call.type, {argument(call, 0, call.type)}, direction));
}

} // namespace d3dspv::dxil
