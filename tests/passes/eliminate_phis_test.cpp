#include "passes/checks.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using namespace vsir;

Module without_phis(Module module) {
    passes::eliminate_phis(module, passes::Extent::all);
    EXPECT_EQ(count_of(module, Op::phi), 0U);
    return module;
}

/// Lane n goes round n + 1 times. The back edge is critical, and gives %a, %b and %c the values in `next`.
void expect_loop(std::string_view next, std::string_view result, const Results& expected) {
    const Module module = parse_body(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    jump loop(0, 1, 2, 3)
loop:
    %i = u32 phi
    %a = u32 phi
    %b = u32 phi
    %c = u32 phi
    %j = u32 iadd %i, 1
    %more = bool ult %i, %lane
    branch %more, loop(%j, )" + std::string(next) +
                                     R"(), end
end:
    store_element [d0] _, %lane, )" + std::string(result) +
                                     "\n return\n");
    EXPECT_EQ(run_by_contract(without_phis(module)), expected);
    expect_results(module, expected);
}

TEST(EliminatePhis, Swaps) {
    expect_loop("%b, %a, %c", "%a", {1, 2, 1, 2, 1, 2, 1, 2});
}

TEST(EliminatePhis, RotatesALongerCycle) {
    expect_loop("%b, %c, %a", "%c", {3, 1, 2, 3, 1, 2, 3, 1});
}

TEST(EliminatePhis, LosesNoCopyOfAPhiThatIsUsedAfterItsLoop) {
    expect_loop("%a, %b, %c", "%i", {0, 1, 2, 3, 4, 5, 6, 7});
}

TEST(EliminatePhis, StoresBeforeABranchWithCriticalEdges) {
    const Module module = without_phis(parse_body(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    switch %lane, side(5), 1 2 end(6)
side:
    %x = u32 phi
    %y = u32 iadd %x, 10
    jump end(%y)
end:
    %z = u32 phi
    store_element [d0] _, %lane, %z
    return
)"));
    EXPECT_EQ(run_by_contract(module), (Results{15, 6, 6, 15, 15, 15, 15, 15}));
}

/// The inner loop ends in a block with `count` phis. Lane n > 1 instead leaves both loops by jump n of `count`.
Module far_jumps_past_phis(uint32_t count) {
    std::string jumps;
    std::string phis;
    std::string sums;
    std::string ones;
    std::string numbers;
    for (uint32_t i = 1; i <= count; ++i) {
        append(jumps, "b{0}:\n%c{0} = bool ieq %lane, {1}\nbranch %c{0}, end({1}), b{1}\n", i, i + 1);
        append(phis, "%p{} = u32 phi\n", i);
        append(sums, "%s{0} = u32 iadd %s{1}, %p{0}\n", i, i - 1);
        append(ones, ", {}", 1);
        append(numbers, ", {}", i);
    }
    return parse_body(formatted(R"(
entry:
    %lane = u32 load_system [thread_index_in_group 0]
    %first = bool ieq %lane, 0
    %never = bool ieq %lane, 9
    jump outer
outer:
    jump inner
inner:
    branch %first, merge(0{}), b1
{}b{}:
    branch %never, inner, merge(0{})
merge:
    %s0 = u32 phi
{}{}branch %never, outer, end(%s{})
end:
    %result = u32 phi
    store_element [d0] _, %lane, %result
    return
)",
                                ones, jumps, count + 1, numbers, phis, sums, count));
}

TEST(EliminatePhis, SparesFarJumpsTheOperandsOfACrowdedMerge) {
    constexpr uint32_t count = 400;
    const Module module = far_jumps_past_phis(count);
    EXPECT_LT(structured(module).operand_pool.size(), 30 * count);
    expect_results(module, {count, count * (count + 1) / 2, 2, 3, 4, 5, 6, 7}, Spirv::written);
    EXPECT_GT(count_of(structured(far_jumps_past_phis(60)), Op::phi), 60U);
}

} // namespace
} // namespace d3dspv::test
