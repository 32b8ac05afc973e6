// NVIDIA's driver 580 may never finish compiling a loop that does nothing and has no exit. A lane that entered one
// would hang the GPU, so a working shader never does, and the loop can be given any exit.
#include "passes/passes.h"
#include "vsir/constants.h"

#include <set>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_dead_end(const Block& block) {
    return block.terminator.exit == Exit::unreachable && block.first == ValueId::none && block.phis.count == 0;
}

/// Whether a block neither has a side effect nor ends the lane.
bool is_idle(const Module& module, BlockId block) {
    for (const ValueId value : module.instructions(block)) {
        const Op op = module.values[value].op;
        if (!has_trait(op, traits::removable) && family_of(op) != Family::temp)
            return false;
    }
    const Exit exit = module.blocks[block].terminator.exit;
    return exit != Exit::return_ && exit != Exit::kill;
}

/// Returns the headers of the loops that are idle throughout, and whose merge is a dead end.
std::set<BlockId> find_idle_loops(const Module& module) {
    std::set<BlockId> found;
    std::vector<BlockId> open;
    for (const BlockId block : module.layout) {
        if (module.blocks[block].is_loop_header() && is_dead_end(module.blocks[module.blocks[block].merge]))
            open.push_back(block);
        if (!open.empty() && !is_idle(module, block))
            open.clear();
        if (!open.empty() && module.blocks[open.back()].continue_target == block) {
            found.insert(open.back());
            open.pop_back();
        }
    }
    return found;
}

} // namespace

void end_idle_loops(Module& module) {
    const std::set<BlockId> headers = find_idle_loops(module);
    if (headers.empty())
        return;
    for (const BlockId block : std::exchange(module.layout, {})) {
        module.layout.push_back(block);
        if (!headers.contains(block))
            continue;
        const BlockId test = module.layout.emplace_back(module.add_block());
        const BlockId body = std::exchange(module.edges[module.edges_of(block)[0]].target, test);
        module.set_branch(test, constant(module, boolean, true), {module.blocks[block].merge}, {body});
    }
}

} // namespace d3dspv::passes
