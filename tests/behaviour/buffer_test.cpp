// Constant, raw, structured and typed buffers. Offsets and indices come from b0, so that nothing is folded.
#include "behaviour/shaders.h"

namespace d3dspv::test {
namespace {

using testing::Each;

using Buffers = BothFormats;
RUN_IN_BOTH_FORMATS(Buffers);

/// The shader declares b1 with 4 vectors and b2 with 2.
Results read_constants(const Module& module, uint32_t index, Resources resources) {
    resources[b(0)] = Buffer{{index, 0, 0, 0}};
    return Results(results_of(module, resources, 12));
}

TEST_P(Buffers, ConstantsAreReadByVector) {
    Results results = read_constants(load("constant_buffers"), 2,
                                     {{b(1), Buffer{counting(100, 16)}}, {b(2), Buffer{counting(200, 8)}}});
    EXPECT_EQ(results.words(), (Words{107, 106, 104, 104})) << "a swizzle of vector 1";
    EXPECT_EQ(results.words(), counting(112, 4)) << "vector index + 1";
    EXPECT_EQ(results.words(), counting(204, 4));
}

TEST_P(Buffers, ConstantsPastTheDeclaredSizeAreThoseBound) {
    Results results =
        read_constants(load("constant_buffers"), 9, {{b(1), Buffer{counting(100, 256)}}, {b(2), Buffer{Words(8)}}});
    results.words();
    EXPECT_EQ(results.words(), counting(140, 4));
}

TEST_P(Buffers, ConstantsPastTheBoundSizeAreZero) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    Results results = read_constants(load("constant_buffers"), 69, {{b(1), Buffer{counting(100, 256)}}});
    results.words();
    EXPECT_THAT(results.words(), Each(0));
    EXPECT_THAT(results.words(), Each(0)) << "nothing is bound";
}

void check_raw_buffers(const Module& module) {
    const Resources after = dispatch(module, {{b(0), Buffer{{8, 4, 0x40000009, 0}}},
                                              {t(0), Buffer{counting(100, 12)}},
                                              {u(0), Buffer{Words(8, unwritten)}},
                                              {u(1), Buffer{counting(200, 5)}}});
    Results results(words_of(after.at(u(0))));
    EXPECT_EQ(results.words(), counting(102, 4));
    EXPECT_EQ(results.words(1), Words{109}) << "byte offsets wrap at 32 bits";
    EXPECT_EQ(results.words(2), (Words{48, 20})) << "sizes in bytes";
    EXPECT_EQ(results.words(1), Words{103}) << "a load sees the store before it";
    EXPECT_EQ(words_of(after.at(u(1))), (Words{200, 104, 103, 102, 204}));
}

TEST_P(Buffers, RawLoadsAndStores) {
    check_raw_buffers(load("raw_buffers"));
}

TEST(DxilBuffers, RawLoadsAndStoresOfShaderModel66) {
    check_raw_buffers(load("raw_buffers_6_6", Format::dxil));
}

TEST_P(Buffers, RawAccessIsBoundedWordByWord) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    const Resources after = dispatch(load("raw_buffers"), {{b(0), Buffer{{4, 4, 1000, 0}}},
                                                           {t(0), Buffer{{1, 2, 3}}},
                                                           {u(0), Buffer{Words(8, unwritten)}},
                                                           {u(1), Buffer{{7, 7, 7}}}});
    EXPECT_EQ(Results(words_of(after.at(u(0)))).words(5), (Words{2, 3, 0, 0, 0}));
    EXPECT_EQ(words_of(after.at(u(1))), (Words{7, 0, 3}));
}

/// Structures of 7 words: a word, a vector of 3 floats and an array of 3 words.
Resources run_structured(const Module& module, uint32_t index) {
    return dispatch(module, {{b(0), Buffer{{index, 2, 0, 0}}},
                             {t(0), Buffer{counting(100, 21)}},
                             {u(0), Buffer{Words(7, unwritten)}},
                             {u(1), Buffer{Words(14)}}});
}

void check_structured_buffers(const Module& module) {
    const Resources after = run_structured(module, 1);
    Results results(words_of(after.at(u(0))));
    EXPECT_EQ(results.words(), counting(107, 4));
    EXPECT_EQ(results.words(1), Words{113}) << "an element of the array";
    EXPECT_EQ(results.words(2), (Words{3, 2})) << "sizes in structures";
    EXPECT_EQ(words_of(after.at(u(1))), (Words{0, 0, 0, 0, 0, 0, 0, 0, 110, 109, 108, 0, 0, 107}));
}

TEST_P(Buffers, StructuredLoadsAndStores) {
    check_structured_buffers(load("structured_buffers"));
}

TEST(DxilBuffers, StructuredLoadsAndStoresOfShaderModel66) {
    check_structured_buffers(load("structured_buffers_6_6", Format::dxil));
}

TEST_P(Buffers, StructuresPastTheEndLoadZeroAndStoreNothing) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    const Resources after = run_structured(load("structured_buffers"), 3);
    EXPECT_THAT(Results(words_of(after.at(u(0)))).words(5), Each(0));
    EXPECT_THAT(words_of(after.at(u(1))), Each(0));
}

TEST(DxbcBuffers, LoopOverNeighbouringStructuresReadsOnlyThoseInside) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    const Module module = load("neighbouring_structures", Format::dxbc);
    const auto from = [&](uint32_t first) {
        return results_of(module, {{b(0), Buffer{{first, 0, 0, 0}}}, {t(0), Buffer{counting(10, 8)}}}, 4);
    };
    EXPECT_EQ(from(0), (Words{10, 12, 14, 16}));
    EXPECT_EQ(from(2), (Words{14, 16, 0, 0}));
    EXPECT_EQ(from(0xfffffffe), (Words{0, 0, 10, 12})) << "the index itself wraps around";
    for (const uint32_t first : {0x1ffffffeU, 0x20000000U, 0x7ffffffeU, 0xdffffffeU})
        EXPECT_THAT(from(first), Each(0)) << "only the byte offset wraps around, from " << first;
}

Resources run_typed(const Module& module, uint32_t index) {
    return dispatch(module, {{b(0), Buffer{{index, 0, 0, 0}}},
                             {t(0), Buffer{{0, 0x33ff00ff, 0}, VK_FORMAT_R8G8B8A8_UNORM}},
                             {t(1), Buffer{{5, static_cast<uint32_t>(-6)}, VK_FORMAT_R32_SINT}},
                             {u(0), Buffer{Words(11, unwritten)}},
                             {u(1), Buffer{{10, 11, 12, 13}, VK_FORMAT_R32_UINT}},
                             {u(2), Buffer{to_words(counting_floats(1, 8)), VK_FORMAT_R32G32B32A32_SFLOAT}}});
}

TEST_P(Buffers, TypedLoadsConvertAndStoresLand) {
    const Resources after = run_typed(load("typed_buffers"), 1);
    Results results(words_of(after.at(u(0))));
    EXPECT_THAT(results.floats(), floats_near({1, 0, 1, 0.2F}));
    EXPECT_EQ(results.words(), (Words{static_cast<uint32_t>(-6), 0, 0, 1})) << "defaults for absent channels";
    EXPECT_EQ(results.words(3), (Words{3, 4, 11})) << "two sizes in elements, and a UAV load";
    EXPECT_EQ(words_of(after.at(u(1))), (Words{10, 12, 12, 13}));
    EXPECT_EQ(to_floats(words_of(after.at(u(2)))), (Floats{1, 2, 3, 4, 8, 7, 6, 5}));
}

TEST_P(Buffers, TypedElementsPastTheEndLoadZeroAndStoreNothing) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    const Resources after = run_typed(load("typed_buffers"), 4);
    EXPECT_THAT(Results(words_of(after.at(u(0)))).words(7), Each(0));
    EXPECT_EQ(words_of(after.at(u(1))), counting(10, 4));
    EXPECT_EQ(to_floats(words_of(after.at(u(2)))), counting_floats(1, 8));
}

TEST(DxilBuffers, ConstantsOfEveryWidth) {
    // 0x3c00 and 0xc000 are the halves 1 and -2, and 0x40040000 is the high word of the double 2.5.
    const Words constants{0xc0003c00, 0x0002fffe, 0, 0x00070006, 1, 0, 0, 0x40040000, 0x89abcdef, 0x01234567, 1, 0};
    Results results(results_of(load("constant_widths", Format::dxil), {{b(0), Buffer{constants}}}, 9));
    EXPECT_EQ(results.floats(2), (Floats{1, -2}));
    EXPECT_EQ(results.words(3), (Words{static_cast<uint32_t>(-2), 2, 7}));
    EXPECT_EQ(results.floats(1), Floats{2.5F});
    EXPECT_EQ(results.words(3), (Words{0x89abcdef, 0x01234567, ~0U}));
}

TEST(DxilBuffers, AccessesOfDifferentWidthsSeeEachOther) {
    const Resources after = dispatch(load("buffer_widths", Format::dxil),
                                     {{b(0), Buffer{{2, 8, 1, 0}}},
                                      {t(0), Buffer{{0, 0, 0, 0, 0x3c000001, 0xc0004200, 0, 0x40040000}}},
                                      {u(0), Buffer{Words(9, unwritten)}},
                                      {u(1), Buffer{{0x11112222, 0x33334444, 0x55556666, 0x77778888}}}});
    Results results(words_of(after.at(u(0))));
    EXPECT_EQ(results.words(2), (Words{0x1111, 0x4444})) << "two shorts that straddle a word";
    EXPECT_EQ(results.words(1), Words{0xabcd2222}) << "a word after a store to half of it";
    EXPECT_EQ(results.words(2), (Words{0x8888, 1})) << "shorts after a 64-bit store, and from a structure";
    EXPECT_EQ(results.floats(), (Floats{1, 3, -2, 2.5F}));
    EXPECT_EQ(words_of(after.at(u(1))), (Words{0xabcd2222, 0x33334444, 0x55556667, 0x77778888}));
}

TEST(DxilBuffers, MinimumPrecisionIsStoredInThirtyTwoBits) {
    const Words pair{bits(1.5F), static_cast<uint32_t>(-3), 0, 0};
    const Resources after =
        dispatch(load("min_precision_memory", Format::dxil), {{b(0), Buffer{pair}},
                                                              {t(0), Buffer{pair}},
                                                              {t(1), Buffer{to_words({0.25F}), VK_FORMAT_R32_SFLOAT}},
                                                              {u(0), Buffer{Words(4, unwritten)}}});
    EXPECT_EQ(words_of(after.at(u(0))), (Words{unwritten, unwritten, bits(3.25F), static_cast<uint32_t>(-6)}));
}

} // namespace
} // namespace d3dspv::test
