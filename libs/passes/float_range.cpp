#include "passes/float_range.h"

#include "base/bytes.h"
#include "passes/origin.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Small magnitudes are not told apart.
constexpr int least_exponent = -32;

/// A result that may overflow its type is unbounded.
int checked_exponent(int exponent, Type type) {
    return exponent > (type.bits() == 16 ? 15 : 127) ? FloatRange::unbounded : std::max(exponent, least_exponent);
}

FloatRange range_of_constant(uint64_t bits, Type type) {
    const unsigned fraction_bits = type.fraction_bits();
    const uint64_t magnitude = bits & low_bits(type.bits() - 1);
    const uint64_t infinity = low_bits(type.bits() - 1) & ~low_bits(fraction_bits);
    const auto rounded_up = static_cast<int>((magnitude + low_bits(fraction_bits)) >> fraction_bits);
    return {magnitude <= infinity, magnitude == bits, checked_exponent(rounded_up - type.exponent_bias(), type)};
}

FloatRange either(FloatRange a, FloatRange b) {
    return {a.is_number && b.is_number, a.is_non_negative && b.is_non_negative, std::max(a.exponent, b.exponent)};
}

FloatRange range_of_sum(FloatRange a, FloatRange b, Type type) {
    return {a.is_finite() && b.is_finite(), a.is_non_negative && b.is_non_negative,
            checked_exponent(std::max(a.exponent, b.exponent) + 1, type)};
}

FloatRange range_of_product(FloatRange a, FloatRange b, Type type) {
    return {a.is_finite() && b.is_finite(), a.is_non_negative && b.is_non_negative,
            checked_exponent(a.exponent + b.exponent, type)};
}

/// fmax and fmin return the other operand if one is a NaN.
FloatRange range_of_maximum(FloatRange a, FloatRange b) {
    const auto is_floor = [](FloatRange range) { return range.is_number && range.is_non_negative; };
    return {a.is_number || b.is_number, is_floor(a) || is_floor(b), std::max(a.exponent, b.exponent)};
}

FloatRange range_of_minimum(FloatRange a, FloatRange b) {
    FloatRange range = either(a, b);
    range.is_number = a.is_number || b.is_number;
    for (const FloatRange& ceiling : {a, b}) {
        if (range.is_non_negative && ceiling.is_number)
            range.exponent = std::min(range.exponent, ceiling.exponent);
    }
    return range;
}

class FloatSearch {
public:
    explicit FloatSearch(const Module& module) : module_(module) {}

    FloatRange find(Component component) {
        const Type type = module_.type_of(component.value).element();
        component = origin_of(module_, component);
        const Instruction& instruction = module_.values[component.value];
        if (instruction.op == Op::constant)
            return range_of_constant(module_.bits_of(instruction), type);
        if (steps_ == 0 || instruction.type.element() != type)
            return {};
        --steps_;
        return of_result(component);
    }

private:
    FloatRange of_result(Component result) {
        const Instruction& instruction = module_.values[result.value];
        const Type type = instruction.type;
        const auto operand = [&](uint32_t index) { return find({module_.operand(result.value, index), result.index}); };
        const auto both = [&](uint32_t first) { return std::array{operand(first), operand(first + 1)}; };
        switch (instruction.op) {
        case Op::fadd:
        case Op::fsub: {
            auto [left, right] = both(0);
            right.is_non_negative = right.is_non_negative && instruction.op == Op::fadd;
            return range_of_sum(left, right, type);
        }
        case Op::fmul:
        case Op::fma: {
            const FloatRange product = of_product(result);
            return instruction.op == Op::fmul ? product : range_of_sum(product, operand(2), type);
        }
        case Op::fmin:
        case Op::fmax: {
            const auto [left, right] = both(0);
            return instruction.op == Op::fmin ? range_of_minimum(left, right) : range_of_maximum(left, right);
        }
        case Op::select:
        case Op::fclamp: {
            const auto [first, second] = both(1);
            const FloatRange range = either(first, second);
            return instruction.op == Op::select || range.is_number ? range : FloatRange{};
        }
        case Op::fabs:
        case Op::fneg: {
            const FloatRange source = operand(0);
            return {source.is_number, instruction.op == Op::fabs, source.exponent};
        }
        case Op::round_even:
        case Op::floor:
        case Op::ceil:
        case Op::trunc:
        case Op::fresize: {
            const FloatRange source = operand(0);
            return {source.is_number, source.is_non_negative, checked_exponent(std::max(source.exponent, 0), type)};
        }
        case Op::dot: return {.is_non_negative = module_.operand(result.value, 0) == module_.operand(result.value, 1)};
        case Op::sqrt:
        case Op::exp2: return {.is_non_negative = true};
        case Op::fract:
        case Op::minus_floor: return {operand(0).is_finite(), true, 0};
        case Op::utof:
        case Op::stof: return of_integer(result);
        case Op::load_builtin:
        case Op::load_system:
            return instruction.subject() == number(SystemValue::position) && result.index < 2 &&
                           module_.properties.stage == Stage::pixel
                       ? FloatRange{true, true, texture_size_bits}
                       : FloatRange{};
        default: return {};
        }
    }

    FloatRange of_product(Component result) {
        const Component left{module_.operand(result.value, 0), result.index};
        const Component right{module_.operand(result.value, 1), result.index};
        const Type type = module_.type_of(result.value);
        FloatRange factor = find(left);
        if (origin_of(module_, left) != origin_of(module_, right))
            return range_of_product(factor, find(right), type);
        factor.is_non_negative = true;
        return range_of_product(factor, factor, type);
    }

    /// This knows only masks and shifts, because the search for integers uses this one.
    FloatRange of_integer(Component result) const {
        const Instruction& conversion = module_.values[result.value];
        const ValueId source = module_.operand(result.value, 0);
        const auto bits = static_cast<int>(module_.type_of(source).bits());
        int used_bits = bits;
        if (const auto masked = split_constant(module_, source, Op::bit_and))
            used_bits = static_cast<int>(std::bit_width(masked->constant));
        else if (const auto shifted = split_constant(module_, source, Op::ushr))
            used_bits -= static_cast<int>(shifted->constant % static_cast<uint64_t>(bits));
        else if (is_thread_number(origin_of(module_, {source, result.index}).value))
            used_bits = thread_number_bits;
        else if (is_texture_size(module_, origin_of(module_, {source, result.index}).value))
            used_bits = texture_size_bits;
        return {true, conversion.op == Op::utof || used_bits < bits, checked_exponent(used_bits, conversion.type)};
    }

    bool is_thread_number(ValueId value) const {
        const Instruction& load = module_.values[value];
        const auto name = static_cast<SystemValue>(load.subject());
        return loads_system_value(load.op) && (name == SystemValue::thread_id || name == SystemValue::group_id ||
                                               name == SystemValue::thread_id_in_group);
    }

    /// A dispatch has fewer than 65,536 groups of up to 1,024 threads in each dimension.
    static constexpr int thread_number_bits = 26;

    const Module& module_;
    uint32_t steps_ = 24;
};

} // namespace

bool is_texture_size(const Module& module, ValueId value) {
    const Instruction& query = module.values[value];
    return query.op == Op::image_size && module.level >= Level::bound &&
           module.view_of(module.binding_of(query)).is_texture();
}

FloatRange float_range_of(const Module& module, Component component) {
    return FloatSearch(module).find(component);
}

FloatRange float_range_of_all(const Module& module, ValueId value) {
    FloatRange all = float_range_of(module, {value, 0});
    for (uint32_t i = 1; i < module.type_of(value).count() && (all.is_number || all.is_non_negative); ++i)
        all = either(all, float_range_of(module, {value, i}));
    return all.is_number || all.is_non_negative ? all : FloatRange{};
}

} // namespace d3dspv::passes
