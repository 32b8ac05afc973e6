#include "passes/flow_facts.h"

#include "passes/origin.h"

namespace d3dspv::passes {

using namespace vsir;

const FlowGraph& FlowFacts::graph() {
    if (!graph_)
        graph_ = &flow_graph_of(module_);
    return *graph_;
}

TrueComparisons FlowFacts::in_block(BlockId block) {
    if (std::exchange(last_block_, block) != block) {
        last_answer_.count = 0;
        add_dominating_edges(last_answer_, block);
    }
    return last_answer_;
}

TrueComparisons FlowFacts::tested_by(FlowGraph::Predecessor edge) const {
    TrueComparisons found;
    add_edge(found, edge);
    return found;
}

TrueComparisons FlowFacts::on_edge(FlowGraph::Predecessor edge) {
    TrueComparisons found = tested_by(edge);
    add_dominating_edges(found, edge.block);
    return found;
}

FlowFacts::PhiSources FlowFacts::sources_of(ValueId phi) {
    if (phi_places_.size() == 0) {
        phi_places_.resize(module_.values.size());
        for (const BlockId block : graph().order()) {
            for (uint32_t i = 0; i < module_.blocks[block].phis.count; ++i)
                phi_places_[module_.item(module_.blocks[block].phis, i)] = {block, i};
        }
    }
    const auto [block, index] = phi_places_.contains(phi) ? phi_places_[phi] : PhiPlace{};
    PhiSources sources;
    if (block == BlockId::none || graph().predecessors(block).size() > sources.items.size())
        return sources;
    for (const FlowGraph::Predecessor& each : graph().predecessors(block))
        sources.items[sources.count++] = {each,
                                          module_.resolve(module_.item(module_.edges[each.edge].arguments, index)),
                                          graph().is_back_edge(each.block, block)};
    return sources;
}

void FlowFacts::add_edge(TrueComparisons& found, FlowGraph::Predecessor edge) const {
    constexpr uint32_t condition_depth = 2;
    const Terminator& terminator = module_.blocks[edge.block].terminator;
    if (terminator.exit == Exit::branch)
        add(found, {terminator.condition}, edge.edge == *terminator.edges.begin(), condition_depth);
}

void FlowFacts::add_dominating_edges(TrueComparisons& found, BlockId block) {
    constexpr uint32_t most_dominators = 16;
    for (uint32_t i = 0; i < most_dominators && block != BlockId::none && block != BlockId::entry; ++i) {
        if (const auto ways_in = graph().predecessors(block); ways_in.size() == 1)
            add_edge(found, ways_in[0]);
        block = graph().dominator(block);
    }
}

void FlowFacts::add(TrueComparisons& found, Component condition, bool holds, uint32_t depth) const {
    condition = origin_of(module_, condition);
    const Op op = module_.values[condition.value].op;
    if (depth != 0 && (op == Op::logical_not || op == (holds ? Op::logical_and : Op::logical_or))) {
        for (const ValueId part : module_.operands(condition.value))
            add(found, {part, condition.index}, holds != (op == Op::logical_not), depth - 1);
    }
    // Where a < b fails, b <= a holds.
    Op opposite = Op::none;
    switch (op) {
    case Op::ieq: opposite = Op::ine; break;
    case Op::ine: opposite = Op::ieq; break;
    case Op::ult: opposite = Op::ule; break;
    case Op::ule: opposite = Op::ult; break;
    case Op::slt: opposite = Op::sle; break;
    case Op::sle: opposite = Op::slt; break;
    default: return;
    }
    if (module_.type_of(module_.operand(condition.value, 0)).element() != u32 || found.count == found.items.size())
        return;
    const Component left = operand_origin(module_, condition, 0);
    const Component right = operand_origin(module_, condition, 1);
    // A test for equality keeps its sides, so that a constant stays on the right.
    const bool swaps = !holds && op != Op::ieq && op != Op::ine;
    found.items[found.count++] = {holds ? op : opposite, swaps ? right : left, swaps ? left : right};
}

} // namespace d3dspv::passes
