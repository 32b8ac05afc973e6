// Mesa 26 counts a loop's iterations as if its counter never wrapped around, and may unroll it that many times.
#include "passes/origin.h"
#include "passes/passes.h"
#include "passes/value_range.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A loop's counter that adds a constant in each iteration, as a test reads it.
struct Counter {
    FlowFacts::PhiSource start;
    FlowGraph::Predecessor back_edge;
    int32_t step;
    bool is_read_after_step;
};

std::optional<Counter> counter_behind(const Module& module, FlowFacts& facts, ValueId tested) {
    const Component read = origin_of(module, {tested, 0});
    const bool is_sum = module.values[read.value].op == Op::iadd;
    const Component phi = is_sum ? operand_origin(module, read, 0) : read;
    if (module.values[phi.value].op != Op::phi)
        return std::nullopt;
    const FlowFacts::PhiSources sources = facts.sources_of(phi.value);
    if (sources.count != 2 || !sources.items[1].is_back_edge)
        return std::nullopt;
    const Component next = origin_of(module, {sources.items[1].value, phi.index});
    if (module.values[next.value].op != Op::iadd || operand_origin(module, next, 0) != phi || (is_sum && next != read))
        return std::nullopt;
    const std::optional<uint64_t> step = known_bits(module, operand_origin(module, next, 1).value);
    if (!step)
        return std::nullopt;
    return Counter{sources.items[0], sources.items[1].predecessor, static_cast<int32_t>(*step), is_sum};
}

/// Whether Mesa may miscount a loop that repeats while `test` holds.
bool may_be_miscounted(const Module& module, FlowFacts& facts, const TrueComparison& test, const Counter& counter,
                       bool is_left) {
    // A counter that moves away from its limit fails the test only by wrapping around. Mesa finds a later iteration.
    if (is_left != (counter.step > 0))
        return true;
    // Mesa takes zero as the earliest start of an unsigned counter. In `while (++i < 4)`, a start at -1 is earlier.
    const bool is_unsigned = test.op == Op::ult || test.op == Op::ule;
    return is_unsigned && is_left && counter.is_read_after_step && upper_bound(module, test.right) <= INT32_MAX &&
           range_in_block(module, counter.start.value, facts, counter.start.predecessor.block).most >
               UINT32_MAX - static_cast<uint32_t>(counter.step);
}

/// Checks the loops that repeat only after they take the one edge into `block`.
void check_edge_into(Module& module, FlowFacts& facts, BlockId block) {
    for (const TrueComparison& test : facts.tested_by(facts.graph().predecessors(block)[0])) {
        if (test.op == Op::ieq || test.op == Op::ine)
            continue;
        for (const bool is_left : {true, false}) {
            const std::optional<Counter> counter = counter_behind(module, facts, is_left ? test.left : test.right);
            if (counter && facts.graph().dominates(block, counter->back_edge.block) &&
                may_be_miscounted(module, facts, test, *counter, is_left))
                module.blocks[module.edges[counter->back_edge.edge].target].terminator.loop_hint =
                    LoopHint::dont_unroll;
        }
    }
}

} // namespace

void keep_wraparounds(Module& module) {
    if (std::ranges::none_of(module.layout, [&](BlockId block) { return module.blocks[block].is_loop_header(); }))
        return;
    FlowFacts facts(module);
    for (const BlockId block : facts.graph().order()) {
        if (facts.graph().predecessors(block).size() == 1)
            check_edge_into(module, facts, block);
    }
}

} // namespace d3dspv::passes
