// NVIDIA's driver 580 may never finish compiling a loop that does nothing and has no exit. A lane that entered one
// would hang the GPU, so a working shader never does, and the loop can be marked as unreachable.
#include "passes/passes.h"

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

void remove_idle_loops(Module& module) {
    const std::set<BlockId> headers = find_idle_loops(module);
    if (headers.empty())
        return;
    // A loop's merge follows its blocks, and is removed with them.
    BlockId last_removed = BlockId::none;
    for (const BlockId id : std::exchange(module.layout, {})) {
        Block& block = module.blocks[id];
        if (last_removed != BlockId::none) {
            while (block.first != ValueId::none)
                module.remove(id, ValueId::none, block.first);
            if (id == last_removed)
                last_removed = BlockId::none;
            continue;
        }
        module.layout.push_back(id);
        if (headers.contains(id)) {
            last_removed = block.merge;
            block = {.phis = block.phis};
        }
    }
}

} // namespace d3dspv::passes
