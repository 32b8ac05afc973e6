#include "passes/waterfalls.h"

#include "vsir/loop_forest.h"

#include <algorithm>

namespace d3dspv::passes {

using namespace vsir;

bool chooses_extreme(const Instruction& instruction) {
    const auto reduction = static_cast<Reduction>(instruction.immediate);
    return instruction.op == Op::wave_reduce && reduction >= Reduction::smin && reduction <= Reduction::fmax;
}

Waterfalls::Waterfalls(Module& module) {
    const auto chooses_lane = [](const Instruction& each) {
        return each.op == Op::wave_read_first || each.op == Op::wave_is_first || chooses_extreme(each);
    };
    if (module.properties.stage != Stage::pixel || module.layout.size() == 1 || !module.contains(chooses_lane))
        return;
    const FlowGraph& graph = flow_graph_of(module);
    if (!graph.has_cycles())
        return;
    const LoopForest loops(module, graph);

    // The search goes backward from everything in a loop that can affect a branch there: a condition, or a store.
    IdVector<ValueId, uint8_t> is_in_loop(module.values.size());
    std::vector<std::pair<ValueId, ValueId>> phi_operands;
    std::vector<ValueId> pending;
    for (const BlockId block : graph.order()) {
        if (loops.loop_of(block) == BlockId::none)
            continue;
        pending.push_back(module.blocks[block].terminator.condition);
        for (const ValueId value : module.instructions(block)) {
            is_in_loop[value] = true;
            if (module.values[value].op == Op::store_temp || module.values[value].op == Op::store_array)
                pending.push_back(value);
        }
        const Slice phis = module.blocks[block].phis;
        for (uint32_t i = 0; i < phis.count; ++i) {
            is_in_loop[module.item(phis, i)] = true;
            for (const FlowGraph::Predecessor& source : graph.predecessors(block))
                phi_operands.emplace_back(module.item(phis, i), module.item(module.edges[source.edge].arguments, i));
        }
    }
    std::sort(phi_operands.begin(), phi_operands.end());

    steers_loop_.resize(module.values.size());
    while (!pending.empty()) {
        const ValueId value = pending.back();
        pending.pop_back();
        if (!is_in_loop[value] || std::exchange(steers_loop_[value], true))
            continue;
        pending.insert(pending.end(), module.operands(value).begin(), module.operands(value).end());
        for (auto pair = std::lower_bound(phi_operands.begin(), phi_operands.end(), std::pair(value, ValueId::none));
             pair != phi_operands.end() && pair->first == value; ++pair)
            pending.push_back(pair->second);
    }
}

} // namespace d3dspv::passes
