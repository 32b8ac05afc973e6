// The parts of the pass "link".
#pragma once

#include "passes/options.h"
#include "vsir/builder.h"

namespace d3dspv::passes {

inline bool overlaps(const Components& components, const vsir::Varying& varying) {
    return components.is_patch == varying.is_patch && components.location == varying.location &&
           components.first < varying.first_component + varying.type.count() &&
           varying.first_component < components.first + components.count;
}

/// Moves each input to where the stage before writes it.
void link_inputs(vsir::Builder& builder, const Options& options);

/// For the stages that make vertices: sends each output to the next stage, the rasteriser and stream output.
void link_vertices(vsir::Builder& builder, const Options& options);

/// Keeps a mesh shader's writes within its vertices and primitives, and drops those that nobody reads.
void link_mesh(vsir::Builder& builder, const Options& options);

/// For a pixel shader: swizzles and dual-source blending.
void link_targets(vsir::Builder& builder, const Options& options);

} // namespace d3dspv::passes
