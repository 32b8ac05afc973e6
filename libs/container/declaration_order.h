#pragma once

#include "container/signature.h"

namespace d3dspv::container {

/// Sorts DXIL's signatures, which are stored by register, into the order of declaration that the part PSV0 records. If
/// that part is missing or damaged, the order is unchanged.
Signatures in_declaration_order(Signatures signatures, const Container& container);

} // namespace d3dspv::container
