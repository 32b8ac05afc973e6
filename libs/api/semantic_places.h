// Finds the semantics that Direct3D 9's fixed function needs in the signatures of a shader of model 4 or later.
#pragma once

#include "api/chain.h"
#include "passes/linkage.h"
#include "vsir/module.h"

#include <string_view>

namespace d3dspv::api {

/// Whether the parameters may need the signatures, as point sprites and fog do.
bool needs_semantics(const Chain& chain);

/// Whether the parameters make the shader write or read the semantic FOG, whatever its code does.
bool carries_fog(const vsir::Module& module, const Chain& chain);

/// Whether an element has this semantic, ignoring case. The name must be in lower case.
bool has_semantic(const d3dspv_signature_element& element, std::string_view name);

/// If the shader carries fog, its signatures must have the element FOG.
passes::FixedFunctionPlaces find_semantic_places(const vsir::Module& module, const d3dspv_signatures& signatures,
                                                 const Chain& chain);

} // namespace d3dspv::api
