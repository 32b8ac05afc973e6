// Everything about one compilation but the shader. The API has checked it, and it outlives the passes.
#pragma once

#include "base/target.h"
#include "vsir/declarations.h"

#include <span>

namespace d3dspv::passes {

/// Whether a pass does only what SPIR-V needs, or all that it can.
enum class Extent { minimal, all };

/// Some components of one input or output register.
struct Components {
    uint32_t location = 0;
    uint32_t first = 0;
    uint32_t count = 0;
    bool is_patch = false;
};

/// Where the stage before puts one element of this stage's input signature.
struct InputSource {
    Components input;
    /// The whole of the other stage's element. Its count is 0 if there is none, and the input then reads as zero.
    Components source;
    /// Of the source: f32, u32 or i32. The bits pass unchanged.
    vsir::Scalar scalar = vsir::Scalar::f32;
};

/// Where the next stage reads one element of its input signature, and the output that is to be written there.
struct OutputMove {
    /// Its count is 0 if there is none.
    Components output;
    Components input;
    /// Of the input.
    vsir::Scalar scalar = vsir::Scalar::f32;
};

/// A part of a vertex that stream output writes. It may be a system value.
struct Capture {
    uint32_t stream = 0;
    Components output;
    uint32_t buffer = 0;
    /// In bytes.
    uint32_t offset = 0;
};

/// How a stage meets its neighbours, in registers. The API has matched the semantics.
struct Linkage {
    /// An input that is not listed stays where it is.
    std::vector<InputSource> inputs;
    /// Outputs of the rasterised stream that the next stage does not read. System values stay, whatever this says.
    std::vector<Components> unread_outputs;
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

struct Options {
    Target target;
    Extent switch_lowering = Extent::minimal;
    Extent materialisation = Extent::minimal;
    /// A combination of d3dspv_workaround.
    uint32_t workarounds = 0;
    /// Null for the automatic bindings.
    const d3dspv_binding_info* bindings = nullptr;
    std::span<const d3dspv_parameter> parameters;
    Linkage linkage;
    bool validate = false;
    const d3dspv_trace_info* trace = nullptr;
    /// The index of the last pass to run.
    uint32_t last_pass = 0xffffffff;

    bool has(d3dspv_workaround workaround) const { return workarounds & workaround; }

    /// Null if it was not given.
    const d3dspv_parameter* parameter(uint32_t name) const {
        for (const d3dspv_parameter& given : parameters) {
            if (static_cast<uint32_t>(given.name) == name)
                return &given;
        }
        return nullptr;
    }
};

} // namespace d3dspv::passes
