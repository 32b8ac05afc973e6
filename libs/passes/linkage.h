// How a stage meets its neighbours. The API has matched the semantics, so all of this is in terms of registers.
#pragma once

#include "vsir/declarations.h"

#include <optional>

namespace d3dspv::passes {

/// Some components of one input or output register.
struct RegisterSlice {
    uint32_t location = 0;
    uint32_t first = 0;
    uint32_t count = 0;
    bool is_patch = false;
};

/// Where the stage before puts one element of this stage's input signature.
struct InputSource {
    RegisterSlice input;
    /// The whole of the other stage's element. Its count is 0 if there is none, and the input then reads as zero.
    RegisterSlice source;
    /// Of the source: f32, u32 or i32. The bits pass unchanged.
    vsir::Scalar scalar = vsir::Scalar::f32;
};

/// Where the next stage reads one element of its input signature, and the output that is to be written there.
struct OutputMove {
    /// Its count is 0 if there is none.
    RegisterSlice output;
    RegisterSlice input;
    /// Of the input.
    vsir::Scalar scalar = vsir::Scalar::f32;
};

/// A part of a vertex that stream output writes. It may be a system value.
struct Capture {
    uint32_t stream = 0;
    RegisterSlice output;
    uint32_t buffer = 0;
    /// In bytes.
    uint32_t offset = 0;
};

/// How a stage meets its neighbours, in registers. The API has matched the semantics.
struct Linkage {
    /// An input that is not listed stays where it is.
    std::vector<InputSource> inputs;
    /// Outputs of the rasterised stream that the next stage does not read. System values stay, whatever this says.
    std::vector<RegisterSlice> unread_outputs;
    /// If there are any, every output is listed as unread where it is.
    std::vector<OutputMove> moves;
    /// How many registers the stage before has: a hull shader for patch constants that are no system values, or a mesh
    /// shader for its vertices.
    std::optional<uint32_t> leading_registers;
    /// How many registers the control points of the hull shader before have.
    std::optional<uint32_t> control_point_registers;
    /// The caller has described the next stage, so every output that it does not read is listed.
    bool has_following = false;
    /// The next stage is not the pixel shader, so a layer, viewport or shading rate is only data.
    bool precedes_other_stage = false;

    std::vector<Capture> captures;
    std::array<uint32_t, vsir::stream_count> strides{};
    /// Past the last stream if nothing is drawn.
    uint32_t rasterised_stream = 0;
};

/// A signature element that Direct3D 9's fixed function looks for.
struct ElementPlace {
    uint32_t location = 0;
    /// A bit for each component of the register that the element takes.
    uint32_t mask = 0;
};

/// Where a shader of model 4 or later has the semantics that the pass "fixed-function" needs.
struct FixedFunctionPlaces {
    /// The TEXCOORD inputs of a pixel shader.
    std::vector<ElementPlace> texture_coordinates;
    /// The FOG output of a vertex shader, or the FOG input of a pixel shader. It is set only if fog passes through.
    std::optional<ElementPlace> fog;
    /// The COLOR1 output of a vertex shader.
    std::optional<ElementPlace> specular;
};

} // namespace d3dspv::passes
