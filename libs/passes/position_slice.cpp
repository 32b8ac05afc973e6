#include "passes/position_slice.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A value that reaches its users through a phi or a variable, and not as an operand.
struct Carried {
    enum class Carrier : uint8_t { phi, temp, array };

    std::pair<Carrier, uint32_t> carrier;
    ValueId value;
};

std::optional<decltype(Carried::carrier)> carrier_of(const Module& module, ValueId value) {
    const Instruction& instruction = module.values[value];
    if (instruction.op == Op::phi)
        return std::pair(Carried::Carrier::phi, number(value));
    if (family_of(instruction.op) == Family::temp)
        return std::pair(Carried::Carrier::temp, instruction.immediate);
    if (family_of(instruction.op) == Family::array)
        return std::pair(Carried::Carrier::array, instruction.subject());
    return std::nullopt;
}

/// Lists the stores and the operands of phis, sorted by what carries them.
std::vector<Carried> list_carried(const Module& module) {
    std::vector<Carried> carried;
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            if (const auto carrier = carrier_of(module, value); carrier && writes_memory(module.values[value].op))
                carried.push_back({*carrier, value});
        }
        for (const EdgeId id : module.edges_of(block)) {
            const Edge& edge = module.edges[id];
            for (uint32_t i = 0; i < edge.arguments.count; ++i)
                carried.push_back({*carrier_of(module, module.item(module.blocks[edge.target].phis, i)),
                                   module.item(edge.arguments, i)});
        }
    }
    std::ranges::sort(carried, {}, &Carried::carrier);
    return carried;
}

} // namespace

IdVector<ValueId, uint8_t> position_slice(const Module& module) {
    FlatVector<ValueId> pending;
    for (const ValueId value : module.non_arithmetic) {
        const Instruction& instruction = module.values[value];
        if (instruction.op == Op::store_system && instruction.subject() == number(SystemValue::position))
            pending.push_back(value);
    }
    if (pending.empty())
        return {};
    // Any branch may choose between two positions, or decide whether one is stored.
    for (const BlockId block : module.layout)
        pending.push_back(module.blocks[block].terminator.condition);

    IdVector<ValueId, uint8_t> slice(module.values.size());
    std::optional<std::vector<Carried>> carried;
    while (!pending.empty()) {
        const ValueId value = pending.back();
        pending.pop_back();
        if (std::exchange(slice[value], true))
            continue;
        for (const ValueId operand : module.operands(value))
            pending.push_back(operand);
        const auto carrier = carrier_of(module, value);
        if (!carrier)
            continue;
        if (!carried)
            carried = list_carried(module);
        // Each is taken only once, so that many loads of one variable do not cost the square.
        for (auto each = std::ranges::lower_bound(*carried, *carrier, {}, &Carried::carrier);
             each != carried->end() && each->carrier == *carrier && each->value != ValueId::none; ++each)
            pending.push_back(std::exchange(each->value, ValueId::none));
    }
    return slice;
}

} // namespace d3dspv::passes
