#include "passes/value_range.h"

#include "base/bytes.h"
#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

class BoundSearch {
public:
    /// The search visits at most `steps` instructions.
    BoundSearch(const Module& module, std::span<const TestedBound> tested, uint32_t steps)
        : module_(module), tested_(tested), steps_(steps) {}

    uint64_t bound_of(ValueId value) {
        value = module_.resolve(value);
        const Instruction& instruction = module_.values[value];
        if (instruction.is_constant())
            return largest_component(value);
        uint64_t bound = low_bits(instruction.type.bits());
        // Bounds of 64-bit sums and products would overflow here.
        const bool is_wide =
            instruction.type.bits() == 64 && instruction.op != Op::bit_and && instruction.op != Op::uresize;
        if (steps_ != 0 && !is_wide) {
            --steps_;
            bound = std::min(bound, unwrapped_bound(value));
        }
        for (const TestedBound& test : tested_) {
            if (module_.resolve(test.value) == value && (!test.is_signed || bound <= largest_signed))
                bound = std::min<uint64_t>(bound, test.bound);
        }
        return bound;
    }

private:
    static constexpr uint64_t unknown = ~uint64_t{0};
    static constexpr uint64_t largest_signed = 0x7fffffff;

    uint64_t largest_component(ValueId constant) const {
        uint64_t largest = 0;
        for (uint32_t i = 0; i < module_.type_of(constant).count(); ++i)
            largest = std::max(largest, component_bits(module_, constant, i));
        return largest;
    }

    /// Returns a bound for the components of a system value that the mask selects.
    uint64_t system_value_bound(const Instruction& load, uint32_t components) const {
        const Properties& properties = module_.properties;
        const auto [x, y, z] = properties.group_size;
        switch (static_cast<SystemValue>(load.subject())) {
        case SystemValue::thread_id_in_group:
            return std::max({components & 1 ? x : 1, components & 2 ? y : 1, components & 4 ? z : 1}) - 1;
        case SystemValue::thread_index_in_group: return x * y * z - 1;
        case SystemValue::invocation_id:
            return properties.stage == Stage::hull ? std::max(properties.output_vertices, 1U) - 1 : unknown;
        case SystemValue::lane_index: return widest_wave - 1;
        default: return unknown;
        }
    }

    uint64_t component_bound(ValueId vector, uint32_t index) {
        const Instruction& source = module_.values[module_.resolve(vector)];
        return loads_system_value(source.op) ? system_value_bound(source, 1U << index) : bound_of(vector);
    }

    /// Returns a bound for smin or smax, as the two steps of a clamp to a range that starts at zero or above.
    uint64_t signed_clamp_bound(ValueId value) {
        const ValueId inner = module_.resolve(module_.operand(value, 0));
        const uint64_t other = bound_of(module_.operand(value, 1));
        if (module_.type_of(value).bits() != 32 || other > largest_signed)
            return unknown;
        if (module_.values[value].op == Op::smin) {
            const uint64_t own = bound_of(inner);
            return own <= largest_signed ? std::min(own, other) : unknown;
        }
        const ValueId top = module_.values[inner].op == Op::smin ? module_.operand(inner, 1) : inner;
        return std::max(std::min(bound_of(top), largest_signed), other);
    }

    /// Returns a bound for an operation whose result grows with two of its operands.
    uint64_t combined_bound(ValueId value) {
        const Instruction& instruction = module_.values[value];
        const uint32_t first = instruction.op == Op::select ? 1 : 0;
        const uint64_t left = bound_of(module_.operand(value, first));
        if (left == low_bits(instruction.type.bits()))
            return unknown;
        const uint64_t right = bound_of(module_.operand(value, first + 1));
        switch (instruction.op) {
        case Op::iadd: return left + right;
        case Op::imul: return left * right;
        case Op::shl: return left << std::min<uint64_t>(right, 32);
        case Op::bit_or:
        case Op::bit_xor: return std::min(left + right, low_bits(static_cast<unsigned>(std::bit_width(left | right))));
        default: return std::max(left, right);
        }
    }

    /// Returns a bound that ignores overflow. If it exceeds the type's range, the operation can wrap around.
    uint64_t unwrapped_bound(ValueId value) {
        const Instruction& instruction = module_.values[value];
        const auto operand = [&](uint32_t index) { return bound_of(module_.operand(value, index)); };
        const auto literal = [&] { return known_bits(module_, module_.operand(value, 1)).value_or(0); };
        switch (instruction.op) {
        case Op::iadd:
        case Op::imul:
        case Op::shl:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::select:
        case Op::shuffle: return combined_bound(value);
        case Op::bit_and:
        case Op::umin: {
            const uint64_t left = operand(0);
            return std::min(left, operand(1));
        }
        case Op::smin:
        case Op::smax: return signed_clamp_bound(value);
        case Op::ushr: return operand(0) >> (literal() % instruction.type.bits());
        case Op::udiv: return literal() ? operand(0) / literal() : unknown;
        case Op::urem: return literal() ? std::min(operand(0), literal() - 1) : unknown;
        case Op::ubfe: return low_bits(static_cast<unsigned>(std::min<uint64_t>(operand(2), 32)));
        case Op::extract: return component_bound(module_.operand(value, 0), instruction.immediate);
        case Op::uresize: return operand(0);
        case Op::load_builtin:
        case Op::load_system: return system_value_bound(instruction, 0b111);
        default: return unknown;
        }
    }

    const Module& module_;
    std::span<const TestedBound> tested_;
    uint32_t steps_;
};

} // namespace

uint64_t upper_bound(const Module& module, ValueId value) {
    constexpr uint32_t steps = 16;
    return BoundSearch(module, {}, steps).bound_of(value);
}

uint64_t close_upper_bound(const Module& module, ValueId value, std::span<const TestedBound> tested) {
    constexpr uint32_t steps = 96;
    return BoundSearch(module, tested, steps).bound_of(value);
}

} // namespace d3dspv::passes
