#pragma once

#include "container/signature.h"
#include "tpf/decoder.h"

namespace d3dspv::d3dasm {

using SignatureMember = container::Signature container::Signatures::*;

bool declares_varying(tpf::Opcode opcode);

/// The signature that holds the registers of this type, or null. A hull shader's fork and join phases write patch
/// constants.
SignatureMember signature_of(tpf::RegisterType type, bool writes_patch_constants);

/// The signatures that a shader's declarations imply, for assembly that has no tables. Reads to the decoder's end.
container::Signatures derive_signatures(tpf::Decoder& decoder);

} // namespace d3dspv::d3dasm
