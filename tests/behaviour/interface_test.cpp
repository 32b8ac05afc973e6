// What passes into a vertex shader, between the stages, and out to the rasteriser.
#include "behaviour/draws.h"

namespace d3dspv::test {
namespace {

using testing::Each;

using Interfaces = BothFormats;
RUN_IN_BOTH_FORMATS(Interfaces);

TEST_P(Interfaces, ATexturedTriangleIsTransformedAndTinted) {
    Draw state = whole_target(2, 2);
    // The matrix, by rows, moves the triangle right by half the target.
    state.resources = {{b(0), Buffer{to_words({1, 0, 0, 0.5F, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})}},
                       {b(1), Buffer{to_words({1, 2, 0.5F, -1})}},
                       {s(0), Sampler{}},
                       {t(0), Image{.width = 2, .height = 2, .words = to_words(counting_floats(1, 16))}}};
    const Draw after = draw(load("transform"), load("tint"), state);
    EXPECT_EQ(to_floats(after.targets[0].words), (Floats{0, 0, 0, 0, 1, 4, 1.5F, -4, 0, 0, 0, 0, 9, 20, 5.5F, -12}));
}

TEST_P(Interfaces, S1S2VertexAndInstanceNumbersStartAtZero) {
    Draw state{.resources = {{u(1), Buffer{Words(7, unwritten)}}},
               .targets = {Image{}},
               .instance_count = 2,
               .first_vertex = 3,
               .first_instance = 16};
    const Draw after = draw(load("vertex_ids"), load("show_input"), state);
    EXPECT_EQ(words_of(after.resources.at(u(1))), (Words{0, 1, 2, 100, 101, 102, unwritten}));
    EXPECT_EQ(to_floats(after.targets[0].words), Floats(4, 1)) << "the last instance is on top";
}

TEST_P(Interfaces, S3S13EachInputHasItsOwnInterpolation) {
    // The corners of whole_target(), with w of 1, 2 and 4.
    const Floats w{1, 2, 4};
    const Floats values{10, 20, 40};
    Draw state = whole_target(2, 2);
    state.attributes = {attribute({-1, 1, 0.5F, 1, 2, 2, 1, 2, -4, -4, 2, 4}),
                        attribute({10, 0, 0, 0, 20, 0, 0, 0, 40, 0, 0, 0})};
    state.targets.push_back(state.targets[0]);
    const Draw after = draw(load("interpolation_vertex"), load("interpolation_pixel"), state);

    Results varyings(after.targets[0].words);
    Results positions(after.targets[1].words);
    for (const float y : {0.5F, 1.5F}) {
        for (const float x : {0.5F, 1.5F}) {
            const Floats weights{1 - x / 4 - y / 4, x / 4, y / 4};
            float linear = 0;
            float over_w = 0;
            float one_over_w = 0;
            for (size_t i = 0; i < 3; ++i) {
                linear += weights[i] * values[i];
                over_w += weights[i] * values[i] / w[i];
                one_over_w += weights[i] / w[i];
            }
            EXPECT_THAT(varyings.floats(), floats_near({over_w / one_over_w, linear, values[0], over_w / one_over_w}))
                << "perspective, linear, constant, centroid";
            EXPECT_THAT(positions.floats(), floats_near({x, y, 0.5F, 1 / one_over_w})) << "w is not inverted";
        }
    }
}

TEST_P(Interfaces, S10PackedRegistersKeepTheirTypesAndBits) {
    constexpr uint32_t signalling_nan = 0x7f800001;
    Draw state = whole_target(1, 1);
    state.attributes[1] = {{signalling_nan, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, VK_FORMAT_R32G32B32A32_UINT};
    state.attributes.push_back({Words(3, static_cast<uint32_t>(-5)), VK_FORMAT_R32_SINT});
    state.targets = {Image{}, Image{.format = VK_FORMAT_R32G32B32A32_UINT}, Image{.format = VK_FORMAT_R32_SINT}};
    const Draw after = draw(load("packed_vertex"), load("packed_pixel"), state);
    EXPECT_THAT(to_floats(after.targets[0].words), floats_near({4, 3, 2, 0.5F}));
    EXPECT_EQ(after.targets[1].words, (Words{signalling_nan, 1, bits(-2.5F), 0}));
    EXPECT_EQ(after.targets[2].words, Words{static_cast<uint32_t>(-5)});
}

TEST_P(Interfaces, S12InputsAndOutputsAreIndexed) {
    Draw state = whole_target(4, 1);
    state.resources[b(0)] = Buffer{{1, 0, 0, 0}};
    const Draw after = draw(load("indexed_vertex"), load("indexed_pixel"), state);
    EXPECT_THAT(channel(after.targets[0], 0), floats_near({1, 50, 3, 4}));
}

TEST_P(Interfaces, S6S9FacingAndPrimitiveNumber) {
    // The left half from a clockwise triangle, and the right half from one that is not.
    Draw state = whole_target(2, 1);
    state.attributes = {attribute({0, 3, 0, 1, 0, -3, 0, 1, -3, 0, 0, 1, 0, 3, 0, 1, 0, -3, 0, 1, 3, 0, 0, 1}),
                        attribute(Floats(24))};
    state.viewport_scale = 1;
    state.vertex_count = 6;
    const Draw after = draw(load("pass_through"), load("facing"), state);
    EXPECT_EQ(channel(after.targets[0], 0), (Floats{7, 0}));
    EXPECT_EQ(channel(after.targets[0], 1), (Floats{0, 1}));
}

TEST_P(Interfaces, S7ClipDistancesCutAndCanBeRead) {
    // The planes keep u > 0.25, v > 0.5 and u < 0.75.
    Draw state = whole_target(4, 2);
    state.resources[b(0)] = Buffer{to_words({1, 0, 0, 0})};
    const Draw after = draw(load("clip_vertex"), load("clip_pixel"), state);
    EXPECT_THAT(channel(after.targets[0], 0), floats_near({0, 0, 0, 0, 0, 0.125F, 0.375F, 0}));
    EXPECT_THAT(channel(after.targets[0], 1), floats_near({0, 0, 0, 0, 0, 0.25F, 0.25F, 0}));
    EXPECT_THAT(channel(after.targets[0], 2), floats_near({0, 0, 0, 0, 0, 0.375F, 0.125F, 0}));
}

TEST_P(Interfaces, S7CullDistancesDropWholeTriangles) {
    // The cull distance is the constant plus u, which is 0, 2 and 0 at the corners.
    const auto pixel_with = [](float constant) {
        Draw state = whole_target(2, 1);
        state.resources[b(0)] = Buffer{to_words({constant, 0, 0, 0})};
        return channel(draw(load("cull_vertex"), load("show_input"), state).targets[0], 3);
    };
    EXPECT_THAT(pixel_with(-1.9F), floats_near({1, 1}));
    EXPECT_THAT(pixel_with(-2.1F), Each(0));
}

TEST_P(Interfaces, AVertexShaderChoosesTheLayer) {
    Draw state = whole_target(1, 1);
    state.targets = {Image{.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layers = 3}};
    state.resources[b(0)] = Buffer{{2, 0, 0, 0}};
    EXPECT_EQ(channel(draw(load("layer_vertex"), load("layer_pixel"), state).targets[0], 0), (Floats{0, 0, 2}));
}

} // namespace
} // namespace d3dspv::test
