#include "spirv/target.h"

#include <algorithm>
#include <array>

namespace d3dspv::spirv {
namespace {

using spv::Capability;

constexpr std::array<FeatureInfo, feature_count> feature_table = {{
    {D3DSPV_FEATURE_FLOAT16, "shaderFloat16", Capability::Float16},
    {D3DSPV_FEATURE_FLOAT64, "shaderFloat64", Capability::Float64},
    {D3DSPV_FEATURE_INT16, "shaderInt16", Capability::Int16},
    {D3DSPV_FEATURE_INT64, "shaderInt64", Capability::Int64},
    {D3DSPV_FEATURE_STORAGE_BUFFER_16BIT, "storageBuffer16BitAccess", Capability::StorageBuffer16BitAccess,
     "SPV_KHR_16bit_storage", Vulkan::v1_1},
    {D3DSPV_FEATURE_BUFFER_INT64_ATOMICS, "shaderBufferInt64Atomics", Capability::Int64Atomics},
    {D3DSPV_FEATURE_SHARED_INT64_ATOMICS, "shaderSharedInt64Atomics", Capability::Int64Atomics},
    {D3DSPV_FEATURE_IMAGE_INT64_ATOMICS, "shaderImageInt64Atomics", Capability::Int64ImageEXT,
     "SPV_EXT_shader_image_int64", Vulkan::never},
    {D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS, "vertexPipelineStoresAndAtomics", {}},
    {D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS, "fragmentStoresAndAtomics", {}},
    {D3DSPV_FEATURE_CLIP_DISTANCE, "shaderClipDistance", Capability::ClipDistance},
    {D3DSPV_FEATURE_CULL_DISTANCE, "shaderCullDistance", Capability::CullDistance},
    {D3DSPV_FEATURE_GEOMETRY_SHADER, "geometryShader", Capability::Geometry},
    {D3DSPV_FEATURE_SAMPLE_RATE_SHADING, "sampleRateShading", Capability::SampleRateShading},
    {D3DSPV_FEATURE_MULTI_VIEWPORT, "multiViewport", Capability::MultiViewport},
    {D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX,
     "shaderOutputViewportIndex",
     {},
     "SPV_EXT_shader_viewport_index_layer",
     Vulkan::v1_2},
    {D3DSPV_FEATURE_OUTPUT_LAYER, "shaderOutputLayer", {}, "SPV_EXT_shader_viewport_index_layer", Vulkan::v1_2},
    {D3DSPV_FEATURE_DRAW_PARAMETERS, "shaderDrawParameters", Capability::DrawParameters,
     "SPV_KHR_shader_draw_parameters", Vulkan::v1_1},
    {D3DSPV_FEATURE_STENCIL_EXPORT, "VK_EXT_shader_stencil_export", Capability::StencilExportEXT,
     "SPV_EXT_shader_stencil_export", Vulkan::never},
    {D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION, "shaderDemoteToHelperInvocation", Capability::DemoteToHelperInvocation,
     "SPV_EXT_demote_to_helper_invocation", Vulkan::v1_3},
    {D3DSPV_FEATURE_IMAGE_CUBE_ARRAY, "imageCubeArray", Capability::SampledCubeArray},
    {D3DSPV_FEATURE_IMAGE_GATHER_EXTENDED, "shaderImageGatherExtended", Capability::ImageGatherExtended},
    {D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE, "shaderStorageImageMultisample", Capability::StorageImageMultisample},
    {D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT, "shaderStorageImageReadWithoutFormat",
     Capability::StorageImageReadWithoutFormat},
    {D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT, "shaderStorageImageWriteWithoutFormat",
     Capability::StorageImageWriteWithoutFormat},
    {D3DSPV_FEATURE_RESOURCE_MIN_LOD, "shaderResourceMinLod", Capability::MinLod},
    {D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY, "runtimeDescriptorArray", Capability::RuntimeDescriptorArray,
     "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_UNIFORM_BUFFER_DYNAMIC_INDEXING, "shaderUniformBufferArrayDynamicIndexing",
     Capability::UniformBufferArrayDynamicIndexing},
    {D3DSPV_FEATURE_SAMPLED_IMAGE_DYNAMIC_INDEXING, "shaderSampledImageArrayDynamicIndexing",
     Capability::SampledImageArrayDynamicIndexing},
    {D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING, "shaderStorageBufferArrayDynamicIndexing",
     Capability::StorageBufferArrayDynamicIndexing},
    {D3DSPV_FEATURE_STORAGE_IMAGE_DYNAMIC_INDEXING, "shaderStorageImageArrayDynamicIndexing",
     Capability::StorageImageArrayDynamicIndexing},
    {D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING, "shaderUniformTexelBufferArrayDynamicIndexing",
     Capability::UniformTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING, "shaderStorageTexelBufferArrayDynamicIndexing",
     Capability::StorageTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING, "shaderUniformBufferArrayNonUniformIndexing",
     Capability::UniformBufferArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_SAMPLED_IMAGE_NON_UNIFORM_INDEXING, "shaderSampledImageArrayNonUniformIndexing",
     Capability::SampledImageArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_STORAGE_BUFFER_NON_UNIFORM_INDEXING, "shaderStorageBufferArrayNonUniformIndexing",
     Capability::StorageBufferArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_STORAGE_IMAGE_NON_UNIFORM_INDEXING, "shaderStorageImageArrayNonUniformIndexing",
     Capability::StorageImageArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING, "shaderUniformTexelBufferArrayNonUniformIndexing",
     Capability::UniformTexelBufferArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING, "shaderStorageTexelBufferArrayNonUniformIndexing",
     Capability::StorageTexelBufferArrayNonUniformIndexing, "SPV_EXT_descriptor_indexing", Vulkan::v1_2},
    {D3DSPV_FEATURE_SUBGROUP_BASIC, "subgroupBasic", Capability::GroupNonUniform, nullptr, Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_VOTE, "subgroupVote", Capability::GroupNonUniformVote, nullptr, Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, "subgroupArithmetic", Capability::GroupNonUniformArithmetic, nullptr,
     Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_BALLOT, "subgroupBallot", Capability::GroupNonUniformBallot, nullptr, Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_SHUFFLE, "subgroupShuffle", Capability::GroupNonUniformShuffle, nullptr, Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_QUAD, "subgroupQuad", Capability::GroupNonUniformQuad, nullptr, Vulkan::v1_1},
    {D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES, "shaderSubgroupExtendedTypes", {}},
    {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS, "computeDerivativeGroupQuads",
     Capability::ComputeDerivativeGroupQuadsNV, "SPV_KHR_compute_shader_derivatives", Vulkan::never},
    {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR, "computeDerivativeGroupLinear",
     Capability::ComputeDerivativeGroupLinearNV, "SPV_KHR_compute_shader_derivatives", Vulkan::never},
    {D3DSPV_FEATURE_MAINTENANCE_8, "maintenance8", {}},
    {D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2, "robustBufferAccess2", {}},
    {D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2, "robustImageAccess2", {}},
    {D3DSPV_FEATURE_NULL_DESCRIPTOR, "nullDescriptor", {}},
    {D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE,
     "shaderMaximalReconvergence",
     {},
     "SPV_KHR_maximal_reconvergence",
     Vulkan::never},
    {D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32, "shaderSignedZeroInfNanPreserveFloat32",
     Capability::SignedZeroInfNanPreserve, "SPV_KHR_float_controls", Vulkan::v1_2},
}};

static_assert(std::all_of(feature_table.begin(), feature_table.end(),
                          [](const FeatureInfo& row) { return &row == &feature_table[row.feature]; }),
              "the table is in the order of the enumeration");

} // namespace

const FeatureInfo& info(Feature feature) {
    return feature_table[feature];
}

} // namespace d3dspv::spirv
