#include "passes/graphs.h"

#include <algorithm>
#include <sstream>

namespace d3dspv::test {
namespace {

/// Returns the blocks of `within` that a block reaches in one step or more, without entering `barred`.
BlockSet reach(const Graph& graph, uint32_t start, const BlockSet& within, uint32_t barred) {
    BlockSet reached;
    for (std::vector<uint32_t> pending = {start}; !pending.empty();) {
        const uint32_t block = pending.back();
        pending.pop_back();
        for (const uint32_t target : graph[block]) {
            if (target != barred && within.contains(target) && reached.insert(target).second)
                pending.push_back(target);
        }
    }
    return reached;
}

BlockSet all_blocks(const Graph& graph) {
    BlockSet blocks;
    for (uint32_t block = 0; block < graph.size(); ++block)
        blocks.insert(block);
    return blocks;
}

BlockSet reachable_without(const Graph& graph, uint32_t barred) {
    BlockSet blocks = reach(graph, 0, all_blocks(graph), barred);
    blocks.insert(0);
    return blocks;
}

void find_entries(const Graph& graph, const BlockSet& reachable, Region& cycle) {
    BlockSet entries;
    for (const uint32_t source : reachable) {
        for (const uint32_t target : graph[source]) {
            if (!cycle.blocks.contains(source) && cycle.blocks.contains(target))
                entries.insert(target);
        }
    }
    cycle.header = *entries.begin();
    cycle.has_several_entries = entries.size() > 1;
}

std::vector<Region> split(const Graph& graph, const BlockSet& reachable, const BlockSet& blocks, uint32_t header) {
    std::vector<BlockSet> reached(graph.size());
    for (const uint32_t block : blocks)
        reached[block] = reach(graph, block, blocks, header);

    std::vector<Region> regions;
    for (const uint32_t block : blocks) {
        Region region{block, {block}, reached[block].contains(block)};
        for (const uint32_t other : reached[block]) {
            if (reached[other].contains(block))
                region.blocks.insert(other);
        }
        if (*region.blocks.begin() != block)
            continue;
        if (region.is_cycle) {
            find_entries(graph, reachable, region);
            region.parts = split(graph, reachable, region.blocks, region.header);
        }
        regions.push_back(std::move(region));
    }
    // A region reaches more blocks than any region that it leads to, so this sorts them in the order of the flow.
    const auto span = [&](const Region& region) { return reached[region.header].size() + (region.is_cycle ? 0 : 1); };
    std::stable_sort(regions.begin(), regions.end(),
                     [&](const Region& a, const Region& b) { return span(a) > span(b); });
    return regions;
}

void add_edge(Graph& graph, uint32_t from, uint32_t to) {
    if (std::find(graph[from].begin(), graph[from].end(), to) == graph[from].end())
        graph[from].push_back(to);
}

} // namespace

Graph parse_graph(std::string_view text) {
    Graph graph;
    std::istringstream blocks{std::string(text)};
    for (std::string word; blocks >> word;) {
        std::replace(word.begin(), word.end(), ',', ' ');
        std::istringstream targets(word);
        graph.emplace_back();
        for (uint32_t target = 0; targets >> target;)
            graph.back().push_back(target);
    }
    return graph;
}

Graph random_graph(Random& random, bool may_be_irreducible) {
    const uint32_t count = 3 + random.below(24);
    const uint32_t stride = 2 + random.below(8);
    Graph graph(count);
    for (uint32_t block = 0; block + 1 < count; ++block) {
        const uint32_t edge_count = block > 2 && random.one_in(12) ? 0 : random.one_in(8) ? 5 : 1 + random.below(2);
        for (uint32_t i = 0; i < edge_count; ++i)
            add_edge(graph, block,
                     block + 1 + (i == 0 && !random.one_in(3) ? 0 : random.below(std::min(stride, count - block - 1))));
    }
    // An edge to a dominator keeps a graph reducible. From a block that returned, it may make a loop without an exit.
    for (uint32_t attempts = random.below(count); attempts > 0; --attempts) {
        const uint32_t from = 1 + random.below(count - 2);
        const uint32_t to = 1 + random.below(from);
        if (may_be_irreducible || !reachable_without(graph, to).contains(from))
            add_edge(graph, from, to);
    }
    for (std::vector<uint32_t>& targets : graph) {
        if (!targets.empty())
            std::rotate(targets.begin(), targets.begin() + random.below(targets.size()), targets.end());
    }
    // The last block always returns, and some path must lead to a return.
    if (!reachable_without(graph, 0).contains(count - 1))
        add_edge(graph, 0, count - 1);
    return graph;
}

std::vector<Region> decompose(const Graph& graph) {
    const BlockSet reachable = reachable_without(graph, 0);
    return split(graph, reachable, reachable, 0);
}

Graph graph_of(const vsir::Module& module) {
    Graph graph(module.blocks.size());
    for (const vsir::BlockId block : module.layout) {
        for (const vsir::EdgeId edge : module.edges_of(block))
            graph[number(block)].push_back(number(module.edges[edge].target));
    }
    return graph;
}

} // namespace d3dspv::test
