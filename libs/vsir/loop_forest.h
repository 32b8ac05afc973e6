#pragma once

#include "vsir/flow_graph.h"

namespace d3dspv::vsir {

/// How the cycles of a graph nest. A loop is named by its header. In a cycle with several entries, that is the
/// one which a depth-first search reaches first.
class LoopForest {
public:
    LoopForest(const Module& module, const FlowGraph& graph);

    bool is_header(BlockId block) const { return nodes_[block].is_header; }
    /// The innermost loop around a block; a header is in its own. BlockId::none outside all loops.
    BlockId loop_of(BlockId block) const { return is_header(block) ? block : nodes_[block].parent; }
    /// The loop around a loop, or around a block that is no header.
    BlockId parent(BlockId loop) const { return nodes_[loop].parent; }

    /// An order in which only back edges go backwards and each loop's blocks stand together, from its header.
    uint32_t position(BlockId block) const { return nodes_[block].position; }
    /// The number of blocks in a loop, those of inner loops included. It is 1 for any other block.
    uint32_t size(BlockId loop) const { return nodes_[loop].size; }
    /// BlockId::none contains everything.
    bool contains(BlockId loop, BlockId block) const {
        return loop == BlockId::none || position(block) - position(loop) < size(loop);
    }

private:
    struct Node {
        BlockId parent = BlockId::none;
        bool is_header = false;
        uint32_t position = 0;
        uint32_t size = 1;
    };

    void find_loops(const Module& module, const FlowGraph& graph);
    void assign_positions(const FlowGraph& graph);

    IdVector<BlockId, Node> nodes_;
};

} // namespace d3dspv::vsir
