// A block that leaves a loop is not part of the loop, so its lanes would wait for all the others before they run it.
// DXC keeps some `break` blocks with wave operations inside their loop, with a back edge that is never taken
// (dx.break), but it does not do so for a `return`. The only evidence of the source's nesting is the order of the
// blocks: such an exit comes before the code that follows the loop. This pass adds the missing edge.
#include "passes/passes.h"
#include "passes/structuriser.h"
#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_wave_operation(const Instruction& instruction) {
    return family_of(instruction.op) == Family::wave;
}

class ReturnHolder {
public:
    ReturnHolder(Module& module, const FlowGraph& graph)
        : module_(module), graph_(graph), loops_(module, graph), facts_(module.blocks.size()) {}

    void run() {
        find_extents();
        // The work for each exit grows with the loops that it leaves. `structurise` warns about nesting this deep.
        if (std::any_of(facts_.begin(), facts_.end(), [](const Facts& facts) { return facts.height > max_nesting; }))
            return;
        for (const BlockId block : graph_.order()) {
            for (const EdgeId edge : module_.edges_of(block))
                note_exit(block, module_.edges[edge].target);
        }
        for (const BlockId block : std::span(graph_.order()).subspan(1))
            find_holder(block);
        for (const BlockId block : graph_.order()) {
            if (facts_[block].holder != BlockId::none && has_wave_operations(block))
                add_idle_edge(block, facts_[block].holder);
        }
    }

private:
    struct Facts {
        uint32_t position = 0;
        /// Whether the block, or a block that it dominates, has a wave operation.
        bool leads_to_wave_operations = false;
        /// The loop that contained the block in the source, but does not contain it in the graph.
        BlockId holder = BlockId::none;
        // The remaining fields are for a loop header. This is the position of the loop's last block.
        uint32_t last_position = 0;
        /// The depth of the loop nest that it heads, counting itself.
        uint32_t height = 0;
        /// The position at which the code after the loop starts in the source, or 0 if that is not known.
        uint32_t end = 0;
    };

    void find_extents() {
        for (uint32_t i = 0; i < module_.layout.size(); ++i)
            facts_[module_.layout[i]].position = i;
        for (auto block = graph_.order().rbegin(); block != graph_.order().rend(); ++block) {
            Facts& facts = facts_[*block];
            facts.last_position = std::max(facts.last_position, facts.position);
            facts.leads_to_wave_operations |= has_wave_operations(*block);
            if (const BlockId above = graph_.dominator(*block); above != BlockId::none)
                facts_[above].leads_to_wave_operations |= facts.leads_to_wave_operations;
            if (const BlockId around = loops_.parent(*block); around != BlockId::none) {
                facts_[around].last_position = std::max(facts_[around].last_position, facts.last_position);
                facts_[around].height = std::max(facts_[around].height, facts.height + 1);
            }
        }
    }

    /// Updates where each loop that an edge leaves ends in the source. If a loop has an exit after its last block, it
    /// ends at that block. A `return` at the end of its body also lies after that block, and can be recognised only if
    /// a later exit is certainly source code, and not a block that LLVM has added.
    void note_exit(BlockId from, BlockId to) {
        const uint32_t position = facts_[to].position;
        const bool is_marked_break = module_.values[module_.blocks[from].terminator.condition].is_constant();
        for (BlockId loop = loops_.loop_of(from); !loops_.contains(loop, to); loop = loops_.parent(loop)) {
            Facts& facts = facts_[loop];
            if (position < facts.last_position)
                continue;
            const bool follows_loop = loop == loops_.loop_of(from) &&
                                      (is_marked_break || facts_[to].leads_to_wave_operations) &&
                                      graph_.predecessors(to).size() == 1;
            facts.end = std::max(facts.end, follows_loop ? position : facts.last_position);
        }
    }

    void find_holder(BlockId block) {
        const BlockId dominator = graph_.dominator(block);
        facts_[block].holder = facts_[dominator].holder;
        for (BlockId loop = loops_.loop_of(dominator); !loops_.contains(loop, block); loop = loops_.parent(loop)) {
            if (is_written_inside(loop, block)) {
                facts_[block].holder = loop;
                return;
            }
        }
    }

    bool is_written_inside(BlockId loop, BlockId exit) const {
        if (facts_[exit].position >= facts_[loop].end)
            return false;
        const auto sources = graph_.predecessors(exit);
        return std::all_of(sources.begin(), sources.end(), [&](const FlowGraph::Predecessor& source) {
            return loops_.contains(loop, source.block) || graph_.dominates(exit, source.block);
        });
    }

    bool has_wave_operations(BlockId block) const {
        for (const ValueId value : module_.instructions(block)) {
            if (is_wave_operation(module_.values[value]))
                return true;
        }
        return false;
    }

    void add_idle_edge(BlockId block, BlockId loop) {
        const BlockId rest = module_.layout.emplace_back(module_.add_block());
        module_.blocks[rest].terminator = module_.blocks[block].terminator;
        const Edge back = edge_without_values(module_, loop);
        module_.set_branch(block, constant(module_, boolean, true), {rest}, back);
    }

    Module& module_;
    const FlowGraph& graph_;
    LoopForest loops_;
    IdVector<BlockId, Facts> facts_;
};

} // namespace

void hold_returns(Module& module) {
    if (module.form == Form::structured || module.layout.size() == 1 || !module.contains(is_wave_operation))
        return;
    if (const FlowGraph& graph = flow_graph_of(module); graph.has_cycles() && graph.is_reducible()) {
        eliminate_crowded_phis(module);
        ReturnHolder(module, graph).run();
    }
}

} // namespace d3dspv::passes
