#include "passes/structuriser.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;
using Predecessors = std::span<const FlowGraph::Predecessor>;

/// Redirects some edges to `target` through one new block, and returns that block.
BlockId funnel(Module& module, Predecessors sources, BlockId target) {
    const BlockId block = module.add_block();
    Slice arguments;
    if (sources.size() == 1) {
        arguments = std::exchange(module.edges[sources[0].edge].arguments, {});
    } else {
        const Slice phis = module.add_phis_like(module.blocks[target].phis);
        module.blocks[block].phis = phis;
        arguments = module.copy_list(phis);
    }
    for (const FlowGraph::Predecessor& source : sources)
        module.edges[source.edge].target = block;
    module.set_jump(block, {target, arguments});
    return block;
}

void isolate_loop(Module& module, BlockId body, Predecessors entries, Predecessors latches) {
    const BlockId header = module.add_block();
    module.blocks[header].phis = std::exchange(module.blocks[body].phis, {});
    module.set_jump(header, {body});
    for (const FlowGraph::Predecessor& latch : latches) {
        if (const LoopHint hint = std::exchange(module.blocks[latch.block].terminator.loop_hint, LoopHint::none);
            hint != LoopHint::none)
            module.blocks[header].terminator.loop_hint = hint;
    }

    if (entries.size() == 1 && module.blocks[entries[0].block].terminator.exit == Exit::jump)
        module.edges[entries[0].edge].target = header;
    else
        funnel(module, entries, header);
    const BlockId continue_target = funnel(module, latches, header);
    module.blocks[header].continue_target = continue_target;
}

} // namespace

void isolate_loops(Module& module, const FlowGraph& graph) {
    for (const BlockId block : graph.order()) {
        const Predecessors all = graph.predecessors(block);
        const auto first_latch = std::find_if(all.begin(), all.end(), [&](const FlowGraph::Predecessor& predecessor) {
            return graph.is_back_edge(predecessor.block, block);
        });
        if (first_latch != all.end())
            isolate_loop(module, block, {all.begin(), first_latch}, {first_latch, all.end()});
    }
}

} // namespace d3dspv::passes
