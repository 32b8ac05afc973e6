// Dominators are found as in Lengauer and Tarjan, "A fast algorithm for finding dominators in a flowgraph" (1979),
// with path compression alone: O(m log n) on every graph.
#include "vsir/flow_graph.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

/// The forest of the paper's LINK and EVAL operations. Vertices are preorder numbers.
class SemidominatorForest {
public:
    explicit SemidominatorForest(uint32_t count) : vertices_(count) {
        for (uint32_t i = 0; i < count; ++i)
            vertices_[i] = {i, i, unlinked};
    }

    uint32_t& semidominator(uint32_t vertex) { return vertices_[vertex].semidominator; }
    void link(uint32_t parent, uint32_t vertex) { vertices_[vertex].ancestor = parent; }

    /// Returns the vertex with the least semidominator on the path to the root, not counting the root.
    uint32_t evaluate(uint32_t vertex) {
        if (is_deep(vertex))
            compress(vertex);
        return vertices_[vertex].best;
    }

private:
    bool is_deep(uint32_t vertex) const {
        return vertices_[vertex].ancestor != unlinked && vertices_[vertices_[vertex].ancestor].ancestor != unlinked;
    }

    void compress(uint32_t vertex) {
        for (uint32_t i = vertex; is_deep(i); i = vertices_[i].ancestor)
            path_.push_back(i);
        for (; !path_.empty(); path_.pop_back()) {
            Vertex& lower = vertices_[path_.back()];
            const Vertex& upper = vertices_[lower.ancestor];
            if (semidominator(upper.best) < semidominator(lower.best))
                lower.best = upper.best;
            lower.ancestor = upper.ancestor;
        }
    }

    static constexpr uint32_t unlinked = 0xffffffff;

    struct Vertex {
        uint32_t semidominator;
        uint32_t best;
        uint32_t ancestor;
    };

    std::vector<Vertex> vertices_;
    FlatVector<uint32_t> path_;
};

} // namespace

FlowGraph::FlowGraph(const Module& module) : nodes_(module.blocks.size()) {
    const std::vector<Visit> visits = search(module);
    find_predecessors(module);
    find_dominators(visits);
    number_dominator_tree();
    classify_cycles();
}

bool FlowGraph::describes(const Module& module) const {
    const auto is_unchanged = [&](BlockId block) {
        const auto leads_here = [&](const Predecessor& source) { return module.edges[source.edge].target == block; };
        return module.edges_of(block) == nodes_[block].edges && std::ranges::all_of(predecessors(block), leads_here);
    };
    return module.blocks.size() == nodes_.size() && std::ranges::all_of(order_, is_unchanged);
}

std::vector<FlowGraph::Visit> FlowGraph::search(const Module& module) {
    struct Frame {
        BlockId block;
        uint32_t edges_left;
    };
    std::vector<Visit> visits;
    FlatVector<Frame> stack;
    visits.reserve(nodes_.size());
    order_.reserve(nodes_.size());
    const auto enter = [&](BlockId block, uint32_t parent) {
        nodes_[block].preorder = size32(visits);
        visits.push_back({block, parent});
        nodes_[block].edges = module.edges_of(block);
        stack.push_back({block, nodes_[block].edges.count});
    };

    enter(BlockId::entry, 0);
    while (!stack.empty()) {
        Frame& frame = stack.back();
        if (frame.edges_left == 0) {
            order_.push_back(frame.block);
            stack.pop_back();
            continue;
        }
        // The last edge is visited first, so that reverse postorder has the targets in their written order.
        const BlockId target = module.edges[module.edges_of(frame.block)[--frame.edges_left]].target;
        ++nodes_[target].predecessors.count;
        if (nodes_[target].preorder == unreached)
            enter(target, nodes_[frame.block].preorder);
    }
    std::reverse(order_.begin(), order_.end());
    for (uint32_t i = 0; i < order_.size(); ++i)
        nodes_[order_[i]].position = i;
    return visits;
}

void FlowGraph::find_predecessors(const Module& module) {
    uint32_t total = 0;
    for (const BlockId block : order_) {
        Slice& slice = nodes_[block].predecessors;
        slice.first = total;
        total += std::exchange(slice.count, 0);
    }
    predecessors_.resize(total);
    for (const BlockId block : order_) {
        for (const EdgeId edge : module.edges_of(block)) {
            Slice& slice = nodes_[module.edges[edge].target].predecessors;
            predecessors_[slice.first + slice.count++] = {block, edge};
        }
    }
}

void FlowGraph::find_dominators(const std::vector<Visit>& visits) {
    struct Link {
        uint32_t dominator = 0;
        /// The head of a list of the vertices that this one semidominates. Vertex 0 is in no list, so it ends them.
        uint32_t bucket = 0;
        uint32_t next_in_bucket = 0;
    };
    const uint32_t count = size32(visits);
    SemidominatorForest forest(count);
    std::vector<Link> links(count);
    for (uint32_t vertex = count - 1; vertex > 0; --vertex) {
        uint32_t& semidominator = forest.semidominator(vertex);
        const uint32_t parent = visits[vertex].parent;
        if (const auto sources = predecessors(visits[vertex].block); sources.size() == 1) {
            links[vertex].dominator = semidominator = parent;
        } else {
            for (const Predecessor& source : sources)
                semidominator =
                    std::min(semidominator, forest.semidominator(forest.evaluate(nodes_[source.block].preorder)));
            links[vertex].next_in_bucket = std::exchange(links[semidominator].bucket, vertex);
        }

        forest.link(parent, vertex);
        for (uint32_t i = std::exchange(links[parent].bucket, 0); i != 0; i = links[i].next_in_bucket) {
            const uint32_t best = forest.evaluate(i);
            links[i].dominator = forest.semidominator(best) < forest.semidominator(i) ? best : parent;
        }
    }
    for (uint32_t vertex = 1; vertex < count; ++vertex) {
        uint32_t& found = links[vertex].dominator;
        if (found != forest.semidominator(vertex))
            found = links[found].dominator;
        nodes_[visits[vertex].block].dominator = visits[found].block;
    }
}

void FlowGraph::number_dominator_tree() {
    // Going backwards, each block takes the next free numbers within its dominator's subtree.
    for (size_t i = order_.size(); i-- > 0;) {
        Node& node = nodes_[order_[i]];
        ++node.tree_size;
        node.tree_number = 0;
        if (i > 0) {
            node.tree_number = nodes_[node.dominator].tree_size + 1;
            nodes_[node.dominator].tree_size += node.tree_size;
        }
    }
    for (size_t i = 1; i < order_.size(); ++i)
        nodes_[order_[i]].tree_number += nodes_[dominator(order_[i])].tree_number;
}

void FlowGraph::classify_cycles() {
    for (const BlockId block : order_) {
        for (const Predecessor& predecessor : predecessors(block)) {
            if (is_back_edge(predecessor.block, block)) {
                has_cycles_ = true;
                is_reducible_ = is_reducible_ && dominates(block, predecessor.block);
            }
        }
    }
}

const FlowGraph& flow_graph_of(Module& module) {
    if (!module.last_flow_graph || !module.last_flow_graph->describes(module)) {
        // The old one is freed first, so that the two are not in memory together.
        module.last_flow_graph = nullptr;
        module.last_flow_graph = std::make_shared<const FlowGraph>(module);
    }
    return *module.last_flow_graph;
}

} // namespace d3dspv::vsir
