// Translates control flow within a function.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// Returns from the shader, after storing its outputs unless the stage stores them elsewhere.
void end_shader(Context& context);

} // namespace d3dspv::tpf
