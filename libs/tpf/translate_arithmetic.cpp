#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// Returns the type that an operand letter in opcodes.inc stands for.
Scalar scalar_of(char kind) {
    return kind == 'f' ? Scalar::f32 : kind == 'd' ? Scalar::f64 : Scalar::u32;
}

} // namespace

uint32_t Translator::result_mask(uint32_t destination) const {
    const uint32_t mask = operand(destination).mask;
    if (mask == 0 && operand(destination).type() != RegisterType::null)
        malformed("the destination has no components");
    return mask ? mask : 1;
}

/// Reads a source, numbered from 0, with one component for each that the destination writes. A double spans two
/// components. If only one of the two operands holds doubles, the other's components are counted from x.
ValueId Translator::read_source(uint32_t source, uint32_t destination) {
    const OpcodeInfo& row = info(instruction_.opcode);
    const char kind = row.sources[source];
    uint32_t mask = result_mask(destination);
    if (row.destinations[destination] == 'd') {
        if (mask != 0b0011 && mask != 0b1100 && mask != 0b1111)
            malformed("a double needs the components xy or zw");
        if (kind != 'd')
            mask = mask == 0b1111 ? 0b11 : 0b01;
    } else if (kind == 'd') {
        if (std::popcount(mask) > 2)
            malformed("an instruction that reads doubles can write at most two components");
        mask = std::popcount(mask) == 2 ? 0b1111 : 0b0011;
    }
    return read(size32(row.destinations) + source, mask, scalar_of(kind));
}

/// Applies an operation to the listed sources. The result has their type unless another is given.
ValueId Translator::compute(Op op, std::initializer_list<uint32_t> sources, Scalar result, uint32_t destination) {
    std::array<ValueId, 4> values{};
    uint32_t count = 0;
    for (const uint32_t source : sources)
        values[count++] = read_source(source, destination);
    const Type type =
        result == Scalar::none ? builder_.type_of(values[0]) : builder_.type_of(values[0]).with_scalar(result);
    return builder_.emit(op, type, std::span(values).first(count), 0, type.is_float() ? float_flags() : 0);
}

/// Does the same as compute() for an operation that takes only scalars, one component at a time.
ValueId Translator::compute_each(Op op, std::initializer_list<uint32_t> sources, Scalar result) {
    std::array<ValueId, 4> results{};
    uint32_t result_count = 0;
    for (uint32_t mask = result_mask(0); mask; mask &= mask - 1) {
        std::array<ValueId, 4> values{};
        uint32_t count = 0;
        for (const uint32_t source : sources)
            values[count++] =
                read(1 + source, 1U << std::countr_zero(mask), scalar_of(info(instruction_.opcode).sources[source]));
        results[result_count++] = builder_.emit(op, Type(result), std::span(values).first(count));
    }
    return builder_.construct(std::span(results).first(result_count));
}

/// Compilers use `and`, `or` and `xor` to combine and select with the masks that comparisons give. The register file
/// still holds such masks as bools, so these cases become logical operations and selects.
ValueId Translator::compute_bitwise(Op op, Op logical) {
    if (operand(1).negated() || operand(2).negated())
        return compute(op, {0, 1});
    Components first = fetch(operand(1), result_mask(0), Scalar::u32);
    Components second = fetch(operand(2), result_mask(0), Scalar::u32);
    if (registers_.are_bools(second))
        std::swap(first, second);
    if (registers_.are_bools(second) || (op == Op::bit_and && registers_.are_bools(first))) {
        const ValueId condition = registers_.read(first, Scalar::boolean);
        if (registers_.are_bools(second))
            return builder_.binary(logical, condition, registers_.read(second, Scalar::boolean));
        const ValueId kept = registers_.read(second, common_scalar(second, second));
        return builder_.select(condition, kept, builder_.constant(builder_.type_of(kept), 0));
    }
    const ValueId left = registers_.read(first, Scalar::u32);
    return builder_.binary(op, left, registers_.read(second, Scalar::u32));
}

/// Selects between the operands at the positions `if_true` and `if_false`. The condition is the first source.
ValueId Translator::compute_select(uint32_t destination, uint32_t if_true, uint32_t if_false) {
    const uint32_t mask = result_mask(destination);
    const ValueId condition = read_condition(destination_count(), mask);
    const Components first = read_bits(if_true, mask);
    const Components second = read_bits(if_false, mask);
    Scalar scalar = common_scalar(first, second);
    if (instruction_.saturates())
        scalar = Scalar::f32;
    else if (registers_.are_bools(first) && registers_.are_bools(second))
        scalar = Scalar::boolean;
    const ValueId chosen = registers_.read(first, scalar);
    return builder_.select(condition, chosen, registers_.read(second, scalar));
}

ValueId Translator::compute_dot(uint32_t count) {
    return builder_.emit(Op::dot, f32, {read_floats(1, count), read_floats(2, count)}, 0, float_flags());
}

ValueId Translator::compute_reciprocal() {
    const ValueId value = read_source(0);
    return builder_.binary(Op::fdiv, builder_.real(builder_.type_of(value), 1), value, float_flags());
}

/// Computes one of the two results of uaddc or usubb: the sum or difference, or the carry or borrow.
ValueId Translator::compute_carry(uint32_t destination) {
    const bool adds = instruction_.opcode == Opcode::uaddc;
    const ValueId left = read_source(0, destination);
    const ValueId right = read_source(1, destination);
    const ValueId result = builder_.binary(adds ? Op::iadd : Op::isub, left, right);
    if (destination == 0)
        return result;
    const Type type = builder_.type_of(result);
    const ValueId wraps = adds ? builder_.compare(Op::ult, result, left) : builder_.compare(Op::ult, left, right);
    const ValueId one = builder_.constant(type, 1);
    return builder_.select(wraps, one, builder_.constant(type, 0));
}

void Translator::translate_move() {
    if (instruction_.saturates())
        write(0, read(1, result_mask(0), Scalar::f32));
    else
        store(operand(0), read_bits(1, result_mask(0)));
}

/// Computes both results before writing either, because a destination may also be a source.
template <typename Compute>
void Translator::write_both(Compute compute_for) {
    std::array<ValueId, 2> results{};
    for (const uint32_t destination : {0U, 1U}) {
        if (operand(destination).type() != RegisterType::null)
            results[destination] = compute_for(destination);
    }
    for (const uint32_t destination : {0U, 1U}) {
        if (results[destination] != ValueId::none)
            write(destination, results[destination]);
    }
}

/// The instructions with one result. Gives ValueId::none for any other.
ValueId Translator::compute_result() {
    constexpr Scalar boolean = Scalar::boolean;
    switch (instruction_.opcode) {
    case Opcode::add:
    case Opcode::dadd: return compute(Op::fadd, {0, 1});
    case Opcode::mul:
    case Opcode::dmul: return compute(Op::fmul, {0, 1});
    case Opcode::div:
    case Opcode::ddiv: return compute(Op::fdiv, {0, 1});
    case Opcode::mad:
    case Opcode::dfma: return compute(Op::fma, {0, 1, 2});
    case Opcode::min:
    case Opcode::dmin: return compute(Op::fmin, {0, 1});
    case Opcode::max:
    case Opcode::dmax: return compute(Op::fmax, {0, 1});
    case Opcode::rcp:
    case Opcode::drcp: return compute_reciprocal();
    case Opcode::dp2: return compute_dot(2);
    case Opcode::dp3: return compute_dot(3);
    case Opcode::dp4: return compute_dot(4);
    case Opcode::sqrt: return compute(Op::sqrt, {0});
    case Opcode::rsq: return compute(Op::rsqrt, {0});
    case Opcode::exp: return compute(Op::exp2, {0});
    case Opcode::log: return compute(Op::log2, {0});
    case Opcode::frc: return compute(Op::fract, {0});
    case Opcode::round_ne: return compute(Op::round_even, {0});
    case Opcode::round_ni: return compute(Op::floor, {0});
    case Opcode::round_pi: return compute(Op::ceil, {0});
    case Opcode::round_z: return compute(Op::trunc, {0});
    case Opcode::deriv_rtx:
    case Opcode::deriv_rtx_coarse: return compute(Op::ddx_coarse, {0});
    case Opcode::deriv_rty:
    case Opcode::deriv_rty_coarse: return compute(Op::ddy_coarse, {0});
    case Opcode::deriv_rtx_fine: return compute(Op::ddx_fine, {0});
    case Opcode::deriv_rty_fine: return compute(Op::ddy_fine, {0});

    case Opcode::eq:
    case Opcode::deq: return compute(Op::feq, {0, 1}, boolean);
    case Opcode::ne:
    case Opcode::dne: return compute(Op::fne_unordered, {0, 1}, boolean);
    case Opcode::lt:
    case Opcode::dlt: return compute(Op::flt, {0, 1}, boolean);
    case Opcode::ge:
    case Opcode::dge: return compute(Op::fle, {1, 0}, boolean);
    case Opcode::ieq: return compute(Op::ieq, {0, 1}, boolean);
    case Opcode::ine: return compute(Op::ine, {0, 1}, boolean);
    case Opcode::ilt: return compute(Op::slt, {0, 1}, boolean);
    case Opcode::ige: return compute(Op::sle, {1, 0}, boolean);
    case Opcode::ult: return compute(Op::ult, {0, 1}, boolean);
    case Opcode::uge: return compute(Op::ule, {1, 0}, boolean);

    case Opcode::iadd: return compute(Op::iadd, {0, 1});
    case Opcode::ineg: return compute(Op::ineg, {0});
    case Opcode::imad:
    case Opcode::umad: {
        const ValueId product = compute(Op::imul, {0, 1});
        return builder_.binary(Op::iadd, product, read_source(2));
    }
    case Opcode::imin: return compute(Op::smin, {0, 1});
    case Opcode::imax: return compute(Op::smax, {0, 1});
    case Opcode::umin: return compute(Op::umin, {0, 1});
    case Opcode::umax: return compute(Op::umax, {0, 1});
    case Opcode::and_: return compute_bitwise(Op::bit_and, Op::logical_and);
    case Opcode::or_: return compute_bitwise(Op::bit_or, Op::logical_or);
    case Opcode::xor_: return compute_bitwise(Op::bit_xor, Op::logical_xor);
    case Opcode::not_: return compute(Op::bit_not, {0});
    case Opcode::ishl: return compute(Op::shl, {0, 1});
    case Opcode::ishr: return compute(Op::sshr, {0, 1});
    case Opcode::ushr: return compute(Op::ushr, {0, 1});
    case Opcode::ubfe: return compute_each(Op::ubfe, {2, 1, 0}, Scalar::u32);
    case Opcode::ibfe: return compute_each(Op::sbfe, {2, 1, 0}, Scalar::u32);
    case Opcode::bfi: return compute_each(Op::bfi, {3, 2, 1, 0}, Scalar::u32);
    case Opcode::msad: return compute(Op::masked_distance, {0, 1, 2});
    case Opcode::bfrev: return compute(Op::bit_reverse, {0});
    case Opcode::countbits: return compute(Op::bit_count, {0});
    case Opcode::firstbit_lo: return compute(Op::find_low_bit, {0});
    case Opcode::firstbit_hi: return compute(Op::find_high_bit, {0});
    case Opcode::firstbit_shi: return compute(Op::find_high_signed, {0});

    case Opcode::ftoi:
    case Opcode::dtoi: return compute(Op::ftos, {0}, Scalar::u32);
    case Opcode::ftou:
    case Opcode::dtou: return compute(Op::ftou, {0}, Scalar::u32);
    case Opcode::itof: return compute(Op::stof, {0}, Scalar::f32);
    case Opcode::utof: return compute(Op::utof, {0}, Scalar::f32);
    case Opcode::itod: return compute(Op::stof, {0}, Scalar::f64);
    case Opcode::utod: return compute(Op::utof, {0}, Scalar::f64);
    case Opcode::ftod: return compute(Op::fresize, {0}, Scalar::f64);
    case Opcode::dtof: return compute(Op::fresize, {0}, Scalar::f32);
    case Opcode::f32tof16: return compute_each(Op::f32_to_half, {0}, Scalar::u32);
    case Opcode::f16tof32: return compute_each(Op::half_to_f32, {0}, Scalar::f32);

    case Opcode::movc: return compute_select(0, 2, 3);
    case Opcode::dmov: return read_source(0);
    case Opcode::dmovc: {
        // The condition's x decides for xy and its y for zw, even where zw is written alone.
        const uint32_t mask = result_mask(0);
        const ValueId condition = read_condition(1, mask == 0b1111 ? 0b11 : mask == 0b1100 ? 0b10 : 0b01);
        const ValueId if_true = read_source(1);
        return builder_.select(condition, if_true, read_source(2));
    }
    default: return ValueId::none;
    }
}

bool Translator::translate_arithmetic() {
    if (const ValueId result = compute_result(); result != ValueId::none) {
        write(0, result);
        return true;
    }
    const auto write_pair = [&](Op first, Op second, std::initializer_list<uint32_t> sources) {
        write_both([&](uint32_t destination) {
            return compute(destination ? second : first, sources, Scalar::none, destination);
        });
    };
    switch (instruction_.opcode) {
    case Opcode::mov: translate_move(); break;
    case Opcode::sincos: write_pair(Op::sin, Op::cos, {0}); break;
    case Opcode::udiv: write_pair(Op::udiv, Op::urem, {0, 1}); break;
    case Opcode::imul: write_pair(Op::smul_high, Op::imul, {0, 1}); break;
    case Opcode::umul: write_pair(Op::umul_high, Op::imul, {0, 1}); break;
    case Opcode::uaddc:
    case Opcode::usubb: write_both([&](uint32_t destination) { return compute_carry(destination); }); break;
    case Opcode::swapc:
        write_both([&](uint32_t destination) { return compute_select(destination, 4 - destination, 3 + destination); });
        break;
    case Opcode::eval_centroid: translate_evaluation(Op::load_at_centroid); break;
    case Opcode::eval_sample_index: translate_evaluation(Op::load_at_sample); break;
    case Opcode::eval_snapped: translate_evaluation(Op::load_at_offset); break;
    default: return false;
    }
    return true;
}

} // namespace d3dspv::tpf
