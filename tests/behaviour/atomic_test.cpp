// Atomic operations and counters.
#include "behaviour/shaders.h"

#include <algorithm>

namespace d3dspv::test {
namespace {

constexpr Slot counter(uint32_t index) {
    return {Slot::counter, index};
}

using Atomics = BothFormats;
RUN_IN_BOTH_FORMATS(Atomics);

TEST_P(Atomics, EachReturnsTheValueBeforeIt) {
    const auto minus_two = static_cast<uint32_t>(-2);
    const Resources after = dispatch(
        load("atomics"), {{b(0), Buffer{{1, 6, minus_two, 9}}},
                          {u(0), Buffer{Words(24, unwritten)}},
                          {u(1), Buffer{{0, 5}}},
                          {u(2), Buffer{{1, 2, 3, 4}}},
                          {u(3), Buffer{{1, 2}, VK_FORMAT_R32_UINT}},
                          {u(4), Image{.format = VK_FORMAT_R32_SINT, .width = 2, .height = 2, .words = {1, 2, 3, 4}}}});
    // From 5: add 6, and 6, or 9, xor 6, signed min -2, signed max 6, unsigned max -2, unsigned min 9, exchange for 6,
    // replace 9 by -2, which misses, and replace 6 by 9.
    const Words before_each{5, 11, 2, 11, 13, minus_two, 6, minus_two, 9, 6, 6};
    Results results(words_of(after.at(u(0))));
    EXPECT_EQ(results.words(11), before_each) << "raw buffer";
    EXPECT_EQ(words_of(after.at(u(1))), (Words{0, 9}));
    EXPECT_EQ(results.words(11), before_each) << "groupshared";
    EXPECT_EQ(results.words(1), Words{9});

    EXPECT_EQ(words_of(after.at(u(2))), (Words{1, 2, 3, (4 + 6) ^ 9})) << "structured buffer";
    EXPECT_EQ(words_of(after.at(u(3))), (Words{1, 9})) << "typed buffer: max 6, then replace 6 by 9";
    EXPECT_EQ(results.words(1), Words{4});
    EXPECT_EQ(words_of(after.at(u(4))), (Words{1, 2, 3, 7})) << "texture: signed min -2, then add 9";
}

TEST_P(Atomics, ThreadsOfManyGroupsEachGetTheirOwnNumber) {
    const Resources after = dispatch(
        load("contention"),
        {{u(0), Buffer{Words(1)}}, {u(1), Buffer{Words(256, unwritten)}}, {counter(1), Buffer{{0}}}}, {4, 1, 1});
    EXPECT_EQ(words_of(after.at(u(0))), Words{256});
    EXPECT_EQ(words_of(after.at(counter(1))), Words{256});
    Words tickets = words_of(after.at(u(1)));
    std::sort(tickets.begin(), tickets.end());
    EXPECT_EQ(tickets, counting(0, 256));
}

TEST_P(Atomics, IncrementReturnsTheOldCountAndDecrementTheNew) {
    const Resources after = dispatch(load("counters"), {{u(0), Buffer{Words(3, unwritten)}},
                                                        {u(1), Buffer{Words(4)}},
                                                        {u(2), Buffer{counting(50, 5)}},
                                                        {u(3), Buffer{Words(1)}},
                                                        {counter(1), Buffer{{2}}},
                                                        {counter(2), Buffer{{5}}},
                                                        {counter(3), Buffer{{0}}}});
    EXPECT_EQ(words_of(after.at(u(0))), (Words{54, 53, 0xffffffff})) << "two values consumed, and a count that wraps";
    EXPECT_EQ(words_of(after.at(u(1))), (Words{0, 0, 54, 0}));
    EXPECT_EQ(words_of(after.at(counter(1))), Words{3});
    EXPECT_EQ(words_of(after.at(counter(2))), Words{3});
    EXPECT_EQ(words_of(after.at(counter(3))), Words{0xffffffff});
}

TEST(DxilAtomics, SixtyFourBitsAndFloats) {
    const Resources after =
        dispatch(load("atomics_64", Format::dxil), {{b(0), Buffer{{1, 2, bits(1.5F), bits(-4)}}},
                                                    {u(0), Buffer{Words(7, unwritten)}},
                                                    {u(1), Buffer{{0xffffffff, 0, bits(1.5F), 0}}},
                                                    {u(2), Buffer{{0, 0x80000000}}},
                                                    {u(3), Image{.format = VK_FORMAT_R64_UINT, .words = {7, 1}}}});
    Results results(words_of(after.at(u(0))));
    EXPECT_EQ(results.words(2), (Words{0xffffffff, 0}));
    EXPECT_EQ(results.words(2), (Words{2, 4})) << "groupshared";
    EXPECT_EQ(results.words(2), (Words{7, 1}));
    EXPECT_EQ(results.floats(1), Floats{1.5F});
    EXPECT_EQ(words_of(after.at(u(1))), (Words{0, 3, bits(-4), 0})) << "a sum that carries, and a float replaced";
    EXPECT_EQ(words_of(after.at(u(2))), (Words{1, 2})) << "signed max";
    EXPECT_EQ(words_of(after.at(u(3))), (Words{1, 2})) << "unsigned max";
}

} // namespace
} // namespace d3dspv::test
