#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

using Elements = std::vector<SignatureElement>;

/// As the ABI reports them. The names belong to the shader.
struct Signatures {
    Signatures(const Shader& shader, const CompileInfo& info);

    Elements inputs, outputs, patch_constants;
};

Signature hand_over_signature(const Elements& elements);

/// Both are ASCII, and their case is ignored.
bool is_same_semantic(std::string_view a, std::string_view b);

} // namespace d3dspv::vkd3d
