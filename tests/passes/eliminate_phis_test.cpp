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
    EXPECT_EQ(print_body(module), R"(
temp t0 u32 per_iteration
temp t1 u32 per_iteration
b0:
    %1 = u32 load_system [thread_index_in_group 0]
    store_temp [t0] 5
    store_temp [t1] 6
    switch %1, b1, 1 2 b2
b1:
    %2 = u32 load_temp [t0]
    %3 = u32 iadd %2, 10
    store_temp [t1] %3
    jump b2
b2:
    %4 = u32 load_temp [t1]
    store_element [d0] _, %1, %4
    return
)");
    EXPECT_EQ(run_by_contract(module), (Results{15, 6, 6, 15, 15, 15, 15, 15}));
}

TEST(EliminatePhis, TakesEachTypeFromThePhiAndNotFromItsOperands) {
    // The first edge that the text gives has operands that are defined later.
    EXPECT_EQ(print_body(without_phis(parse_body(R"(
entry:
    jump head(true, 1:u16, 2:u64, undefined:f16x2)
latch:
    jump head(%flip, %short, %long, %halves)
head:
    %flag = bool phi
    %short = u16 phi
    %long = u64 phi
    %halves = f16x2 phi
    %flip = bool logical_not %flag
    jump latch
)"))),
              R"(
temp t0 bool per_iteration
temp t1 u16 per_iteration
temp t2 u64 per_iteration
temp t3 f16x2 per_iteration
b0:
    store_temp [t0] true
    store_temp [t1] 1:u16
    store_temp [t2] 2:u64
    store_temp [t3] undefined:f16x2
    jump b2
b1:
    store_temp [t0] %5
    store_temp [t1] %2
    store_temp [t2] %3
    store_temp [t3] %4
    jump b2
b2:
    %1 = bool load_temp [t0]
    %2 = u16 load_temp [t1]
    %3 = u64 load_temp [t2]
    %4 = f16x2 load_temp [t3]
    %5 = bool logical_not %1
    jump b1
)");
}

} // namespace
} // namespace d3dspv::test
