#include "d3dbc/translator.h"

#include <limits>

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

/// The largest number in 8.8 fixed point, to which lit clamps its exponent.
constexpr double largest_specular_power = 128 - 1.0 / 256;

constexpr uint32_t first_bits(uint32_t count) {
    return (1U << count) - 1;
}

/// Returns the operand with each of x, y and z replaced by the component `steps` after it.
Operand rotated(const Operand& operand, uint32_t steps) {
    uint32_t swizzle = 0;
    for (uint32_t i = 0; i < 3; ++i)
        swizzle |= operand.component((i + steps) % 3) << (2 * i);
    Operand result = operand;
    result.components = static_cast<uint8_t>(swizzle);
    return result;
}

} // namespace

/// Narrows the write mask for an instruction that produces only its first `count` components.
void Translator::limit_mask(uint32_t count) {
    mask_ &= first_bits(count);
    if (mask_ == 0)
        malformed("the mask has none of the result's {} components", count);
}

Components Translator::compute() {
    const auto by_component = [&](Component (Translator::*component)(uint32_t)) {
        return for_mask(mask_, [&](uint32_t i) { return (this->*component)(i); });
    };
    switch (instruction_->opcode) {
    case Opcode::mov:
    case Opcode::mova:
    case Opcode::texcrd: return fetch(source(0), mask_);
    case Opcode::m4x4: return compute_matrix(4, 4);
    case Opcode::m4x3: return compute_matrix(4, 3);
    case Opcode::m3x4: return compute_matrix(3, 4);
    case Opcode::m3x3: return compute_matrix(3, 3);
    case Opcode::m3x2: return compute_matrix(3, 2);
    case Opcode::lit: return by_component(&Translator::lighting_component);
    case Opcode::dst: return by_component(&Translator::distance_component);
    case Opcode::sincos:
    case Opcode::sincos_2: {
        // Direct3D requires the angle to lie between -pi and pi, so it is marked as in range.
        limit_mask(2);
        const ValueId angle = read_scalar(0);
        return for_mask(mask_, [&](uint32_t i) {
            return Component{builder_.unary(i == 0 ? Op::cos : Op::sin, angle, Flags::in_range), 0};
        });
    }
    case Opcode::bem: {
        limit_mask(2);
        const ValueId coordinates = bumped(read(source(0), 0b11), source(1));
        return for_mask(mask_, [&](uint32_t i) { return Component{coordinates, i}; });
    }
    case Opcode::texld:
    case Opcode::texldb:
    case Opcode::texldd:
    case Opcode::texldl:
    case Opcode::texldp: return compute_lookup();
    case Opcode::expp:
        if (context_.is_in(profiles::vs_1))
            return by_component(&Translator::exponential_component);
        break;
    default: break;
    }
    if (const ValueId value = compute_value(); value != ValueId::none)
        return masked_components(value);
    const Components texel = compute_stage();
    return for_mask(mask_, [&](uint32_t i) { return texel.items[i]; });
}

/// Computes a result that is one VSIR value. Returns ValueId::none for the texture instructions of ps_1_x. A scalar
/// source without a swizzle reads its w.
ValueId Translator::compute_value() {
    const auto comparison_of_sources = [&](Comparison comparison) {
        const ValueId left = read(0);
        return math_.compare(comparison, left, read(1));
    };
    const auto as_number = [&](ValueId condition) {
        const ValueId one = math_.number_like(condition, 1);
        return builder_.select(condition, one, math_.number_like(condition, 0));
    };
    switch (instruction_->opcode) {
    case Opcode::add: {
        const ValueId left = read(0);
        return builder_.float_sum(left, read(1));
    }
    case Opcode::sub: return compute_binary(Op::fsub);
    case Opcode::min: return compute_binary(Op::fmin);
    case Opcode::max: return compute_binary(Op::fmax);
    case Opcode::mul: {
        const ValueId left = read(0);
        return math_.product(left, read(1));
    }
    case Opcode::mad: {
        const std::array sources = {read(0), read(1), read(2)};
        return math_.multiply_add(sources[0], sources[1], sources[2]);
    }
    case Opcode::lrp: {
        const std::array sources = {read(0), read(1), read(2)};
        return math_.multiply_add(sources[0], builder_.binary(Op::fsub, sources[1], sources[2]), sources[2]);
    }
    case Opcode::dp3: return compute_dot(source(1), 3);
    case Opcode::dp4: return compute_dot(source(1), 4);
    case Opcode::dp2add: {
        const ValueId product = compute_dot(source(1), 2);
        return builder_.binary(Op::fadd, product, read_scalar(2));
    }
    case Opcode::rcp: return math_.reciprocal(read_scalar(0));
    case Opcode::rsq: return math_.reciprocal_root(read_scalar(0));
    case Opcode::exp:
    case Opcode::expp: return builder_.unary(Op::exp2, read_scalar(0));
    case Opcode::log:
    case Opcode::logp: return math_.logarithm(read_scalar(0));
    case Opcode::pow: {
        const ValueId base = read_scalar(0);
        return math_.power(base, read_scalar(1));
    }
    case Opcode::abs: return math_.absolute(read(0));
    case Opcode::frc: return builder_.unary(Op::minus_floor, read(0));
    case Opcode::dsx: return builder_.unary(Op::ddx_coarse, read(0));
    case Opcode::dsy: return builder_.unary(Op::ddy_coarse, read(0));
    case Opcode::slt: return as_number(comparison_of_sources(Comparison::less));
    case Opcode::sge: return as_number(comparison_of_sources(Comparison::greater_equal));
    case Opcode::setp: return comparison_of_sources(instruction_->comparison);
    case Opcode::cmp: return compute_choice(Comparison::greater_equal, 0);
    case Opcode::cnd:
        // When cnd writes colour and is the second of a co-issued pair, drivers ignore its condition.
        if (context_.is_in(profiles::ps_1) && instruction_->is_coissued && mask_ != 0b1000)
            return read(1);
        return compute_choice(Comparison::greater, 0.5);
    case Opcode::sgn: return compute_sign();
    case Opcode::nrm: return compute_normal();
    case Opcode::crs: return compute_cross_product();
    default: return ValueId::none;
    }
}

ValueId Translator::compute_binary(Op op) {
    const ValueId left = read(0);
    return builder_.binary(op, left, read(1));
}

ValueId Translator::compute_dot(const Operand& second, uint32_t count) {
    const ValueId left = read(source(0), first_bits(count));
    return math_.dot(left, read(second, first_bits(count)));
}

ValueId Translator::compute_choice(Comparison comparison, double threshold) {
    const std::array sources = {read(0), read(1), read(2)};
    return builder_.select(math_.compare(comparison, sources[0], math_.number_like(sources[0], threshold)), sources[1],
                           sources[2]);
}

ValueId Translator::compute_sign() {
    const ValueId value = read(0);
    const ValueId zero = math_.number_like(value, 0);
    const ValueId is_zero = builder_.compare(Op::feq, value, zero);
    const ValueId unless_negative = builder_.select(is_zero, zero, math_.number_like(value, 1));
    const ValueId is_negative = builder_.compare(Op::flt, value, zero);
    return builder_.select(is_negative, math_.number_like(value, -1), unless_negative);
}

ValueId Translator::compute_normal() {
    const ValueId reciprocal = builder_.unary(Op::rsqrt, compute_dot(source(0), 3));
    const ValueId scale = builder_.binary(Op::fmin, reciprocal, math_.number(std::numeric_limits<float>::max()));
    const ValueId value = read(0);
    return math_.product(value, math_.splat_like(value, scale));
}

ValueId Translator::compute_cross_product() {
    limit_mask(3);
    const auto term = [&](uint32_t left_steps, uint32_t right_steps) {
        const ValueId left = read(rotated(source(0), left_steps), mask_);
        return math_.product(left, read(rotated(source(1), right_steps), mask_));
    };
    const ValueId positive = term(1, 2);
    return builder_.binary(Op::fsub, positive, term(2, 1));
}

Components Translator::compute_matrix(uint32_t columns, uint32_t rows) {
    limit_mask(rows);
    if (source(1).number + rows > info(source(1).type).count)
        malformed("the matrix at {} runs past the last register", source(1).name());
    return for_mask(mask_, [&](uint32_t i) {
        Operand row = source(1);
        row.number = static_cast<uint16_t>(row.number + i);
        return Component{compute_dot(row, columns), 0};
    });
}

Component Translator::lighting_component(uint32_t component) {
    if (component == 0 || component == 3)
        return {math_.number(1), 0};
    const ValueId zero = math_.number(0);
    const ValueId diffuse = read(source(0), 0b0001);
    if (component == 1)
        return {builder_.binary(Op::fmax, diffuse, zero), 0};
    const ValueId specular = read(source(0), 0b0010);
    const ValueId exponent = math_.clamp(read_scalar(0), -largest_specular_power, largest_specular_power);
    const ValueId is_lit =
        builder_.emit(Op::logical_and, boolean,
                      {builder_.compare(Op::flt, zero, diffuse), builder_.compare(Op::flt, zero, specular)});
    return {builder_.select(is_lit, math_.power(specular, exponent), zero), 0};
}

Component Translator::distance_component(uint32_t component) {
    if (component == 0)
        return {math_.number(1), 0};
    const ValueId value = read(source(component == 3 ? 1 : 0), 1U << component);
    return {component == 1 ? math_.product(value, read(source(1), 0b0010)) : value, 0};
}

Component Translator::exponential_component(uint32_t component) {
    if (component == 3)
        return {math_.number(1), 0};
    const ValueId value = read_scalar(0);
    if (component == 1)
        return {builder_.unary(Op::minus_floor, value), 0};
    return {builder_.unary(Op::exp2, component == 0 ? builder_.unary(Op::floor, value) : value), 0};
}

} // namespace d3dspv::d3dbc
