// This follows Havlak, "Nesting of reducible and irreducible loops" (1997). Inner loops are found first, and each then
// counts as one block in the loops around it.
#include "vsir/loop_forest.h"

#include "base/limits.h"

namespace d3dspv::vsir {
namespace {

/// Maps a block to the header of the outermost loop found around it so far.
class Representatives {
public:
    explicit Representatives(uint32_t count) : links_(count, BlockId::none) {}

    void absorb(BlockId header, BlockId block) { links_[block] = header; }

    BlockId find(BlockId block) {
        BlockId root = block;
        while (links_[root] != BlockId::none)
            root = links_[root];
        while (block != root)
            block = std::exchange(links_[block], root);
        return root;
    }

private:
    IdVector<BlockId, BlockId> links_;
};

} // namespace

LoopForest::LoopForest(const Module& module, const FlowGraph& graph) : nodes_(module.blocks.size()) {
    if (graph.has_cycles())
        find_loops(module, graph);
    assign_positions(graph);
}

void LoopForest::find_loops(const Module& module, const FlowGraph& graph) {
    Representatives representatives(module.blocks.size());
    // For each loop, this lists the outside blocks that enter it other than at its header.
    IdVector<BlockId, std::vector<BlockId>> side_entries(graph.is_reducible() ? 0 : module.blocks.size());
    uint64_t side_entry_count = 0;
    std::vector<BlockId> pending;

    for (auto position = graph.order().rbegin(); position != graph.order().rend(); ++position) {
        const BlockId header = *position;
        for (const FlowGraph::Predecessor& predecessor : graph.predecessors(header)) {
            if (graph.is_back_edge(predecessor.block, header))
                pending.push_back(predecessor.block);
        }
        nodes_[header].is_header = !pending.empty();

        while (!pending.empty()) {
            const BlockId block = representatives.find(pending.back());
            pending.pop_back();
            if (block == header)
                continue;
            if (!graph.is_search_ancestor(header, block)) {
                limits::side_entries.check(++side_entry_count);
                side_entries[header].push_back(block);
                continue;
            }
            nodes_[block].parent = header;
            nodes_[header].size += nodes_[block].size;
            representatives.absorb(header, block);
            for (const FlowGraph::Predecessor& predecessor : graph.predecessors(block))
                pending.push_back(predecessor.block);
            if (side_entries.contains(block)) {
                const std::vector<BlockId> entries = std::move(side_entries[block]);
                pending.insert(pending.end(), entries.begin(), entries.end());
            }
        }
    }
}

void LoopForest::assign_positions(const FlowGraph& graph) {
    IdVector<BlockId, uint32_t> next_in_loop(nodes_.size());
    uint32_t next_outside = 0;
    for (const BlockId block : graph.order()) {
        Node& node = nodes_[block];
        uint32_t& next = node.parent == BlockId::none ? next_outside : next_in_loop[node.parent];
        node.position = next;
        next += node.size;
        next_in_loop[block] = node.position + 1;
    }
}

} // namespace d3dspv::vsir
