// Inlines subroutines. An fcall becomes a switch over the function tables that its interface may be bound to.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// Starts the case for one function table of an fcall, at the Walker's `start_of_body`.
void begin_interface_body(Context& context);
/// Ends the innermost inlined call or body, at the Walker's `end_of_body`.
void end_body(Context& context);

} // namespace d3dspv::tpf
