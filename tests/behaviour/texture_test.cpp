// Textures in compute shaders. Each texel holds its own position in its image, counted from some base.
#include "behaviour/shaders.h"

namespace d3dspv::test {
namespace {

using testing::Each;

/// One channel of float, unless the image has another format.
Image numbered(int base, Image image, size_t texels) {
    if (image.format == VK_FORMAT_R32_UINT || image.format == VK_FORMAT_R32_SINT) {
        image.words = counting(static_cast<uint32_t>(base), static_cast<uint32_t>(texels));
    } else {
        image.format = VK_FORMAT_R32_SFLOAT;
        image.words = to_words(counting_floats(static_cast<float>(base), static_cast<uint32_t>(texels)));
    }
    return image;
}

/// 0 to 31, then 32 to 39, then 40 and 41.
Image three_levels() {
    return numbered(0, {.width = 8, .height = 4, .levels = 3}, 42);
}

Resources every_shape() {
    return {
        {t(0), three_levels()},
        {t(1), numbered(100, {.type = VK_IMAGE_VIEW_TYPE_1D, .width = 8, .levels = 2}, 12)},
        {t(2), numbered(200, {.type = VK_IMAGE_VIEW_TYPE_1D_ARRAY, .width = 4, .layers = 3, .levels = 2}, 18)},
        {t(3), numbered(300, {VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_FORMAT_R32_UINT, 4, 4, 1, 3, 2}, 60)},
        {t(4), numbered(-1000, {VK_IMAGE_VIEW_TYPE_3D, VK_FORMAT_R32_SINT, 4, 4, 8, 1, 2}, 144)},
        {t(5), Image{.width = 2, .height = 3, .samples = VK_SAMPLE_COUNT_4_BIT, .words = to_words({1, 2, 3, 4})}},
        {t(6), Image{.type = VK_IMAGE_VIEW_TYPE_CUBE, .width = 4, .height = 4, .layers = 6, .levels = 3}},
        {t(7), Image{.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, .width = 2, .height = 2, .layers = 18, .levels = 2}},
        {u(1), Image{.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .width = 5, .height = 6, .layers = 7}},
    };
}

Results run_on_every_shape(const Module& module, const Words& constants) {
    Resources resources = every_shape();
    resources[b(0)] = Buffer{constants};
    return Results(results_of(module, resources, 40));
}

using Textures = BothFormats;
RUN_IN_BOTH_FORMATS(Textures);

TEST_P(Textures, LoadsFindTheirTexel) {
    const Words x_y_layer_level{1, 1, 2, 1};
    Results results = run_on_every_shape(load("texture_loads"), x_y_layer_level);
    EXPECT_EQ(results.floats(), (Floats{37, 0, 0, 1}));
    EXPECT_EQ(results.floats(3), (Floats{35, 109, 217})) << "with an offset, 1D, 1D array";
    EXPECT_EQ(results.words(2), (Words{359, static_cast<uint32_t>(-861)})) << "2D array, 3D";
    EXPECT_EQ(results.floats(), (Floats{4, 3, 2, 1})) << "multisampled, swizzled";
}

TEST(CubeLevels, AWorkaroundAvoidsThoseSmallerThanEightTexels) {
    const auto levels_sampled = [](uint32_t width, uint32_t workarounds) {
        // Each texel holds the number of its level.
        Image cube{.type = VK_IMAGE_VIEW_TYPE_CUBE,
                   .format = VK_FORMAT_R32_SFLOAT,
                   .width = width,
                   .height = width,
                   .layers = 6,
                   .levels = 3};
        for (uint32_t level = 0; level < cube.levels; ++level)
            cube.words.insert(cube.words.end(), size_t{6} * (width >> level) * (width >> level),
                              bits(static_cast<float>(level)));
        Options options = device_options();
        options.workarounds = workarounds;
        const Resources resources = {{t(0), cube}, {s(0), Sampler{}}, {u(0), Buffer{to_words({0, 1, 2})}}};
        return to_floats(words_of(dispatch(test::load("cube_level", Format::dxil, options), resources).at(u(0))));
    };
    EXPECT_EQ(levels_sampled(16, 0), (Floats{0, 1, 2}));
    EXPECT_EQ(levels_sampled(32, D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS), (Floats{0, 1, 2}));
    EXPECT_EQ(levels_sampled(24, D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS), (Floats{0, 1, 1}));
    EXPECT_EQ(levels_sampled(16, D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS), (Floats{0, 1, 1}));
    EXPECT_EQ(levels_sampled(4, D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS), (Floats{0, 0, 0}));
}

TEST_P(Textures, LoadsOutsideTheImageAreZero) {
    require(D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2);
    for (const Words& position : {Words{100, 1, 2, 1}, Words{0, 1, 0, 7}}) {
        Results results = run_on_every_shape(load("texture_loads"), position);
        EXPECT_EQ(results.floats(), (Floats{0, 0, 0, 1}));
        EXPECT_THAT(results.words(5), Each(0));
    }
}

TEST_P(Textures, SizesAreThoseOfTheLevel) {
    Results results = run_on_every_shape(load("texture_sizes"), {1, 0, 0, 0});
    EXPECT_EQ(results.words(), (Words{4, 2, 0, 3})) << "2D";
    EXPECT_EQ(results.words(), (Words{4, 0, 0, 2})) << "1D";
    EXPECT_EQ(results.words(), (Words{2, 3, 0, 2})) << "1D array";
    EXPECT_EQ(results.words(), (Words{2, 2, 3, 2})) << "2D array";
    EXPECT_EQ(results.words(), (Words{2, 2, 4, 2})) << "3D";
    EXPECT_EQ(results.words(), (Words{2, 2, 0, 3})) << "cube";
    EXPECT_EQ(results.words(), (Words{1, 1, 3, 2})) << "cube array";
    EXPECT_EQ(results.words(), (Words{2, 3, 0, 4})) << "multisampled, with its sample count";
    EXPECT_EQ(results.words(), (Words{5, 6, 7, 1})) << "UAV";
}

TEST_P(Textures, SizesOfAnAbsentLevelAreZero) {
    Results results = run_on_every_shape(load("texture_sizes"), {5, 0, 0, 0});
    for (const uint32_t levels : {3, 2, 2, 2, 2, 3, 2})
        EXPECT_EQ(results.words(), (Words{0, 0, 0, levels}));
}

TEST(DxbcTextures, SizesAsFloatsAndReciprocals) {
    Results results = run_on_every_shape(load("texture_float_sizes", Format::dxbc), {0, 0, 0, 0});
    EXPECT_EQ(results.floats(), (Floats{3, 0, 4, 8})) << "swizzled";
    EXPECT_EQ(results.floats(), (Floats{0.25F, 0.25F, 3, 2})) << "layers and levels are not inverted";
    EXPECT_EQ(results.floats(), (Floats{0.25F, 0.25F, 0.125F, 2})) << "depth is";
    EXPECT_EQ(results.floats(), (Floats{4, 0, 0, 0})) << "sampleinfo";
}

TEST_P(Textures, SamplePositionsAreMeasuredFromTheCentre) {
    Results results = run_on_every_shape(load("sample_positions"), {0, 3, 4, 0});
    EXPECT_EQ(results.floats(6), (Floats{-0.125F, -0.375F, 0.125F, 0.375F, 0, 0}));
}

TEST_P(Textures, SamplingWithAGivenLevel) {
    // The centre of texel (2, 1), a layer and a level; a corner of that texel; two gradients; a direction and a cube.
    const Floats constants{2.5F / 8, 1.5F / 4, 2.5F, 1,    3.0F / 8, 2.0F / 4, 1.5F, 0,
                           0.25F,    0,        0,    0.5F, 0.1F,     0.2F,     -1,   1};
    const Resources resources{
        {b(0), Buffer{to_words(constants)}},
        {s(0), Sampler{}},
        {s(1), Sampler{VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR}},
        {s(2), Sampler{.address_mode = VK_SAMPLER_ADDRESS_MODE_REPEAT}},
        {t(0), three_levels()},
        {t(1), numbered(100, {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .width = 4, .height = 4, .layers = 4}, 64)},
        {t(2), numbered(200, {.type = VK_IMAGE_VIEW_TYPE_3D, .width = 4, .height = 4, .depth = 4}, 64)},
        {t(3), numbered(300, {.type = VK_IMAGE_VIEW_TYPE_CUBE, .layers = 6}, 6)},
        {t(4), numbered(400, {.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, .layers = 12}, 12)},
        {t(5), numbered(500, {.type = VK_IMAGE_VIEW_TYPE_1D, .width = 8}, 8)},
    };
    Results results(results_of(load("sampling"), resources, 12));
    EXPECT_EQ(results.floats(), (Floats{10, 3, 33, 10})) << "level 0, with an offset, level 1, wrapped";
    EXPECT_THAT(results.floats(3), floats_near({14.5F, 37.625F, 33}, 0.05F)) << "bilinear, trilinear, by gradients";
    EXPECT_EQ(results.floats(1), Floats{137}) << "layer 2.5 rounds to even";
    EXPECT_EQ(results.floats(), (Floats{221, 305, 411, 502})) << "3D, cube, cube array, 1D";
}

/// Four by four: colours whose channels count from 0, and depths that count in sixteenths.
Resources gather_resources(const Words& offset) {
    Floats depths = counting_floats(0, 16);
    for (float& depth : depths)
        depth /= 16;
    Words constants = to_words({0.5F, 0.5F, 0.375F, 0.4F});
    constants.insert(constants.end(), offset.begin(), offset.end());
    return {{b(0), Buffer{constants}},
            {s(0), Sampler{}},
            {s(1), Sampler{.comparison = VK_COMPARE_OP_LESS}},
            {t(0), Image{.width = 4, .height = 4, .words = to_words(counting_floats(0, 64))}},
            {t(1), Image{.format = VK_FORMAT_D32_SFLOAT, .width = 4, .height = 4, .words = to_words(depths)}}};
}

TEST_P(Textures, GathersAndComparisons) {
    Results results(results_of(load("gather"), gather_resources({65, static_cast<uint32_t>(-1), 0, 0}), 27));
    EXPECT_EQ(results.floats(), (Floats{36, 40, 24, 20})) << "red of texels 9, 10, 6 and 5";
    EXPECT_EQ(results.floats(), (Floats{22, 26, 42, 38})) << "blue, reversed";
    EXPECT_EQ(results.floats(), (Floats{25, 29, 13, 9})) << "green, offset by (1, -1)";
    EXPECT_EQ(results.floats(), (Floats{27, 31, 15, 11})) << "alpha, offset by the low 6 bits of (65, -1)";
    EXPECT_EQ(results.floats(), (Floats{1, 1, 0, 0})) << "compared";
    EXPECT_EQ(results.floats(), (Floats{0, 1, 0, 0})) << "compared and offset";
    EXPECT_EQ(results.floats(3), (Floats{0, 1, 1})) << "texel 5 compared, then texel 9 in two components";
}

TEST(DxilTextures, VariableOffsetsUseFourBits) {
    Results results(results_of(load("variable_offsets", Format::dxil), gather_resources({17, 15, 1, 1}), 3));
    EXPECT_EQ(results.floats(3), (Floats{8, 8, 0})) << "a sample, a load and a comparison of texel 2";
}

Resources run_storage_images(const Module& module, uint32_t x) {
    return dispatch(module,
                    {{b(0), Buffer{{x, 0, 1, 0}}},
                     {u(1), Image{.width = 2, .words = to_words(counting_floats(1, 8))}},
                     {u(2), numbered(10, {VK_IMAGE_VIEW_TYPE_1D_ARRAY, VK_FORMAT_R32_UINT, 2, 1, 1, 2}, 4)},
                     {u(3), numbered(-20, {VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_FORMAT_R32_SINT, 2, 1, 1, 2}, 4)},
                     {u(4), numbered(30, {.type = VK_IMAGE_VIEW_TYPE_3D, .width = 2, .depth = 2}, 4)},
                     {u(5), Image{.type = VK_IMAGE_VIEW_TYPE_1D, .format = VK_FORMAT_R8G8B8A8_UNORM, .width = 2}}});
}

TEST_P(Textures, StorageImagesAreReadAndWritten) {
    const Resources after = run_storage_images(load("storage_images"), 1);
    EXPECT_EQ(to_floats(words_of(after.at(u(1)))), (Floats{1, 2, 3, 4, 8, 7, 6, 5}));
    EXPECT_EQ(words_of(after.at(u(2))), (Words{10, 11, 12, 113}));
    EXPECT_EQ(words_of(after.at(u(3))).back(), 17);
    EXPECT_EQ(to_floats(words_of(after.at(u(4)))), (Floats{30, 31, 32, 16.5F}));
    EXPECT_EQ(words_of(after.at(u(5))), (Words{0, 0xff33ff00}));
}

TEST_P(Textures, StoresOutsideAStorageImageAreDropped) {
    require(D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2);
    const Resources after = run_storage_images(load("storage_images"), 2);
    EXPECT_EQ(words_of(after.at(u(2))), counting(10, 4));
    EXPECT_EQ(to_floats(words_of(after.at(u(4)))), counting_floats(30, 4));
}

} // namespace
} // namespace d3dspv::test
