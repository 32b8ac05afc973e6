// Emulates sampler feedback, which Vulkan lacks, in the encoding that vkd3d-proton decodes.
//
// A feedback map is an image of 64-bit texels, one for each mip region. The low four bits of its width and height are
// the base-2 logarithms of a region's size. Each mip level has four bits of a texel: one for the region itself, and one
// each for an access that also reaches the region to the right, the one below, and the one diagonally below.
#pragma once

#include "vsir/builder.h"

namespace d3dspv::vsir {

/// A sample operation whose footprint is to be recorded. An operand that it lacks is ValueId::none. If it has neither
/// a level of detail nor gradients, it uses derivatives.
struct FeedbackSample {
    Handle map;
    Handle texture;
    Handle sampler;
    /// Two floats.
    ValueId coordinates = ValueId::none;
    ValueId layer = ValueId::none;
    ValueId bias = ValueId::none;
    ValueId lod = ValueId::none;
    ValueId ddx = ValueId::none;
    ValueId ddy = ValueId::none;
    ValueId min_lod = ValueId::none;
};

/// A shader cannot see its sampler's state, so this assumes wrapping, trilinear filtering and the highest anisotropy.
/// It may therefore mark more regions than the sample would read. Explicit gradients select the level as they would for
/// a sampler without anisotropy.
void write_sampler_feedback(Builder& builder, const FeedbackSample& sample);

} // namespace d3dspv::vsir
