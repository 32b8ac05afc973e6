// Resources as the metadata and a handle's annotation describe them.
#pragma once

#include "dxil/metadata.h"

namespace d3dspv::dxil {

/// Adds a list of ranges to the module, and their variables to `variables`.
std::vector<vsir::ResourceId> read_ranges(Metadata::Ref list, vsir::RegisterClass register_class, vsir::Module& module,
                                          std::vector<Metadata::Ref>& variables);

/// Returns the view that the two words of a dx.types.ResourceProperties describe. Its registers are left unset.
vsir::Resource resource_from_properties(uint32_t basic, uint32_t extra);

/// Returns the scalar type for a DXIL component type. 16-bit texels and varyings are widened to 32 bits, which needs no
/// device feature and links with any other stage.
vsir::Scalar scalar_of(uint32_t component_type);

} // namespace d3dspv::dxil
