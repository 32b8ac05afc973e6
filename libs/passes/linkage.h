// Describes how a stage connects to its neighbours. The API has matched the semantics, so this uses only registers.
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

/// Where the previous stage writes one element of this stage's input signature.
struct InputSource {
    RegisterSlice input;
    /// The previous stage's whole element. If there is none, the count is 0 and the input reads as zero.
    RegisterSlice source;
    /// The type of the source: f32, u32 or i32. The bits are passed unchanged.
    vsir::Scalar scalar = vsir::Scalar::f32;
    /// For clip or cull distances, the index of the source's first one in the previous stage's built-in array.
    uint32_t first_distance = 0;
};

/// Where the next stage reads one element of its input signature, and the output that is to be written there.
struct OutputMove {
    /// The count is 0 if there is no such output.
    RegisterSlice output;
    RegisterSlice input;
    /// The type of the input.
    vsir::Scalar scalar = vsir::Scalar::f32;
};

/// A part of a vertex that stream output captures. It may be a system value.
struct Capture {
    uint32_t stream = 0;
    RegisterSlice output;
    uint32_t buffer = 0;
    /// The offset within a vertex, in bytes.
    uint32_t offset = 0;
};

struct Linkage {
    /// An input that is not listed stays where it is.
    std::vector<InputSource> inputs;
    /// The outputs of the rasterised stream that the next stage does not read. System values are never dropped.
    std::vector<RegisterSlice> unread_outputs;
    /// If there are any moves, every output is also in `unread_outputs`, because its own place is not read.
    std::vector<OutputMove> moves;
    /// The number of registers that come first in the previous stage: a hull shader's patch constants other than system
    /// values, or a mesh shader's per-vertex outputs.
    std::optional<uint32_t> leading_registers;
    /// The number of registers in each control point of the preceding hull shader.
    std::optional<uint32_t> control_point_registers;
    /// The lengths of the previous stage's built-in arrays, if this stage takes any distance from them.
    std::optional<vsir::DistanceCounts> input_distances;
    /// Whether the caller has described the next stage. If so, `unread_outputs` is complete.
    bool has_following = false;
    /// Whether the next stage is not the pixel shader. A layer, viewport or shading rate is then ordinary data.
    bool precedes_other_stage = false;

    std::vector<Capture> captures;
    std::array<uint32_t, vsir::stream_count> strides{};
    /// This is past the last stream if no stream is rasterised.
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
