#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

using Elements = std::vector<SignatureElement>;

/// A shader's signatures as the ABI reports them. The shader owns the names.
struct Signatures {
    Signatures(const Shader& shader, const CompileInfo& info);

    Elements inputs, outputs, patch_constants;
};

Signature hand_over_signature(const Elements& elements);

/// Compares two ASCII semantics, ignoring case.
bool is_same_semantic(std::string_view a, std::string_view b);

} // namespace d3dspv::vkd3d
