// The shapes of control flow that are known to break translators.
#include "passes/checks.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// Whether a graph has exits that `hold-returns` keeps inside their loop.
enum class Exits { plain, held };

/// Each graph is filled with several programs, which put their wave operations and phis in different places.
void check_shapes(std::initializer_list<std::string_view> graphs, Exits exits = Exits::plain) {
    for (const std::string_view text : graphs) {
        for (uint32_t seed = 0; seed < 8; ++seed) {
            SCOPED_TRACE(testing::Message() << text << ", seed " << seed);
            Random random(seed);
            const Module module = make_program(parse_graph(text), random);
            expect_results(module, run_by_contract(exits == Exits::held ? with_held_exits(module) : module));
        }
    }
}

TEST(Shapes, UnrolledLoopWhoseIterationsShareBreakBlocks) {
    check_shapes({"1,6 2,7 3,6 4,7 5,6 8 7,8 8 -", "1,5 2,6 3,7 4,5,6 8 6 7,8 8 -"});
}

TEST(Shapes, BreakAndNormalExitLeaveDifferentNumbersOfScopes) {
    check_shapes({"1,6 2,5 3,4 2,6 5 6 -", "1 2,6 3,5 4,7 2 1 7 -"});
}

TEST(Shapes, InfiniteLoops) {
    check_shapes({"1,4 2 2,3 1 -", "1 2 3,5 2,4 1 -", "1 2,5 3,6 4,7 1 8 8 8 -", "1,3 2,4 1 - 4"});
}

TEST(Shapes, SeveralBackEdges) {
    check_shapes({"1 2,3 1,4 1,4 1,5 -", "1 2,5 3,1 2,4 1 -"});
}

TEST(Shapes, ContinueBlockThatIsAJoinOrAnInnerMerge) {
    check_shapes({"1 2,3 4 4 1,5 -", "1 2,4 3,4 2,4 1,5 -"});
}

TEST(Shapes, EarlyReturns) {
    check_shapes({"1,2 3,6 3,7 4,6 5,7 - - -", "1,2,3 4,5 - 5,4 5 -", "1 2,5 3,6 4,6 1 6 -"});
}

TEST(Shapes, FallThrough) {
    check_shapes({"4,1,2,3 3 1 4 -", "2,1,3 2 3 4 -", "5,1,2,3 3 3 4 5 -"});
}

TEST(Shapes, ManyFollowersOfOneSwitch) {
    // The cases fall through, break, continue a loop, skip a case, and fall through from inside an if or a loop.
    check_shapes({"6,1,2,3,4,5 2 3 4 5 6 -", "6,1,2,3,4,5 2 3,6 4 6 6 -", "1 7,2,3,4,5,6 3 4,1 5 6,8 7 1,8 -",
                  "6,1,2,3,4,5 2 4,3 4 5 6 -", "8,1,2,6,7 2 3,4 6,5 5 6 7 8 -", "7,1,2,5,6 2 3 4,5 3,7 6 7 -"});
}

TEST(Shapes, ManyExitsOfOneLoop) {
    check_shapes({"1 2,5 3,6 4,7 1,8 6 7 8 9 -", "1 2 3,6 4,7 5,8 2,9 7 1,8 9 1,10 -"});
    check_shapes({"1 2,5 3,6 4,7 1,8 9 9 9 9 -"}, Exits::held);
}

TEST(Shapes, SwitchThatHeadsContinuesBreaksOrSharesTheMergeOfALoop) {
    check_shapes({"1 1,2,3,4 1 1,4 -", "1 2,6 3,4,5,1 5 6 1 -", "1 2,3,5 4 4,5 1 -", "1 2 3,4,6 2,5 1 2,1 -"});
}

TEST(Shapes, JoinOnABreakingPathAndTwoConstructsWithOneMerge) {
    check_shapes({"1 2,5 3,5 4,6 1 6 -", "1,4 2,4 3,4 4 -", "1 2 3,5 2,4 1,5 -"});
}

TEST(Shapes, PhisWithRepeatedDeadOrReroutedPredecessors) {
    check_shapes({"3,1,2 3 3 - 3", "1 2 3,6 4,6 2,5 1,6 -"});

    // Cases 1 and 3 share an edge, and nothing reaches the block "dead".
    const Module module = parse_body(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    switch %lane, other, 1 3 join(10)
dead:
    jump join(20)
other:
    jump join(30)
join:
    %value = u32 phi
    store_element [d0] _, %lane, %value
    return
)");
    expect_results(module, {30, 10, 30, 10, 30, 30, 30, 30});
}

TEST(Shapes, DescriptorsAndArrayElementsThatLoseDominance) {
    // The indices are made in the inner loop, and used after the outer one by way of the selector.
    const Module module = parse_body(R"(
resource r1 srv texture_2d texel=u32 count=8
binding d1 view descriptor resource=r1 count=8 binding=1
array a0 constant u32 4 (5, 6, 7, 8)
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    jump outer(0)
outer:
    %i = u32 phi
    %again = bool ult %i, 100
    branch %again, inner(%i), missed
inner:
    %j = u32 phi
    %stops = bool ule 3, %j
    branch %stops, latch, test
test:
    %index = u32 iadd %j, 1
    %hit = bool ieq %index, %lane
    branch %hit, found, inner(%index)
latch:
    %next = u32 iadd %i, 50
    jump outer(%next)
missed:
    %none = u32 wave_reduce [iadd] 1
    store_element [d0] _, %lane, %none
    return
found:
    %texel = u32x4 load_texel non_uniform [d1] %index, (0, 0), 0
    %red = u32 extract [0] %texel
    %entry = u32 load_array [a0] %index
    %sum = u32 iadd %red, %entry
    %total = u32 wave_prefix [iadd] %sum
    store_element [d0] _, %lane, %total
    return
)");
    EXPECT_EQ(count_of(structured(module), Op::load_temp), 1U);
    expect_valid_spirv(structured(module));
    expect_valid_spirv(structured(module, {.materialisation = passes::Extent::all}));
}

TEST(Shapes, LongGraphs) {
    // Each diamond doubles the number of paths.
    Graph graph;
    for (uint32_t i = 0; i < 3 * 60; i += 3)
        graph.insert(graph.end(), {{i + 1, i + 2}, {i + 2, i + 3}, {i + 3}});
    graph.emplace_back();
    Random random(1);
    const Module module = make_program(graph, random);
    expect_results(module, run_by_contract(module));
}

TEST(Shapes, IrreducibleCycles) {
    check_shapes({"1,2 2,3 1,3 -", "1 2,3 3,4 2,4 1,5 -", "1,2,3 2,4 3,1 1,2,4 -"});
}

/// Lanes 0 and 1 share a key, as do the other six. `after_sum` ends the block with the sum.
Module waterfall(std::string_view after_sum) {
    return parse_body(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    %is_low = bool ult %lane, 2
    %key = u32 select %is_low, 1, 2
    jump head
head:
    %first = u32 wave_read_first %key
    %is_served = bool ieq %first, %key
    branch %is_served, served, latch
served:
    %sum = u32 wave_reduce [iadd] %key
    )" + std::string(after_sum) +
                      R"(
latch:
    jump head
done:
    store_element [d0] _, %lane, %sum
    return
)");
}

TEST(Waterfall, SumInThePlainExitSeesEveryLane) {
    const Results expected(lane_count, 14);
    const Module module = waterfall("jump done");
    expect_results(module, expected);
    EXPECT_EQ(run_by_contract(module), expected);
    expect_contract_on_device(module);
}

TEST(Waterfall, SumHeldByAnEdgeThatIsNeverTakenSeesOneIteration) {
    const Results expected = {2, 2, 12, 12, 12, 12, 12, 12};
    const Module module = waterfall("branch true, done, latch");
    expect_results(module, expected);
    EXPECT_EQ(run_by_contract(module), expected);
    expect_contract_on_device(module);
}

/// Lane n leaves in iteration n / 2 by the block "early", which counts its lanes.
Module early_exit(bool is_written_inside, std::string_view ending, const std::string& last_blocks = "") {
    const std::string early = "early:\n %count = u32 wave_reduce [iadd] 1\n store_element [d0] _, %lane, %count\n" +
                              std::string(ending) + "\n";
    return parse_body(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    %turn = u32 ushr %lane, 1
    jump head(0)
head:
    %i = u32 phi
    %leaves = bool ieq %i, %turn
    branch %leaves, early, latch
)" + (is_written_inside ? early : "") +
                      R"(
latch:
    %next = u32 iadd %i, 1
    %repeats = bool ult %next, 9
    branch %repeats, head(%next), after
after:
    return
)" + (is_written_inside ? last_blocks : early));
}

TEST(HoldReturns, ReturnWrittenInsideALoopSeesOneIteration) {
    expect_results(early_exit(true, "return"), Results(lane_count, 2));
    expect_results_on_device(early_exit(true, "return"), Results(lane_count, 2));
}

TEST(HoldReturns, ExitWrittenAfterALoopSeesEveryLane) {
    expect_results(early_exit(false, "return"), Results(lane_count, 8));
}

TEST(HoldReturns, ExitWrittenInsideThatGoesOnToLaterCodeSeesOneIteration) {
    expect_results(early_exit(true, "jump rest", "rest:\n return\n"), Results(lane_count, 2));
}

TEST(HoldReturns, UnmarkedBreakWrittenInsideSeesOneIteration) {
    expect_results(early_exit(true, "jump after"), Results(lane_count, 2));
}

TEST(HoldReturns, UnmarkedBreakWrittenAfterSeesEveryLane) {
    expect_results(early_exit(false, "jump after"), Results(lane_count, 8));
}

} // namespace
} // namespace d3dspv::test
