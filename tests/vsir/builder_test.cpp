#include "vsir/builder.h"
#include "vsir/flow_graph.h"

#include <gtest/gtest.h>

#include <set>

namespace d3dspv::test {
namespace {

using namespace vsir;

struct Building : testing::Test {
    Building() {
        module.add_block();
        first = builder.emit(Op::load_temp, f32x4, {});
        second = builder.emit(Op::load_temp, f32x4, {});
    }

    Module module;
    Builder builder{module};
    ValueId first;
    ValueId second;
};

TEST_F(Building, EqualConstantsHaveEqualIdsAsTheTableGrows) {
    std::vector<ValueId> ids;
    for (uint64_t i = 0; i < 3000; ++i)
        ids.push_back(builder.constant(i % 2 ? u64 : u32x2, i << (i % 2 * 32)));
    for (uint64_t i = 0; i < 3000; ++i)
        ASSERT_EQ(builder.constant(i % 2 ? u64 : u32x2, i << (i % 2 * 32)), ids[i]);
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
    EXPECT_NE(builder.constant(f32, 0), builder.constant(u32, 0));
    EXPECT_EQ(builder.constant(u16, 0x12345), builder.constant(u16, 0x2345));
    EXPECT_EQ(builder.real(f16, -1.5), builder.constant(f16, 0xbe00));
}

TEST_F(Building, ConstantsThatDifferOnlyInTheirTopBitsOrTheirTypeAreNotConfused) {
    const ValueId one = builder.constant(u64, 1);
    EXPECT_NE(builder.constant(u64, uint64_t{1} << 56 | 1), one);
    EXPECT_NE(builder.constant(u32, 1), one);
    EXPECT_EQ(builder.constant(u64, 1), one);
}

TEST_F(Building, TheFlowGraphIsKeptUntilAnEdgeOrABlockChanges) {
    const BlockId near = module.add_block();
    const BlockId far = module.add_block();
    const EdgeId edge = module.set_jump(BlockId::entry, {near});
    const FlowGraph* graph = &flow_graph_of(module);
    builder.unary(Op::fneg, first);
    EXPECT_EQ(&flow_graph_of(module), graph);
    module.edges[edge].target = far;
    EXPECT_FALSE(flow_graph_of(module).is_reachable(near));
    module.set_jump(far, {near});
    EXPECT_EQ(flow_graph_of(module).dominator(near), far);
    module.set_return(far);
    EXPECT_FALSE(flow_graph_of(module).is_reachable(near));
    const BlockId added = module.add_block();
    EXPECT_FALSE(flow_graph_of(module).is_reachable(added));
}

TEST_F(Building, MovesOfComponentsCostOneInstructionOrNone) {
    EXPECT_EQ(builder.subvector(first, 0, 4), first);
    EXPECT_EQ(builder.construct({builder.extract(first, 0), builder.extract(first, 1), builder.extract(first, 2),
                                 builder.extract(first, 3)}),
              first);

    const ValueId mixed = builder.gather_components(std::array<Component, 3>{{{first, 3}, {second, 1}, {first, 0}}});
    EXPECT_EQ(module.values[mixed].op, Op::shuffle);
    EXPECT_EQ(module.values[mixed].immediate, 0x000503U);
    EXPECT_EQ(builder.extract(mixed, 1), builder.extract(second, 1));
}

TEST_F(Building, CastsCancelAndFold) {
    EXPECT_EQ(builder.bitcast(f32x4, builder.bitcast(u32x4, first)), first);
    EXPECT_EQ(builder.bitcast(u32x2, builder.real(f32x2, 1)), builder.constant(u32x2, 0x3f800000));
}

TEST_F(Building, AddressesFoldAndWrap) {
    EXPECT_EQ(builder.divide(builder.add(builder.multiply(builder.uint(0x40000009), 4), 8), 4), builder.uint(11));
}

TEST_F(Building, ConstantsThatCancelLeaveNoSum) {
    const ValueId index = builder.bitcast(u32, builder.extract(first, 0));
    EXPECT_EQ(builder.add(builder.add(index, 3), 0U - 3), index);
}

TEST_F(Building, ValuesAreReusedOnlyWhereTheyDominate) {
    const ValueId component = builder.extract(first, 2);
    builder.continue_in(module.add_block());
    EXPECT_EQ(builder.extract(first, 2), component);
    builder.append_to(module.add_block());
    EXPECT_NE(builder.extract(first, 2), component);
}

TEST_F(Building, InsertsAnywhereInABlock) {
    builder.insert_after(BlockId::entry, first);
    const ValueId between = builder.unary(Op::fneg, first);
    builder.insert_after(BlockId::entry, ValueId::none);
    const ValueId start = builder.emit(Op::load_temp, f32, {});
    std::vector<ValueId> order;
    for (const ValueId value : module.instructions(BlockId::entry))
        order.push_back(value);
    EXPECT_EQ(order, (std::vector{start, first, between, second}));
    EXPECT_EQ(module.blocks[BlockId::entry].last, second);
}

} // namespace
} // namespace d3dspv::test
