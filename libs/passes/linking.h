// The parts of the pass "link".
#pragma once

#include "passes/options.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {

inline bool overlaps(const RegisterSlice& components, const vsir::Varying& varying) {
    return components.is_patch == varying.is_patch && components.location == varying.location &&
           components.first < varying.first_component + varying.type.count() &&
           varying.first_component < components.first + components.count;
}

/// Whether the rasteriser may use a different value from the one that the shader wrote. The pixel shader must still
/// read the written value, so that is passed in its register as well as in its built-in.
inline bool is_replaced_by_rasteriser(vsir::SystemValue value, const Options& options) {
    return value == vsir::SystemValue::viewport ||
           (value == vsir::SystemValue::layer && options.parameter(D3DSPV_PARAMETER_LAYER_COUNT));
}

/// Returns the value to store to a built-in. A layer or viewport that does not exist is replaced by 0.
vsir::ValueId rasterised_value(vsir::Builder& builder, const Options& options, vsir::SystemValue value,
                               vsir::ValueId written);

/// Moves each input to where the previous stage writes it.
void link_inputs(vsir::Builder& builder, const Options& options);

/// Sends each output of a vertex, domain or geometry shader to the next stage, the rasteriser and stream output.
void link_vertices(vsir::Builder& builder, const Options& options, bool adds_point_size);

/// Keeps a mesh shader's writes within its vertices and primitives, and drops those that nobody reads.
void link_mesh(vsir::Builder& builder, const Options& options);

/// Clamps a pixel shader's depth, and applies target swizzles and dual-source blending.
void link_targets(vsir::Builder& builder, const Options& options);

/// Calls `store()` where a vertex, domain or geometry shader can write an output that all its vertices share.
void for_each_output_vertex(vsir::Builder& builder, auto store) {
    if (builder.module().properties.stage != vsir::Stage::geometry) {
        builder.insert_after(vsir::BlockId::entry, vsir::ValueId::none);
        store();
        return;
    }
    rewrite(builder, [&](vsir::ValueId value) {
        if (builder.module().values[value].op == vsir::Op::emit_vertex)
            store();
        return value;
    });
}

// These three are for view instancing, which can send each view to a viewport of its own.
bool writes_viewport(const vsir::Module& module);
/// Returns the number that the current view adds to the viewport index.
vsir::ValueId viewport_of_view(vsir::Builder& builder, const Options& options);
/// Writes the view's viewport in a shader that writes none itself.
void write_view_viewport(vsir::Builder& builder, const Options& options);

} // namespace d3dspv::passes
