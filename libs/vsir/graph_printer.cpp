#include "base/text.h"
#include "vsir/loop_forest.h"
#include "vsir/names.h"
#include "vsir/text.h"

namespace d3dspv::vsir {
namespace {

std::vector<std::string> edge_labels(const Module& module, const Terminator& terminator) {
    if (terminator.exit == Exit::branch)
        return {"true", "false"};
    std::vector<std::string> labels(terminator.edges.count);
    if (terminator.exit == Exit::switch_)
        labels[0] = "default";
    for (const SwitchCase& label : module.cases(terminator))
        append(labels[label.edge], "{}{}", labels[label.edge].empty() ? "" : " ", label.label);
    return labels;
}

std::string contents(const Module& module, BlockId block) {
    uint32_t count = 0;
    for ([[maybe_unused]] const ValueId value : module.instructions(block))
        ++count;
    std::string text;
    if (const uint32_t phis = module.blocks[block].phis.count)
        append(text, "\\nphis: {}", phis);
    if (count)
        append(text, "\\ninstructions: {}", count);
    if (module.edges_of(block).count == 0)
        append(text, "\\n{}", name_of(module.blocks[block].terminator.exit));
    return text;
}

} // namespace

std::string print_graph(const Module& module) {
    const FlowGraph graph(module);
    const LoopForest loops(module, graph);
    IdVector<BlockId, uint32_t> numbers(module.blocks.size());
    IdVector<BlockId, uint8_t> is_merge(module.blocks.size());
    for (uint32_t i = 0; i < module.layout.size(); ++i) {
        numbers[module.layout[i]] = i;
        if (const BlockId merge = module.blocks[module.layout[i]].merge; merge != BlockId::none)
            is_merge[merge] = true;
    }

    std::string text = "digraph shader {\n"
                       "    node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=sans];\n"
                       "    edge [fontname=sans, fontsize=10];\n";
    for (const BlockId id : module.layout) {
        const Block& block = module.blocks[id];
        const bool heads_loop = block.is_loop_header() || loops.is_header(id);
        const char* role = heads_loop ? " (loop)" : is_merge[id] ? " (merge)" : "";
        const char* colour = heads_loop ? ", fillcolor=lightblue" : is_merge[id] ? ", fillcolor=khaki" : "";
        append(text, "    b{0} [label=\"b{0}{1}{2}\"{3}];\n", numbers[id], role, contents(module, id), colour);

        const std::vector<std::string> labels = edge_labels(module, block.terminator);
        for (uint32_t i = 0; i < labels.size(); ++i) {
            const BlockId target = module.edges[block.terminator.edges[i]].target;
            append(text, "    b{} -> b{} [label=\"{}\"{}];\n", numbers[id], numbers[target], labels[i],
                   graph.is_reachable(id) && graph.is_back_edge(id, target) ? ", color=blue" : "");
        }
        for (const auto& [label, target] :
             {std::pair("merge", block.merge), std::pair("continue", block.continue_target)}) {
            if (target != BlockId::none)
                append(text, "    b{} -> b{} [label={}, style=dashed, color=gray50, fontcolor=gray50];\n", numbers[id],
                       numbers[target], label);
        }
    }
    return text + "}\n";
}

} // namespace d3dspv::vsir
