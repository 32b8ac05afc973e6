// Resources as the metadata and a handle's annotation describe them.
#pragma once

#include "dxil/metadata.h"

namespace d3dspv::dxil {

/// Adds a list of ranges to the module, and their variables to `variables`.
std::vector<vsir::ResourceId> read_ranges(Metadata::Ref list, vsir::RegisterClass register_class, vsir::Module& module,
                                          std::vector<Metadata::Ref>& variables);

/// The view that dx.types.ResourceProperties describes, without its registers.
vsir::Resource resource_from_properties(uint32_t basic, uint32_t extra);

/// From DXIL's number for a component type. 16-bit texels and varyings are widened, which needs no feature and links
/// with any other stage.
vsir::Scalar scalar_of(uint32_t component_type);

} // namespace d3dspv::dxil
