// The start and the end of the interlock must each run exactly once, so they go in blocks that are outside all loops
// and that dominate the single exit. The nearest such blocks around the accesses keep other pixels waiting least.
#include "passes/passes.h"
#include "vsir/builder.h"
#include "vsir/loop_forest.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

BlockId join_returns(Module& module) {
    module.forget_structure();
    const BlockId exit = module.add_block();
    for (const BlockId block : module.layout) {
        if (module.blocks[block].terminator.exit == Exit::return_)
            module.set_jump(block, {exit});
    }
    module.set_return(exit);
    module.layout.push_back(exit);
    return exit;
}

bool is_ordered_access(const Module& module, const Instruction& instruction) {
    return accesses_resource(instruction.op) && module.view_of(module.binding_of(instruction)).is_rasterizer_ordered;
}

/// Returns the instruction before the block's first ordered access, and its last such access. If it has none, returns
/// its last instruction and ValueId::none.
std::pair<ValueId, ValueId> span_of_accesses(const Module& module, BlockId block) {
    ValueId before = ValueId::none;
    ValueId last = ValueId::none;
    for (const ValueId value : module.instructions(block)) {
        if (is_ordered_access(module, module.values[value]))
            last = value;
        else if (last == ValueId::none)
            before = value;
    }
    return {before, last};
}

} // namespace

void interlock(Module& module) {
    const auto is_access = [&](const Instruction& instruction) { return is_ordered_access(module, instruction); };
    if (std::none_of(module.resources.begin(), module.resources.end(),
                     [](const Resource& view) { return view.is_rasterizer_ordered; }) ||
        !module.contains(is_access))
        return;

    const BlockId exit = join_returns(module);
    const FlowGraph& graph = flow_graph_of(module);
    const LoopForest loops(module, graph);
    // This counts the blocks with accesses in each subtree of the dominator tree.
    IdVector<BlockId, uint32_t> accesses(module.blocks.size());
    for (auto block = graph.order().rbegin(); block != graph.order().rend(); ++block) {
        accesses[*block] += span_of_accesses(module, *block).second == ValueId::none ? 0 : 1;
        if (*block != BlockId::entry)
            accesses[graph.dominator(*block)] += accesses[*block];
    }

    BlockId first = BlockId::entry;
    BlockId last = exit;
    for (BlockId block = exit; graph.is_reachable(exit) && block != BlockId::none; block = graph.dominator(block)) {
        if (loops.loop_of(block) != BlockId::none)
            continue;
        if (accesses[block] == (span_of_accesses(module, block).second == ValueId::none ? 0 : 1))
            last = block;
        if (accesses[block] == accesses[BlockId::entry]) {
            first = block;
            break;
        }
    }
    Builder builder(module);
    builder.insert_after(first, span_of_accesses(module, first).first);
    const ValueId start = builder.emit(Op::begin_interlock, no_type, {});
    const ValueId final_access = span_of_accesses(module, last).second;
    builder.insert_after(last, final_access == ValueId::none && first == last ? start : final_access);
    builder.emit(Op::end_interlock, no_type, {});
}

} // namespace d3dspv::passes
