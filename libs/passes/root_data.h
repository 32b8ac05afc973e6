// Reads the data that the caller provides outside the shader's own resources: root arguments and parameters.
#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// A uniform buffer, the push constants or the shader record.
struct StateBuffer {
    vsir::BindingKind kind = vsir::BindingKind::descriptor;
    uint32_t set = 0;
    uint32_t binding = 0;
};

/// Loads consecutive words from a byte offset, as a u32 or a vector of them.
vsir::ValueId load_state(vsir::Builder& builder, const StateBuffer& buffer, uint32_t offset, uint32_t count = 1);

} // namespace d3dspv::passes
