#include "passes/value_range.h"

#include "base/bytes.h"
#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t bound_depth = 6;
constexpr uint64_t unknown = ~uint64_t{0};

uint64_t system_value_bound(const Properties& properties, SystemValue value) {
    const auto [x, y, z] = properties.group_size;
    switch (value) {
    case SystemValue::thread_id_in_group: return std::max({x, y, z}) - 1;
    case SystemValue::thread_index_in_group: return x * y * z - 1;
    case SystemValue::invocation_id:
        return properties.stage == Stage::hull ? std::max(properties.output_vertices, 1U) - 1 : unknown;
    case SystemValue::lane_index: return widest_wave - 1;
    default: return unknown;
    }
}

uint64_t bound_within(const Module& module, ValueId value, uint32_t depth);

/// May exceed the type, which means that the operation can wrap.
uint64_t unwrapped_bound(const Module& module, ValueId value, uint32_t depth) {
    const Instruction& instruction = module.values[value];
    const auto operand = [&](uint32_t index) { return bound_within(module, module.operand(value, index), depth - 1); };
    const auto literal = [&](uint32_t index) { return known_bits(module, module.operand(value, index)); };
    const auto all_bits_of = [](uint64_t bound) { return low_bits(static_cast<unsigned>(std::bit_width(bound))); };
    switch (instruction.op) {
    case Op::bit_and:
    case Op::umin: return std::min(operand(0), operand(1));
    case Op::bit_or:
    case Op::bit_xor: return all_bits_of(operand(0) | operand(1));
    case Op::iadd: return operand(0) + operand(1);
    case Op::imul: return operand(0) * operand(1);
    case Op::shl: return operand(0) << std::min<uint64_t>(operand(1), 32);
    case Op::ushr: return operand(0) >> (literal(1).value_or(0) % instruction.type.bits());
    case Op::udiv: return literal(1).value_or(0) ? operand(0) / *literal(1) : unknown;
    case Op::urem: return literal(1).value_or(0) ? *literal(1) - 1 : unknown;
    case Op::ubfe: return low_bits(static_cast<unsigned>(std::min<uint64_t>(operand(2), 32)));
    case Op::select: return std::max(operand(1), operand(2));
    case Op::shuffle: return std::max(operand(0), operand(1));
    case Op::extract:
    case Op::uresize: return operand(0);
    case Op::load_system: return system_value_bound(module.properties, static_cast<SystemValue>(instruction.subject()));
    default: return unknown;
    }
}

uint64_t bound_within(const Module& module, ValueId value, uint32_t depth) {
    value = module.resolve(value);
    const Instruction& instruction = module.values[value];
    const uint64_t type_bound = low_bits(instruction.type.bits());
    if (instruction.is_constant()) {
        uint64_t bound = 0;
        for (uint32_t i = 0; i < instruction.type.count(); ++i)
            bound = std::max(bound, component_bits(module, value, i));
        return bound;
    }
    // Bounds of 64-bit sums and products would overflow here.
    const bool is_wide =
        instruction.type.bits() == 64 && instruction.op != Op::bit_and && instruction.op != Op::uresize;
    return depth == 0 || is_wide ? type_bound : std::min(type_bound, unwrapped_bound(module, value, depth));
}

} // namespace

uint64_t upper_bound(const Module& module, ValueId value) {
    return bound_within(module, value, bound_depth);
}

} // namespace d3dspv::passes
