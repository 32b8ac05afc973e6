// Sends each instruction to the handler that opcodes.inc names.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// Translates the current step if it is a declaration, and returns whether it was.
bool translate_declaration(Context& context);
/// Translates from the current step to the end of the main program, or of the hull shader's phase.
void translate_code(Context& context);

} // namespace d3dspv::tpf
