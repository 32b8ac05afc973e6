#pragma once

#include "vsir/flow_graph.h"

namespace d3dspv::vsir {

/// Describes how the loops of a graph nest. A loop is identified by its header. If a cycle has several entries, the
/// header is the one that a depth-first search reaches first.
class LoopForest {
public:
    LoopForest(const Module& module, const FlowGraph& graph);

    bool is_header(BlockId block) const { return nodes_[block].is_header; }
    /// Returns the innermost loop that contains a block, or BlockId::none. A header is in its own loop.
    BlockId loop_of(BlockId block) const { return is_header(block) ? block : nodes_[block].parent; }
    /// Returns the loop that encloses a loop, or that contains a block which is not a header.
    BlockId parent(BlockId loop) const { return nodes_[loop].parent; }

    /// Returns the position in an order where only back edges go backward, and each loop is contiguous from its header.
    uint32_t position(BlockId block) const { return nodes_[block].position; }
    /// Returns the number of blocks in a loop, including those of inner loops. It is 1 for any other block.
    uint32_t size(BlockId loop) const { return nodes_[loop].size; }
    /// Whether a loop contains a block. BlockId::none stands for the whole function.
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
