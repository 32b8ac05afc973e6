#pragma once

#include "container/signature.h"
#include "tpf/decoder.h"

namespace d3dspv::d3dasm {

/// The signatures that a shader's declarations imply, for assembly that has no tables. Reads to the decoder's end.
container::Signatures derive_signatures(tpf::Decoder& decoder);

} // namespace d3dspv::d3dasm
