// The parts of the pass "finalise".
#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Decides how each binding's variable is declared.
void finalise_bindings(vsir::Module& module, const Target& target);

/// Decides the float controls, and which operations the driver must compute exactly.
void finalise_floats(vsir::Module& module, const Target& target);

/// Whether the shader wants 32-bit denormals flushed, and the target has a mode for that.
inline bool can_flush_denormals(const vsir::Properties& properties, const Target& target) {
    return properties.denormals == vsir::Denormals::flushed &&
           target.lists(D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32);
}

} // namespace d3dspv::passes
