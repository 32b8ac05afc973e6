// Draws for the tests of vertex and pixel shaders.
#pragma once

#include "behaviour/shaders.h"

namespace d3dspv::test {

/// Four floats for each vertex.
inline Buffer attribute(const Floats& values) {
    return {to_words(values), VK_FORMAT_R32G32B32A32_SFLOAT};
}

/// A front-facing triangle over the whole of one target, which starts as zeros. shaders/pass_through.hlsl hands on its
/// second attribute, which is (u, v, 0, 1) with u and v from 0 to 1 across and down the target.
/// The viewport holds all of the triangle, since clipping would split it, and its quads and samples with it.
inline Draw whole_target(uint32_t width, uint32_t height) {
    return {.attributes = {attribute({-1, 1, 0.5F, 1, 1, 1, 0.5F, 1, -1, -1, 0.5F, 1}),
                           attribute({0, 0, 0, 1, 2, 0, 0, 1, 0, 2, 0, 1})},
            .targets = {Image{.width = width, .height = height}},
            .viewport_scale = 2};
}

/// One channel of each pixel of a target of four floats.
inline Floats channel(const Image& target, size_t index) {
    Floats values;
    for (size_t i = index; i < target.words.size(); i += 4)
        values.push_back(std::bit_cast<float>(target.words[i]));
    return values;
}

} // namespace d3dspv::test
