#include "passes/checks.h"
#include "vsir/text.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using namespace vsir;
using passes::Extent;

constexpr std::string_view crossing = R"(
array a0 local u32 4
b0:
    %1 = u32 load_system [lane_index 0]
    %2 = bool ult %1, 4
    jump b1
b1:
    %3 = u32 load_array [a0] %1
    store_element [d0] _, %1, %3
    branch %2, b2, b3
b2:
    return
b3:
    return
)";

// The pipeline materialises the minimal extent only as a part of `structurise`, so these two cannot be test files.

TEST(Materialise, MinimalLeavesWhatIsDominated) {
    Module module = parse_body(crossing);
    passes::materialise(module, Extent::minimal);
    EXPECT_EQ(print_body(module), crossing);
}

TEST(Materialise, MinimalRepairsOnlyTheUsesThatAreNotDominated) {
    Module module = parse(R"(shader compute bound group_x=8 group_y=1 group_z=1
resource r0 uav raw_buffer
binding d0 view descriptor resource=r0
entry:
    branch true, define, join(0)
define:
    %x = u32 load_system [lane_index 0]
    jump below
below:
    jump join(%x)
join:
    %y = u32 phi
    store_element [d0] _, %y, %x
    return
)");
    passes::materialise(module, Extent::minimal);
    EXPECT_EQ(print_body(module), R"(
temp t0 u32 per_iteration
b0:
    branch true, b1, b3(0)
b1:
    %1 = u32 load_system [lane_index 0]
    store_temp [t0] %1
    jump b2
b2:
    jump b3(%1)
b3:
    %2 = u32 phi
    %3 = u32 load_temp [t0]
    store_element [d0] _, %2, %3
    return
)");
}

TEST(Materialise, ChangesNothingTheSecondTime) {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Module module = structured(make_program(random_graph(random, true), random));
        passes::materialise(module, Extent::all);
        const std::string once = print_body(module);
        passes::materialise(module, Extent::all);
        passes::materialise(module, Extent::minimal);
        EXPECT_EQ(print_body(module), once);
    }
}

TEST(Materialise, AllLeavesNoValueThatCrossesABlock) {
    for (uint32_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const Module module =
            structured(make_program(random_graph(random, true), random), {.materialisation = Extent::all});
        EXPECT_EQ(count_of(module, Op::phi), 0U);
        for (const BlockId block : module.layout) {
            std::set<ValueId> defined;
            const auto is_local = [&](ValueId value) {
                return family_of(module.values[value].op) == Family::value || defined.contains(value);
            };
            for (const ValueId value : module.instructions(block)) {
                EXPECT_TRUE(std::all_of(module.operands(value).begin(), module.operands(value).end(), is_local));
                defined.insert(value);
            }
            EXPECT_TRUE(is_local(module.blocks[block].terminator.condition));
        }
    }
}

} // namespace
} // namespace d3dspv::test
