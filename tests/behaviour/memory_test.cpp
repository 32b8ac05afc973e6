// Thread numbers, and the memory that is not a resource: groupshared, local and constant arrays.
#include "behaviour/shaders.h"

namespace d3dspv::test {
namespace {

using Memory = BothFormats;
RUN_IN_BOTH_FORMATS(Memory);

TEST_P(Memory, ThreadsKnowTheirPlace) {
    const Module module = load("thread_ids");
    EXPECT_THAT(module.properties().group_size, testing::ElementsAre(4, 3, 2));
    Results results(words_of(dispatch(module, {{u(0), Buffer{Words(8 * 9 * 4 * 4, unwritten)}}}, {2, 3, 2}).at(u(0))));
    const auto digits = [](uint32_t x, uint32_t y, uint32_t z) { return x + 10 * y + 100 * z; };
    for (uint32_t thread = 0; thread < 8 * 9 * 4; ++thread) {
        const uint32_t x = thread % 8;
        const uint32_t y = thread / 8 % 9;
        const uint32_t z = thread / 72;
        ASSERT_EQ(results.words(), (Words{digits(x, y, z), digits(x / 4, y / 3, z / 2), digits(x % 4, y % 3, z % 2),
                                          x % 4 + y % 3 * 4 + z % 2 * 12}));
    }
}

TEST_P(Memory, BarriersShowOtherThreadsWrites) {
    constexpr uint32_t threads = 32;
    for (const Options& options : default_and_lowered_options()) {
        const Resources resources{{t(0), Buffer{counting(100, threads)}}, {u(1), Buffer{Words(threads)}}};
        Results results(results_of(load("groupshared", options), resources, 4 * threads));
        for (uint32_t thread = 0; thread < threads; ++thread) {
            const uint32_t mirrored = 100 + threads - 1 - thread;
            const uint32_t sum = threads * 100 + threads * (threads - 1) / 2;
            ASSERT_EQ(results.words(), (Words{mirrored, bits(static_cast<float>(mirrored) / 2), 3 * mirrored, sum}));
        }
    }
}

TEST_P(Memory, LocalAndConstantArrays) {
    for (const Options& options : default_and_lowered_options()) {
        Results results(results_of(load("arrays", options), {{b(0), Buffer{{2, 1, 4, 50}}}}, 12));
        EXPECT_EQ(results.words(), (Words{1, 11, 2, 50})) << "element 1, then element 2 with one component replaced";
        EXPECT_EQ(results.floats(), (Floats{-8, 0.5F, 0, 1e10F})) << "a row of a constant table";
        EXPECT_EQ(results.words(2), (Words{3, 0xffffffff}))
            << "an index that is itself an element, and a table of integers";
    }
}

TEST(DxbcMemory, AccessOutsideArraysIsHarmless) {
    Results results(results_of(load("array_bounds", Format::dxbc), {{b(0), Buffer{{9, 0x10000000, 1, 0}}}}, 9));
    EXPECT_THAT(results.words(), testing::Each(0)) << "just past the immediate constant buffer";
    EXPECT_THAT(results.words(), testing::Each(0)) << "far past it";
    EXPECT_EQ(results.words(1), Words{7})
        << "the shader outlives wild stores to a temporary array and groupshared memory";
}

TEST(DxbcMemory, IndexOfSharedStructureDoesNotWrap) {
    const Module module = load("shared_structures", Format::dxbc);
    const auto last_structure = [&](uint32_t second_index) {
        return Results(results_of(module, {{b(0), Buffer{{3, second_index, 0, 0}}}}, 3)).words(3);
    };
    EXPECT_EQ(last_structure(3), (Words{1, 8, 9}));
    EXPECT_EQ(last_structure(4), (Words{1, 2, 3}));
    EXPECT_EQ(last_structure(0x55555558), (Words{1, 2, 3})) << "three times this index is 8 in 32 bits";
}

TEST(DxilMemory, AggregatesOfEveryType) {
    for (const Options& options : default_and_lowered_options()) {
        Results results(results_of(load("aggregates", Format::dxil, options), {{b(0), Buffer{{1, 2, 0, 40}}}}, 10));
        EXPECT_EQ(results.words(2), (Words{6, 44})) << "a table of two dimensions, and a static array that was changed";
        EXPECT_EQ(results.floats(3), (Floats{0.25F, -1.5F, 80})) << "tables of doubles and halves, and a matrix";
        EXPECT_EQ(results.words(2), (Words{~0U, 0})) << "booleans";
        EXPECT_EQ(results.words(3), (Words{41, 40, bits(40)})) << "groupshared structures";
    }
}

} // namespace
} // namespace d3dspv::test
