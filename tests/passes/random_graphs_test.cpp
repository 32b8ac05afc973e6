#include "passes/checks.h"
#include "vsir/loop_forest.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <gtest/gtest.h>

#include <iostream>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// --gtest_random_seed=N selects batch N. Adding --gtest_shuffle and --gtest_repeat also runs the batches after it.
constexpr uint32_t batch_size = 250;

IdRange<uint32_t> batch(uint32_t count = batch_size) {
    const bool is_chosen = GTEST_FLAG_GET(random_seed) != 0;
    return {is_chosen ? testing::UnitTest::GetInstance()->random_seed() * batch_size : 0, count};
}

Layout layout_for(uint32_t seed) {
    return seed % 5 == 0 ? Layout::shuffled : Layout::loops_together;
}

/// The results of a shuffled program do not depend on where its lanes meet. They come from the program as it is, which
/// checks that holding exits changes nothing else.
Results contract_results(const Module& module, uint32_t seed) {
    return run_by_contract(layout_for(seed) == Layout::shuffled ? module : with_held_exits(module));
}

Module random_program(uint32_t seed) {
    Random random(seed);
    const Graph graph = random_graph(random, seed % 3 == 0);
    return make_program(graph, random, layout_for(seed));
}

TEST(RandomGraphs, KeepTheirResultsUnderEveryCombinationOfPasses) {
    uint32_t irreducible = 0;
    for (const uint32_t seed : batch()) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const Module module = random_program(seed);
        validate(module);
        irreducible += FlowGraph(module).is_reducible() ? 0 : 1;
        ASSERT_NO_FATAL_FAILURE(expect_results(module, contract_results(module, seed))) << print(module);
    }
    EXPECT_GT(irreducible, batch_size / 20);
    std::cout << batch_size << " graphs, " << irreducible << " irreducible\n";
}

TEST(RandomGraphs, GiveTheSameOnTheDevice) {
    for (const uint32_t seed : batch(16)) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        expect_contract_on_device(random_program(seed));
    }
}

TEST(RandomGraphs, KeepTheirResultsWhenValuesLeaveSsaBeforeStructurising) {
    for (const uint32_t seed : batch(60)) {
        Module module = random_program(seed);
        const Results expected = run_by_contract(module);
        passes::eliminate_phis(module, passes::Extent::all);
        passes::materialise(module, passes::Extent::all);
        ASSERT_EQ(run_by_contract(module), expected) << "seed " << seed;
        ASSERT_EQ(run_structured(structured(module)), contract_results(module, seed)) << "seed " << seed;
    }
}

TEST(RandomGraphs, HaveNoBlockCopied) {
    for (const uint32_t seed : batch(100)) {
        const Module module = random_program(seed);
        const Module result = structured(module);
        for (const auto& [before, after] : {std::pair(Op::wave_reduce, Op::subgroup_reduce),
                                            {Op::wave_prefix, Op::subgroup_prefix},
                                            {Op::imul, Op::imul}})
            ASSERT_LE(count_of(result, after), count_of(module, before)) << "seed " << seed;
        ASSERT_EQ(count_of(result, Op::store_element), count_of(module, Op::store_element)) << "seed " << seed;
    }
}

TEST(RandomGraphs, ParseBackFromTheirText) {
    for (const uint32_t seed : batch(40)) {
        const std::string text = print(structured(random_program(seed)));
        ASSERT_EQ(print(parse(text)), text);
    }
}

bool is_reached_without(const Graph& graph, uint32_t block, uint32_t barred) {
    BlockSet seen = {barred};
    for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
        const uint32_t next = pending.back();
        pending.pop_back();
        if (seen.insert(next).second)
            pending.insert(pending.end(), graph[next].begin(), graph[next].end());
    }
    return block != barred && seen.contains(block);
}

TEST(RandomGraphs, HaveTheDominatorsOfTheDefinition) {
    for (const uint32_t seed : batch(60)) {
        const Module module = random_program(seed);
        const Graph graph = graph_of(module);
        const FlowGraph flow(module);
        for (const BlockId above : flow.order()) {
            for (const BlockId below : flow.order())
                ASSERT_EQ(flow.dominates(above, below), !is_reached_without(graph, number(below), number(above)))
                    << "seed " << seed;
        }
    }
}

void expect_loops(const LoopForest& loops, const std::vector<Region>& regions, BlockId parent) {
    for (const Region& region : regions) {
        const BlockId header{region.header};
        if (!region.is_cycle) {
            EXPECT_EQ(loops.loop_of(header), parent);
        } else if (!region.has_several_entries) {
            EXPECT_EQ(loops.parent(header), parent);
            EXPECT_EQ(loops.size(header), region.blocks.size());
            expect_loops(loops, region.parts, header);
        }
    }
}

TEST(RandomGraphs, HaveTheLoopsOfTheirComponents) {
    for (const uint32_t seed : batch(100)) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        const Module module = random_program(seed);
        expect_loops(LoopForest(module, FlowGraph(module)), decompose(graph_of(module)), BlockId::none);
    }
}

} // namespace
} // namespace d3dspv::test
