// Ranges of resources and heaps, indexed uniformly and by a number that varies within a wave.
#include "behaviour/shaders.h"

namespace d3dspv::test {
namespace {

constexpr uint32_t array_threads = 4;

/// Two texels, `first` and `first` + 1.
Image pair_from(uint32_t first) {
    return {
        .format = VK_FORMAT_R32_SFLOAT, .width = 2, .words = to_words(counting_floats(static_cast<float>(first), 2))};
}

/// At u = 1.25 even ones read the second texel and odd ones the first.
Sampler clamping_or_wrapping(uint32_t index) {
    return {.address_mode = index % 2 ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
}

using ResourceArrays = BothFormats;
RUN_IN_BOTH_FORMATS(ResourceArrays);

Resources ranges() {
    Resources resources{{b(0), Buffer{{2, 0, 0, 0}}}, {u(0), Buffer{Words(8 * array_threads, unwritten)}}};
    for (uint32_t i = 0; i < array_threads; ++i) {
        resources[t(3 + i)] = pair_from(10 * i);
        resources[t(5 + i, 1)] = Buffer{{100 + i}};
        resources[t(i, 2)] = Buffer{{200 + i}, VK_FORMAT_R32_UINT};
        resources[b(1 + i)] = Buffer{{300 + i, 0, 0, 0}};
        resources[s(2 + i)] = clamping_or_wrapping(i);
        resources[u(1 + i)] = Buffer{{0}};
        resources[{Slot::counter, 1 + i}] = Buffer{{400 + i}};
        resources[u(i, 3)] = Image{.format = VK_FORMAT_R32_UINT, .words = {500}};
    }
    return resources;
}

void check_ranges(const Module& module) {
    const Resources after = dispatch(module, ranges());
    Results results(words_of(after.at(u(0))));
    for (uint32_t i = 0; i < array_threads; ++i) {
        SCOPED_TRACE(i);
        const float texel = i % 2 ? 0 : 1;
        EXPECT_EQ(results.floats(3), (Floats{21, 10.0F * static_cast<float>(i) + 1, 10 + texel}))
            << "a uniform texture, a texture that varies, a sampler that varies";
        EXPECT_EQ(results.words(5), (Words{100 + i, 200 + i, 300 + i, 400 + i, 103}));
        EXPECT_EQ(words_of(after.at(u(1 + i))), Words{i + 1});
        EXPECT_EQ(words_of(after.at({Slot::counter, 1 + i})), Words{401 + i});
        EXPECT_EQ(words_of(after.at(u(i, 3))), Words{500 + i});
    }
}

TEST_P(ResourceArrays, IndicesCountFromTheFirstRegister) {
    check_ranges(load("resource_arrays"));
}

TEST(DxilResourceArrays, HandlesOfShaderModel66) {
    check_ranges(load("resource_arrays_6_6", Format::dxil));
}

TEST(DxilResourceArrays, OneHeapHoldsEveryKindOfResource) {
    const auto heap = [](uint32_t index) { return Slot{Slot::resource_heap, index}; };
    Resources resources{
        {b(0), Buffer{{4, 0, 0, 0}}},
        {u(0), Buffer{Words(6 * array_threads, unwritten)}},
        {heap(4), Buffer{{41, 0, 0, 0}}},
        {heap(5), Buffer{{50, 51, 52, 53}}},
        {heap(6), Buffer{{60, 61, 62, 63, 64, 65, 66, 67}}},
        {heap(7), Buffer{{70, 71, 72, 73}, VK_FORMAT_R32_UINT}},
        {heap(8),
         Image{.type = VK_IMAGE_VIEW_TYPE_3D, .format = VK_FORMAT_R32_UINT, .depth = 4, .words = counting(80, 4)}},
        {heap(9), Image{.format = VK_FORMAT_R32_SFLOAT, .width = 4}},
        {heap(10), Buffer{{100}}},
    };
    for (uint32_t i = 0; i < array_threads; ++i) {
        resources[heap(i)] = pair_from(10 * i);
        resources[{Slot::sampler_heap, i}] = clamping_or_wrapping(i);
    }

    const Resources after = dispatch(load("heaps", Format::dxil), resources);
    Results results(words_of(after.at(u(0))));
    for (uint32_t i = 0; i < array_threads; ++i) {
        EXPECT_EQ(results.floats(1), Floats{static_cast<float>(10 * i + 1 - i % 2)});
        EXPECT_EQ(results.words(5), (Words{41, 50 + i, 61 + 2 * i, 70 + i, 80 + i}));
    }
    EXPECT_EQ(to_floats(words_of(after.at(heap(9)))), counting_floats(90, 4));
    EXPECT_EQ(words_of(after.at(heap(10))), Words{106});
}

} // namespace
} // namespace d3dspv::test
