#pragma once

#include "spirv/assembler.h"
#include "vsir/binding.h"

namespace d3dspv::spirv {

/// Returns the component type of a texture, a typed buffer, or a raw or structured buffer that is bound as texels.
inline vsir::Type texel_of(const vsir::Resource& resource) {
    return resource.has_texels() ? vsir::Type(resource.texel) : vsir::u32;
}

/// Declares the OpTypeImage for such a resource, and the capabilities that it needs.
Id image_type(Assembler& assembler, const vsir::Resource& resource, const vsir::BindingDeclaration& declaration);

} // namespace d3dspv::spirv
