#include "passes/passes.h"
#include "passes/structuriser.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Replaces each jump to an empty returning block with a return. A shared return would be a join that every early
/// return must be routed to.
void return_in_place(Module& module) {
    const auto is_bare_return = [&](EdgeId edge) {
        const Block& target = module.blocks[module.edges[edge].target];
        return target.terminator.exit == Exit::return_ && target.first == ValueId::none;
    };
    for (const BlockId block : module.layout) {
        for (const EdgeId edge : module.edges_of(block)) {
            if (!is_bare_return(edge))
                continue;
            if (module.blocks[block].terminator.exit == Exit::jump) {
                module.set_return(block);
            } else {
                module.edges[edge] = {module.add_block()};
                module.set_return(module.edges[edge].target);
            }
        }
    }
}

/// Redirects an edge past its target, which is empty.
void skip_target(Module& module, EdgeId edge) {
    const auto [skipped, given] = module.edges[edge];
    const Edge onward = module.edges[module.edges_of(skipped)[0]];
    const Slice arguments = module.copy_list(onward.arguments);
    const auto phis = module.list(module.blocks[skipped].phis);
    for (ValueId& argument : module.list(arguments)) {
        if (const auto phi = std::find(phis.begin(), phis.end(), argument); phi != phis.end())
            argument = module.item(given, static_cast<uint32_t>(phi - phis.begin()));
    }
    module.edges[edge] = {onward.target, arguments};
}

/// Whether another path leaves the construct that a join ends, straight for the join's target.
bool is_bypassed(const FlowGraph& graph, BlockId join, BlockId target) {
    // This limit keeps the search from taking quadratic time.
    constexpr size_t most_searched = 64;
    const auto sources = graph.predecessors(target);
    return std::ranges::any_of(sources.last(std::min(sources.size(), most_searched)), [&](const auto& source) {
        return source.block != join && graph.dominates(graph.dominator(join), source.block);
    });
}

/// LLVM merges some of the exits of a loop or of nested ifs in an empty block. As a follower, that block would force
/// the other exits to break or to use the selector, so edges skip it.
void skip_empty_joins(Module& module, const FlowGraph& graph) {
    // This limit keeps the search through the phis from taking quadratic time.
    constexpr uint32_t most_phis = 64;
    std::optional<LoopForest> loops;
    const auto leaves_loop = [&](BlockId join) {
        if (!loops)
            loops.emplace(module, graph);
        return !loops->contains(loops->loop_of(graph.dominator(join)), join);
    };
    for (const BlockId block : graph.order()) {
        const Block& join = module.blocks[block];
        if (graph.predecessors(block).size() < 2 || join.first != ValueId::none || join.terminator.exit != Exit::jump ||
            join.phis.count > most_phis)
            continue;
        // If it dominated its target, its phis could be used beyond its own edge.
        const BlockId next = module.edges[join.terminator.edges[0]].target;
        if (graph.dominates(block, next) || graph.is_back_edge(block, next))
            continue;
        // The join of a plain if stays, because skipping it would tangle the ifs around it.
        if (!is_bypassed(graph, block, next) && !leaves_loop(block))
            continue;
        for (const auto [source, edge] : graph.predecessors(block)) {
            const IdRange<EdgeId> edges = module.edges_of(source);
            if (edges.count <= 2 && module.edges[edges[0]].target != next &&
                module.edges[edges[edges.count - 1]].target != next)
                skip_target(module, edge);
        }
    }
}

std::optional<Places> prepare_nesting(Module& module) {
    const FlowGraph& graph = flow_graph_of(module);
    if (!graph.is_reducible())
        return std::nullopt;
    // Each of these steps may change the graph.
    const bool has_loops = graph.has_cycles();
    skip_empty_joins(module, graph);
    if (has_loops)
        isolate_loops(module, flow_graph_of(module));
    return place_blocks(module, flow_graph_of(module));
}

} // namespace

void structurise(Module& module, std::string& warnings) {
    if (module.form != Form::structured && module.layout.size() > 1) {
        return_in_place(module);
        eliminate_crowded_phis(module);
        if (const std::optional<Places> places = prepare_nesting(module)) {
            if (nest_blocks(module, *places))
                materialise(module, Extent::minimal);
        } else {
            chain_blocks(module, warnings);
        }
    }
    module.form = Form::structured;
    // The later passes follow the layout, so the graph would only take memory.
    module.last_flow_graph = nullptr;
}

} // namespace d3dspv::passes
