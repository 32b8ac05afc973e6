#pragma once

#include "container/signature.h"

namespace d3dspv::container {

/// DXIL's signatures are stored by register. This puts them as the shader declared them, which the part PSV0 tells.
/// Without that part, or where it is damaged, the order stays.
Signatures in_declaration_order(Signatures signatures, const Container& container);

} // namespace d3dspv::container
