#pragma once

#include "vsir/module.h"

namespace d3dspv::vsir {

/// The order, predecessors and dominators of the blocks that are reachable from the entry. It is a snapshot, which
/// later changes to the module do not update.
class FlowGraph {
public:
    struct Predecessor {
        BlockId block;
        EdgeId edge;
    };

    explicit FlowGraph(const Module& module);

    /// Whether the module's blocks and edges are still those from which the graph was made.
    bool describes(const Module& module) const;

    /// Returns the blocks in reverse postorder, in which only the edges that close a cycle go backward.
    const std::vector<BlockId>& order() const { return order_; }
    uint32_t position(BlockId block) const { return nodes_[block].position; }
    bool is_reachable(BlockId block) const { return position(block) != unreached; }
    bool is_back_edge(BlockId from, BlockId to) const { return position(to) <= position(from); }
    /// Returns the predecessors of a block, in reverse postorder.
    std::span<const Predecessor> predecessors(BlockId block) const {
        return {predecessors_.data() + nodes_[block].predecessors.first, nodes_[block].predecessors.count};
    }

    /// Returns the immediate dominator, or BlockId::none for the entry.
    BlockId dominator(BlockId block) const { return nodes_[block].dominator; }
    /// A block dominates itself.
    bool dominates(BlockId above, BlockId below) const {
        return nodes_[below].tree_number - nodes_[above].tree_number < nodes_[above].tree_size;
    }
    /// Returns the blocks that this one dominates, as a range of numbers in the dominator tree that starts at its own.
    Slice dominated(BlockId block) const { return {nodes_[block].tree_number, nodes_[block].tree_size}; }
    /// Whether the depth-first search reached `below` through `above`.
    bool is_search_ancestor(BlockId above, BlockId below) const {
        return nodes_[above].preorder <= nodes_[below].preorder && position(above) <= position(below);
    }

    bool has_cycles() const { return has_cycles_; }
    /// Whether every cycle has a single entry.
    bool is_reducible() const { return is_reducible_; }

private:
    static constexpr uint32_t unreached = 0xffffffff;

    struct Node {
        uint32_t position = unreached;
        uint32_t preorder = unreached;
        Slice predecessors;
        IdRange<EdgeId> edges;
        BlockId dominator = BlockId::none;
        /// A subtree of the dominator tree has consecutive numbers.
        uint32_t tree_number = unreached;
        uint32_t tree_size = 0;
    };

    struct Visit {
        BlockId block;
        /// The preorder number of its parent in the search.
        uint32_t parent;
    };

    std::vector<Visit> search(const Module& module);
    void find_predecessors(const Module& module);
    void find_dominators(const std::vector<Visit>& visits);
    void number_dominator_tree();
    void classify_cycles();

    IdVector<BlockId, Node> nodes_;
    std::vector<BlockId> order_;
    std::vector<Predecessor> predecessors_;
    bool has_cycles_ = false;
    bool is_reducible_ = true;
};

/// Returns the module's flow graph. Several passes need it and few change it, so it is kept in the module, and is made
/// again only if it is out of date. That frees the earlier one.
const FlowGraph& flow_graph_of(Module& module);

} // namespace d3dspv::vsir
