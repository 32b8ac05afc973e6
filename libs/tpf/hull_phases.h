// Joins a hull shader's phases into one function.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// Translates all phases of a hull shader. Each invocation computes its own control point. Then the first invocation
/// runs the fork and join phases, whose outputs stay in the register file until the last phase has read them.
void translate_hull_shader(Context& context);

} // namespace d3dspv::tpf
