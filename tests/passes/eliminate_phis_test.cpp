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

} // namespace
} // namespace d3dspv::test
