#include "passes/spread.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t search_budget = 24;

Spread spread_of_system_value(SystemValue value) {
    using enum SystemValue;
    const bool is_uniform = value == group_id || value == base_vertex || value == base_instance || value == lane_count;
    return is_uniform ? Spread::uniform : Spread::divergent;
}

Spread search(const Module& module, ValueId value, uint32_t& budget) {
    const Instruction& instruction = module.values[value];
    if (value == ValueId::none || instruction.is_constant())
        return Spread::uniform;
    if (budget == 0 || instruction.op == Op::phi || has_trait(instruction.op, traits::effect))
        return Spread::unknown;
    --budget;
    switch (info(instruction.op).subject) {
    case Immediate::varying: return Spread::divergent;
    case Immediate::system_value: return spread_of_system_value(static_cast<SystemValue>(instruction.subject()));
    case Immediate::ray_state: return Spread::divergent;
    case Immediate::temp:
    case Immediate::array: return Spread::unknown;
    default: break;
    }
    if (instruction.op == Op::wave_read_first || instruction.op == Op::wave_reduce)
        return Spread::uniform;
    if (instruction.op == Op::is_helper || has_trait(instruction.op, traits::wave))
        return Spread::unknown;
    Spread widest = Spread::uniform;
    for (const ValueId operand : module.operands(value))
        widest = std::max(widest, search(module, operand, budget));
    // Memory often holds one value at many places, and games count on a material's indices being uniform.
    const bool loads = info(instruction.op).subject == Immediate::resource && instruction.op != Op::load_constant;
    return loads ? std::min(widest, Spread::unknown) : widest;
}

} // namespace

Spread spread_of(const Module& module, ValueId value) {
    uint32_t budget = search_budget;
    return search(module, value, budget);
}

} // namespace d3dspv::passes
