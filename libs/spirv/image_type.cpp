#include "spirv/image_type.h"

namespace d3dspv::spirv {
namespace {

using spv::Op;
using vsir::Resource;
using vsir::ResourceKind;
using vsir::Scalar;

spv::Dim dimension_of(const Resource& resource) {
    if (!resource.is_texture())
        return spv::Dim::Buffer;
    if (resource.is_cube())
        return spv::Dim::Cube;
    return resource.axis_count() == 1   ? spv::Dim::Dim1D
           : resource.axis_count() == 2 ? spv::Dim::Dim2D
                                        : spv::Dim::Dim3D;
}

/// A texel has one channel, unless atomic operations treat it as halves.
spv::ImageFormat format_of(const Resource& resource) {
    if (resource.halves != 0)
        return resource.halves == 2 ? spv::ImageFormat::Rg16f : spv::ImageFormat::Rgba16f;
    switch (texel_of(resource).scalar()) {
    case Scalar::i32: return spv::ImageFormat::R32i;
    case Scalar::u32: return spv::ImageFormat::R32ui;
    case Scalar::i64: return spv::ImageFormat::R64i;
    case Scalar::u64: return spv::ImageFormat::R64ui;
    default: return spv::ImageFormat::R32f;
    }
}

} // namespace

Id image_type(Assembler& assembler, const Resource& resource, const vsir::BindingDeclaration& declaration) {
    const spv::Dim dimension = dimension_of(resource);
    const bool is_wide = texel_of(resource).bits() == 64;
    const spv::ImageFormat format = declaration.has_format ? format_of(resource) : spv::ImageFormat::Unknown;
    if (format == spv::ImageFormat::Rg16f)
        assembler.add_capability(spv::Capability::StorageImageExtendedFormats);
    if (dimension == spv::Dim::Buffer)
        assembler.add_capability(resource.is_uav() ? spv::Capability::ImageBuffer : spv::Capability::SampledBuffer);
    if (dimension == spv::Dim::Dim1D)
        assembler.add_capability(resource.is_uav() ? spv::Capability::Image1D : spv::Capability::Sampled1D);
    if (resource.kind == ResourceKind::texture_cube_array)
        assembler.require(D3DSPV_FEATURE_IMAGE_CUBE_ARRAY);
    if (is_wide)
        assembler.require(D3DSPV_FEATURE_IMAGE_INT64_ATOMICS);
    if (resource.is_uav() && resource.is_multisampled()) {
        assembler.require(D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE);
        if (resource.has_layers())
            assembler.add_capability(spv::Capability::ImageMSArray);
    }
    if (resource.is_uav() && format == spv::ImageFormat::Unknown) {
        if (declaration.is_read)
            assembler.require(D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT);
        if (declaration.is_written)
            assembler.require(D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT);
    }
    const Feature robustness =
        resource.is_texture() ? D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2 : D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2;
    if ((declaration.is_read || declaration.is_written) && assembler.target().allows(robustness))
        assembler.report(robustness);
    return assembler.shared_type(Op::OpTypeImage, assembler.type(texel_of(resource)), dimension, 0,
                                 resource.has_layers(), resource.is_multisampled(), resource.is_uav() ? 2 : 1, format);
}

} // namespace d3dspv::spirv
