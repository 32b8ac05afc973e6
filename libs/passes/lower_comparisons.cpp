// Lowers comparisons, whose denormals and NaNs drivers do not always treat as Direct3D does, and folds tests of flags.
#include "base/bytes.h"
#include "passes/float_range.h"
#include "passes/lowering.h"
#include "passes/origin.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether the value comes from an operation whose result the flush mode already covers.
bool is_flushed(const Module& module, ValueId value, uint32_t depth = 0) {
    constexpr uint32_t search_depth = 3;
    const Instruction& instruction = module.values[module.resolve(value)];
    switch (instruction.op) {
    case Op::extract:
    case Op::fneg:
    case Op::fabs:
        return depth < search_depth && is_flushed(module, module.operand(module.resolve(value), 0), depth + 1);
    default: return has_trait(instruction.op, traits::flushes);
    }
}

/// Whether the value is a constant, and `holds(magnitude)` is true for every component.
template <typename Test>
bool is_constant_with(const Module& module, ValueId value, Test holds) {
    for (uint32_t i = 0; i < module.type_of(value).count(); ++i) {
        if (!module.values[value].is_constant() || !holds(component_bits(module, value, i) & low_bits(31)))
            return false;
    }
    return true;
}

/// A bound on a float, in fixed point so that it does not depend on the calling thread's floating-point modes.
using Bound = std::optional<int64_t>;

constexpr int bound_fraction_bits = 16;
constexpr int64_t bound_of_one = int64_t{1} << bound_fraction_bits;

/// Only zero becomes 0. Magnitudes from 2 to the power of 40 on are not told apart.
int64_t fixed_point_of(uint64_t bits, Type type) {
    const int fraction_bits = type.fraction_bits();
    const uint64_t magnitude = bits & low_bits(type.bits() - 1);
    const int exponent =
        std::clamp(static_cast<int>(magnitude >> fraction_bits) - type.exponent_bias(), -bound_fraction_bits, 40);
    const uint64_t significand = uint64_t{1} << 63 | magnitude << (63 - fraction_bits);
    const auto size = static_cast<int64_t>(magnitude == 0 ? 0 : significand >> (63 - bound_fraction_bits - exponent));
    return magnitude == bits ? size : -size;
}

/// Estimates the least value of a float times `sign`, ignoring NaNs. It covers what NVIDIA's compiler was seen to
/// bound.
Bound least_of(const Module& module, Component component, int sign, uint32_t depth = 4) {
    const Type type = module.type_of(component.value).element();
    component = origin_of(module, component);
    const Instruction& instruction = module.values[component.value];
    if (instruction.op == Op::constant)
        return sign * fixed_point_of(module.bits_of(instruction), type);
    if (depth == 0)
        return std::nullopt;
    const auto operand = [&](uint32_t index, int with_sign) {
        return least_of(module, {module.operand(component.value, index), component.index}, with_sign, depth - 1);
    };
    const auto lesser = [](Bound left, Bound right) { return left && right ? std::min(left, right) : std::nullopt; };
    const Bound non_negative = sign > 0 ? Bound{0} : std::nullopt;
    switch (instruction.op) {
    case Op::fneg: return operand(0, -sign);
    case Op::fabs: return sign > 0 ? 0 : lesser(operand(0, 1), operand(0, -1));
    case Op::exp2:
    case Op::utof: return non_negative;
    case Op::sin:
    case Op::cos: return -bound_of_one;
    case Op::dot:
        return module.operand(component.value, 0) == module.operand(component.value, 1) ? non_negative : std::nullopt;
    case Op::fmul:
    case Op::fma:
        if (sign < 0 || operand_origin(module, component, 0) != operand_origin(module, component, 1))
            return std::nullopt;
        return instruction.op == Op::fmul ? 0 : operand(2, sign);
    case Op::fadd:
    case Op::fsub: {
        const Bound left = operand(0, sign);
        const Bound right = left ? operand(1, instruction.op == Op::fadd ? sign : -sign) : std::nullopt;
        return right ? Bound{*left + *right} : std::nullopt;
    }
    case Op::fmin:
    case Op::fmax:
        return (instruction.op == Op::fmax) == (sign > 0) ? std::max(operand(0, sign), operand(1, sign))
                                                          : lesser(operand(0, sign), operand(1, sign));
    case Op::fclamp: return operand(sign > 0 ? 1 : 2, sign);
    case Op::select: return lesser(operand(1, sign), operand(2, sign));
    default: return std::nullopt;
    }
}

} // namespace

/// Folds a test for equality between a constant and a choice of two constants.
ValueId shorten_flag_test(const Site& site) {
    const Module& module = site.module;
    const ValueId flag = site.operand(0);
    if (module.values[flag].op != Op::select)
        return site.value;
    const Type type = module.type_of(flag);
    // Other floats can be equal although their bits differ, or the reverse.
    const auto bits_of = [&](ValueId value) {
        const std::optional<uint64_t> bits = known_bits(module, value);
        return !type.is_float() || bits == 0U || (type == f32 && bits == std::bit_cast<uint32_t>(1.0F)) ? bits
                                                                                                        : std::nullopt;
    };
    const std::array bits = {bits_of(site.operand(1)), bits_of(module.operand(flag, 1)),
                             bits_of(module.operand(flag, 2))};
    if (!bits[0] || !bits[1] || !bits[2])
        return site.value;
    const Op op = site.instruction.op;
    const bool wants_equal = op == Op::ieq || op == Op::feq || op == Op::feq_unordered;
    return site.builder.choose(module.operand(flag, 0), (bits[1] == bits[0]) == wants_equal,
                               (bits[2] == bits[0]) == wants_equal);
}

/// Flushes the operands of a comparison, which Vulkan's flush mode does not cover. A comparison with a normal constant
/// needs no code, because a denormal and zero give the same result.
ValueId flush_comparison(const Site& site) {
    Builder& builder = site.builder;
    const Type type = builder.type_of(site.operand(0));
    const auto is_normal = [](uint64_t bits) { return bits >= least_normal_float_bits; };
    const auto is_zero = [](uint64_t bits) { return bits == 0; };
    if (type.bits() != 32 || is_constant_with(site.module, site.operand(0), is_normal) ||
        is_constant_with(site.module, site.operand(1), is_normal))
        return site.value;
    for (const uint32_t index : {0U, 1U}) {
        const ValueId value = site.operand(index);
        if (is_flushed(site.module, value) || is_constant_with(site.module, value, is_zero) ||
            (site.driver().flushes_comparisons && site.folding.of(value) <= Folding::to_no_denormal))
            continue;
        const ValueId magnitude = builder.unary(Op::fabs, value);
        const ValueId is_tiny = builder.compare(Op::flt, magnitude, builder.constant(type, least_normal_float_bits));
        site.set_operand(index, builder.select(is_tiny, builder.constant(type, 0), value));
    }
    return site.value;
}

ValueId find_lost_nan(const Module& module, Op op, ValueId left, ValueId right) {
    // An unordered comparison is the negation of an ordered one, which the driver decides in the same way.
    if (op == Op::flt_unordered || op == Op::fle_unordered)
        return find_lost_nan(module, op == Op::flt_unordered ? Op::fle : Op::flt, right, left);
    const bool is_left_constant = module.values[module.resolve(left)].is_constant();
    if (is_left_constant == module.values[module.resolve(right)].is_constant())
        return ValueId::none;
    const ValueId variable = is_left_constant ? right : left;
    const int sign = is_left_constant ? 1 : -1;
    for (uint32_t i = 0; i < module.type_of(variable).count(); ++i) {
        const Bound least = least_of(module, {variable, i}, sign);
        const Bound limit = least ? least_of(module, {is_left_constant ? left : right, i}, sign) : std::nullopt;
        // Equal bounds other than 0 may stand for numbers that differ.
        if (limit && (least > limit || (least == limit && (op == Op::fle || limit != 0))) &&
            !float_range_of(module, {variable, i}).is_number)
            return variable;
    }
    return ValueId::none;
}

ValueId add_nan_test(const Site& site, ValueId tested) {
    Builder& builder = site.builder;
    const Op op = site.instruction.op;
    const Type type = site.instruction.type;
    const ValueId result = builder.emit(op, type, {site.operand(0), site.operand(1)}, 0, site.instruction.flags);
    const ValueId is_nan = builder.emit(Op::is_nan, type, {tested});
    return op == Op::flt || op == Op::fle
               ? builder.binary(Op::logical_and, result, builder.unary(Op::logical_not, is_nan))
               : builder.binary(Op::logical_or, result, is_nan);
}

} // namespace d3dspv::passes
