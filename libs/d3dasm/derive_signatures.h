#pragma once

#include "container/signature.h"
#include "tpf/decoder.h"

namespace d3dspv::d3dasm {

using SignatureMember = container::Signature container::Signatures::*;

bool declares_varying(tpf::Opcode opcode);

/// Returns the signature that holds registers of this type, or null. A hull shader's fork and join phases write patch
/// constants.
SignatureMember signature_of(tpf::RegisterType type, bool writes_patch_constants);

/// Derives signatures from a shader's declarations, for assembly that has no tables. It reads the decoder to its end.
container::Signatures derive_signatures(tpf::Decoder& decoder);

} // namespace d3dspv::d3dasm
