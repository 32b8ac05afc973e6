// Declares inputs and outputs. The signatures say how registers divide into elements. The declarations say which inputs
// are used, and how they are interpolated.
#pragma once

#include "container/signature.h"
#include "tpf/context.h"

namespace d3dspv::tpf {

/// Declares the inputs and outputs. Call it after the declarations, which say which inputs are used.
void declare_signatures(Context& context, const container::Signatures& signatures);

} // namespace d3dspv::tpf
