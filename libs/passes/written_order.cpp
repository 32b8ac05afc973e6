#include "passes/written_order.h"

#include <algorithm>

namespace d3dspv::passes {

using namespace vsir;

WrittenOrder::WrittenOrder(const Module& module, const FlowGraph& graph, const LoopForest& loops)
    : graph_(graph), loops_(loops), facts_(module.blocks.size()) {
    for (uint32_t i = 0; i < module.layout.size(); ++i)
        facts_[module.layout[i]].position = i + 1;
    for (auto block = graph.order().rbegin(); block != graph.order().rend(); ++block) {
        const Facts& facts = facts_[*block];
        if (const BlockId around = loops.parent(*block); around != BlockId::none)
            facts_[around].last_position =
                std::max({facts_[around].last_position, facts.position, facts.last_position});
    }
    for (const BlockId block : graph.order()) {
        for (const EdgeId edge : module.edges_of(block))
            note_exit(block, module.edges[edge].target);
    }
    for (const BlockId block : graph.order()) {
        if (facts_[block].ordinary_exit != BlockId::none)
            mark_breaks(block);
    }
}

/// The ordinary exit is the first one after the loop.
void WrittenOrder::note_exit(BlockId from, BlockId to) {
    const uint32_t position = facts_[to].position;
    for (BlockId loop = loops_.loop_of(from); !loops_.contains(loop, to); loop = loops_.parent(loop)) {
        BlockId& exit = facts_[loop].ordinary_exit;
        if (position > facts_[loop].last_position && (exit == BlockId::none || position < facts_[exit].position))
            exit = to;
    }
}

void WrittenOrder::mark_breaks(BlockId loop) {
    for (const FlowGraph::Predecessor& predecessor : graph_.predecessors(facts_[loop].ordinary_exit)) {
        for (BlockId block = predecessor.block;
             graph_.dominates(loop, block) && !loops_.contains(loop, block) && facts_[block].breaks_from != loop;
             block = graph_.dominator(block))
            facts_[block].breaks_from = loop;
    }
}

bool WrittenOrder::is_written_inside(BlockId loop, BlockId exit) const {
    const Facts& facts = facts_[exit];
    if (facts.position == 0 || facts.position > facts_[loop].last_position ||
        facts_[loop].ordinary_exit == BlockId::none || facts.breaks_from == loop)
        return false;
    const auto sources = graph_.predecessors(exit);
    return std::all_of(sources.begin(), sources.end(),
                       [&](const FlowGraph::Predecessor& source) { return loops_.contains(loop, source.block); });
}

} // namespace d3dspv::passes
