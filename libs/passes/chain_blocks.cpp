// Structures any graph as a chain of guarded blocks. A TEMP holds the number of the block that the lane runs next. The
// blocks are ordered so that each loop is contiguous, and a loop repeats while the lane's next block is inside it.
// Lanes therefore reconverge where doc/control-flow.md promises, a loop may be entered anywhere, and each loop costs
// one level of nesting.
#include "passes/passes.h"
#include "passes/structuriser.h"
#include "vsir/builder.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class Chainer {
public:
    Chainer(Module& module, const FlowGraph& graph)
        : module_(module), graph_(graph), loops_(module, graph), order_(graph.order().size()),
          wanted_(module.temps.add({u32})) {
        for (const BlockId block : graph.order())
            order_[loops_.position(block)] = block;
    }

    /// Returns whether every loop kept its own construct.
    bool run() {
        bool keeps_all_loops = true;
        module_.layout.assign(1, BlockId::entry);
        end_block(BlockId::entry, append_block());
        for (uint32_t position = 1; position < order_.size(); ++position) {
            const BlockId block = order_[position];
            if (loops_.is_header(block) && open_.size() < max_nesting)
                open_loop(block);
            else if (loops_.is_header(block))
                keeps_all_loops = false;
            position = append_guarded(position);
            while (!open_.empty() && position + 1 == open_.back().first + open_.back().size)
                close_loop();
        }
        module_.set_return(module_.layout.back());
        return keeps_all_loops;
    }

private:
    struct OpenLoop {
        BlockId header;
        uint32_t first;
        uint32_t size;
    };

    BlockId append_block() { return module_.layout.emplace_back(module_.add_block()); }

    ValueId load_wanted(BlockId block) {
        builder_.append_to(block);
        return builder_.load_temp(wanted_);
    }

    void open_loop(BlockId first) {
        const BlockId before = module_.layout.back();
        const BlockId header = append_block();
        module_.set_jump(before, {header});
        module_.set_jump(header, {append_block()});
        open_.push_back({header, loops_.position(first), loops_.size(first)});
    }

    void close_loop() {
        const auto [header, first, size] = open_.back();
        open_.pop_back();
        const BlockId test = module_.layout.back();
        const BlockId continue_target = append_block();
        const BlockId merge = append_block();
        const ValueId wanted = load_wanted(test);
        const ValueId offset = builder_.binary(Op::isub, wanted, builder_.uint(first));
        module_.set_branch(test, builder_.compare(Op::ult, offset, builder_.uint(size)), {continue_target}, {merge});
        module_.set_jump(continue_target, {header});
        module_.blocks[header].merge = merge;
        module_.blocks[header].continue_target = continue_target;
    }

    /// Whether the next block in the order is in the same loop as this one, and can be reached only from it.
    bool leads_alone_to_next(uint32_t position) const {
        if (position + 1 == order_.size())
            return false;
        const BlockId block = order_[position];
        const BlockId next = order_[position + 1];
        const auto ways_in = graph_.predecessors(next);
        return ways_in.size() == 1 && ways_in[0].block == block && loops_.loop_of(next) == loops_.loop_of(block);
    }

    /// Joins a block with those that it falls through to, and puts it in an if. Returns the position of the last.
    uint32_t append_guarded(uint32_t first) {
        const BlockId test = module_.layout.back();
        const BlockId block = module_.layout.emplace_back(order_[first]);
        uint32_t last = first;
        while (module_.blocks[block].terminator.exit == Exit::jump && leads_alone_to_next(last))
            module_.join_blocks(block, order_[++last]);
        const BlockId merge = append_block();
        const ValueId wanted = load_wanted(test);
        module_.set_branch(test, builder_.compare(Op::ieq, wanted, builder_.uint(first)), {block}, {merge});
        module_.blocks[test].merge = merge;
        end_block(block, merge);
        return last;
    }

    /// Replaces a block's edges by a store of the chosen target's number.
    void end_block(BlockId block, BlockId next) {
        const Terminator terminator = module_.blocks[block].terminator;
        if (terminator.edges.count == 0)
            return;
        builder_.append_to(block);
        const auto number_of = [&](uint32_t edge) {
            return builder_.uint(loops_.position(module_.edges[terminator.edges[edge]].target));
        };
        ValueId wanted = number_of(0);
        if (terminator.exit == Exit::branch)
            wanted = builder_.select(terminator.condition, wanted, number_of(1));
        for (const SwitchCase& label : module_.cases(terminator)) {
            const ValueId matches = builder_.compare(
                Op::ieq, terminator.condition, builder_.constant(module_.type_of(terminator.condition), label.label));
            wanted = builder_.select(matches, number_of(label.edge), wanted);
        }
        builder_.store_temp(wanted_, wanted);
        module_.set_jump(block, {next});
    }

    Module& module_;
    const FlowGraph& graph_;
    Builder builder_{module_};
    LoopForest loops_;
    std::vector<BlockId> order_;
    TempId wanted_;
    std::vector<OpenLoop> open_;
};

} // namespace

void chain_blocks(Module& module, std::string& warnings) {
    module.forget_structure();
    const FlowGraph& graph = flow_graph_of(module);
    module.layout = graph.order();
    eliminate_phis(module, Extent::all);
    const bool keeps_loops = Chainer(module, graph).run();
    if (!keeps_loops)
        append(warnings,
               "warning: loops nest more than {} deep; lanes in the inner ones may reconverge where Direct3D keeps "
               "them apart\n",
               max_nesting);
    if ((!keeps_loops || !graph.is_reducible()) &&
        module.contains([](const Instruction& each) { return family_of(each.op) == Family::wave; }))
        module.unkept_rules.set(D3DSPV_RULE_RECONVERGENCE);
    // Each block is now under a guard of its own, so only the entry dominates another.
    materialise_beyond_entry(module);
    // If a loop has several entries, a value may be defined in one iteration and used in the next.
    for (Temp& temp : module.temps)
        temp.is_per_iteration = false;
}

} // namespace d3dspv::passes
