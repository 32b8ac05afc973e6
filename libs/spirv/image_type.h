#pragma once

#include "spirv/assembler.h"
#include "vsir/binding.h"

namespace d3dspv::spirv {

/// The type of each component of a texture, a typed buffer, or an untyped buffer that is bound as texels.
inline vsir::Type texel_of(const vsir::Resource& resource) {
    return resource.has_texels() ? vsir::Type(resource.texel) : vsir::u32;
}

/// Declares the OpTypeImage for one of those, and what using it takes.
Id image_type(Assembler& assembler, const vsir::Resource& resource, const vsir::BindingDeclaration& declaration);

} // namespace d3dspv::spirv
