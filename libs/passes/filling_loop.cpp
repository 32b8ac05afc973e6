#include "passes/filling_loop.h"

#include "passes/origin.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether a comparison shows that a value which counts up from 0 has reached `length`.
bool has_reached(const Module& module, const TrueComparison& test, Component count, uint32_t length) {
    const bool is_equality = test.op == Op::ieq;
    const std::optional<uint64_t> limit = known_bits(module, (is_equality ? test.right : test.left).value);
    if (test.op == Op::ine || (is_equality ? test.left : test.right) != count || !limit || *limit > INT32_MAX)
        return false;
    return *limit + (test.op == Op::ult || test.op == Op::slt ? 1 : 0) >= length;
}

} // namespace

BlockId block_after_filling(const Module& module, FlowFacts& facts, BlockId block, ValueId index, uint32_t length) {
    if (module.values[index].op != Op::phi)
        return BlockId::none;
    const FlowFacts::PhiSources sources = facts.sources_of(index);
    if (sources.count != 2 || known_bits(module, sources.items[0].value) != 0U)
        return BlockId::none;
    const Component counter{index};
    const Component next = origin_of(module, {sources.items[1].value});
    const BlockId latch = sources.items[1].predecessor.block;
    const auto step = split_component(module, next, Op::iadd);
    const FlowGraph& graph = facts.graph();
    if (!step || step->operand != counter || step->constant != 1 || !graph.dominates(block, latch))
        return BlockId::none;

    // Each iteration has stored its element, so the counter is the number of elements that have a value. The test that
    // ends the loop is near the latch if DXC made it, and near the header if FXC did.
    constexpr uint32_t most_steps = 32;
    BlockId tester = latch;
    for (uint32_t i = 0; i < most_steps && tester != BlockId::none; ++i, tester = graph.dominator(tester)) {
        for (const EdgeId edge : module.edges_of(tester)) {
            const BlockId target = module.edges[edge].target;
            const auto ends_filling = [&](const TrueComparison& test) {
                return has_reached(module, test, counter, length) ||
                       (graph.dominates(block, tester) && has_reached(module, test, next, length));
            };
            if (graph.predecessors(target).size() == 1 &&
                std::ranges::any_of(facts.tested_by({tester, edge}), ends_filling))
                return target;
        }
    }
    return BlockId::none;
}

} // namespace d3dspv::passes
