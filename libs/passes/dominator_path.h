#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Follows the path from the entry through the dominator tree while a structured module's layout is walked. That
/// layout has each block after its predecessors, other than a loop's latch, so no flow graph is needed.
class DominatorPath {
public:
    explicit DominatorPath(const vsir::Module& module) : module_(module), nodes_(module.blocks.size()) {}

    bool contains(vsir::BlockId block) const { return nodes_[block].is_on_path; }

    bool was_entered_before(vsir::BlockId block, vsir::BlockId other) const {
        return nodes_[block].position < nodes_[other].position;
    }

    bool is_in_ended_loop(vsir::BlockId block) const {
        const vsir::BlockId merge = nodes_[block].loop_merge;
        return merge != vsir::BlockId::none && nodes_[merge].is_visited;
    }

    void enter(vsir::BlockId block) {
        // If the layout has left the immediate dominator behind, the path keeps only the dominators above that.
        vsir::BlockId kept = nodes_[block].dominator;
        while (kept != vsir::BlockId::none && !contains(kept))
            kept = nodes_[kept].dominator;
        while (last_ != kept) {
            nodes_[last_].is_on_path = false;
            last_ = nodes_[last_].dominator;
        }
        nodes_[block] = {.dominator = kept, .position = entered_count_++, .is_visited = true, .is_on_path = true};
        nodes_[block].loop_merge = follow_loops(block);
        last_ = block;
        if (kept == vsir::BlockId::none && block != vsir::BlockId::entry)
            return;
        for (const vsir::EdgeId edge : module_.edges_of(block)) {
            Node& target = nodes_[module_.edges[edge].target];
            if (!target.is_visited)
                target.dominator = target.dominator == vsir::BlockId::none ? block : nearest_on_path(target.dominator);
        }
    }

private:
    struct Node {
        vsir::BlockId dominator = vsir::BlockId::none;
        uint32_t position = 0;
        /// The merge of the innermost loop that the block is in.
        vsir::BlockId loop_merge = vsir::BlockId::none;
        bool is_visited = false;
        bool is_on_path = false;
    };

    /// Ends the loop that a block merges, and starts the one that it heads. Returns the merge of the innermost one.
    vsir::BlockId follow_loops(vsir::BlockId block) {
        if (!loop_merges_.empty() && loop_merges_.back() == block)
            loop_merges_.pop_back();
        if (module_.blocks[block].is_loop_header())
            loop_merges_.push_back(module_.blocks[block].merge);
        return loop_merges_.empty() ? vsir::BlockId::none : loop_merges_.back();
    }

    vsir::BlockId nearest_on_path(vsir::BlockId block) const {
        while (!contains(block))
            block = nodes_[block].dominator;
        return block;
    }

    const vsir::Module& module_;
    IdVector<vsir::BlockId, Node> nodes_;
    vsir::BlockId last_ = vsir::BlockId::none;
    uint32_t entered_count_ = 0;
    FlatVector<vsir::BlockId> loop_merges_;
};

} // namespace d3dspv::passes
