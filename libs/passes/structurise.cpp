#include "passes/passes.h"
#include "passes/structuriser.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A shared return would be a join that every early return has to find its way to.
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

std::optional<Placement> prepare_nesting(Module& module) {
    FlowGraph graph(module);
    if (!graph.is_reducible())
        return std::nullopt;
    if (graph.has_cycles()) {
        isolate_loops(module, graph);
        graph = FlowGraph(module);
    }
    return place_blocks(module, graph);
}

} // namespace

void structurise(Module& module, std::string& warnings) {
    if (module.form == Form::structured)
        return;
    if (module.layout.size() > 1) {
        return_in_place(module);
        if (const std::optional<Placement> placement = prepare_nesting(module)) {
            if (nest_blocks(module, *placement))
                materialise(module, Extent::minimal);
        } else {
            chain_blocks(module, warnings);
        }
    }
    module.form = Form::structured;
}

} // namespace d3dspv::passes
