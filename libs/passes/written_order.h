#pragma once

#include "vsir/loop_forest.h"

namespace d3dspv::passes {

/// Finds the exits that were written inside their loop, although the graph has them outside.
///
/// DXC holds a `break` with wave operations in its loop by an edge that is never taken, but does nothing for a
/// `return`. What remains of the source is the order of the blocks: such an exit lies among the loop's blocks,
/// and does not lead to the loop's ordinary exit, which lies after them. A loop's only exit never qualifies.
class WrittenOrder {
public:
    /// The order is the module's layout. Blocks that are not in it count for nothing.
    WrittenOrder(const vsir::Module& module, const vsir::FlowGraph& graph, const vsir::LoopForest& loops);

    /// For a block outside a loop, whose dominator is in it.
    bool is_written_inside(vsir::BlockId loop, vsir::BlockId exit) const;

private:
    struct Facts {
        /// From 1.
        uint32_t position = 0;
        /// The loop to whose ordinary exit the blocks that this one dominates lead.
        vsir::BlockId breaks_from = vsir::BlockId::none;
        // Of a loop.
        uint32_t last_position = 0;
        vsir::BlockId ordinary_exit = vsir::BlockId::none;
    };

    void note_exit(vsir::BlockId from, vsir::BlockId to);
    void mark_breaks(vsir::BlockId loop);

    const vsir::FlowGraph& graph_;
    const vsir::LoopForest& loops_;
    IdVector<vsir::BlockId, Facts> facts_;
};

} // namespace d3dspv::passes
