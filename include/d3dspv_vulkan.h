/** @file
 * Fills in the target from a device's features and properties. It calls no Vulkan function, and links to nothing.
 *
 * SPDX-License-Identifier: MIT
 *
 *     d3dspv_feature features[D3DSPV_VULKAN_MAX_FEATURES];
 *     d3dspv_vulkan_device device = {api_version, &features2, &properties2, extension_names, extension_count};
 *     d3dspv_vulkan_set_target(&compile_info, &device, features);
 *
 * It needs Vulkan's headers of 1.3.239 or later.
 */
#ifndef D3DSPV_VULKAN_H
#define D3DSPV_VULKAN_H

#include "d3dspv.h"

#include <vulkan/vulkan_core.h>

#include <string.h>

/** Room for every feature that this header knows. */
#define D3DSPV_VULKAN_MAX_FEATURES 256

/** Describes a device as it was created. Modules may use every feature that is given here. */
typedef struct d3dspv_vulkan_device {
    /** The lower of the device's version and the one that the instance asked for. */
    uint32_t api_version;
    /**
     * The enabled features, or NULL. The chain may hold the structures of core versions, such as
     * VkPhysicalDeviceVulkan12Features, or those of extensions.
     */
    const VkPhysicalDeviceFeatures2* features;
    /** The properties, or NULL. Subgroup operations and float controls are read from this chain. */
    const VkPhysicalDeviceProperties2* properties;
    const char* const* extensions;
    uint32_t extension_count;
} d3dspv_vulkan_device;

/** The `core_minor` of a feature that no version of Vulkan has made core. */
#define D3DSPV_VULKAN_NEVER_CORE 0xffffffffu

/** One place where Vulkan reports a feature. A caller can also use these to enable the features that a module needs. */
typedef struct d3dspv_vulkan_source {
    d3dspv_feature feature;
    /** Whether the structure holds properties, which do not need to be enabled. */
    VkBool32 is_property;
    /** A VkStructureType, or 0 if the extension is enough. */
    uint32_t structure_type;
    /** The feature is present if the word at this offset in the structure, ANDed with the mask, equals the value. */
    uint32_t offset, mask, value;
    /** The extension that is needed before Vulkan 1.`core_minor`. It is NULL if that version is required. */
    const char* extension;
    uint32_t core_minor;
} d3dspv_vulkan_source;

#define D3DSPV_BOOLEAN(feature, type, structure, member, extension, minor)                                             \
    {                                                                                                                  \
        D3DSPV_FEATURE_##feature, VK_FALSE, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type,                                  \
            offsetof(VkPhysicalDevice##structure, member), 1, 1, extension, minor                                      \
    }
#define D3DSPV_PROPERTY(feature, type, structure, member, mask, value, extension, minor)                               \
    {                                                                                                                  \
        D3DSPV_FEATURE_##feature, VK_TRUE, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type,                                   \
            offsetof(VkPhysicalDevice##structure, member), mask, value, extension, minor                               \
    }
#define D3DSPV_ORIGINAL(feature, member) D3DSPV_BOOLEAN(feature, FEATURES_2, Features2, features.member, NULL, 0)
#define D3DSPV_CORE(feature, member, minor)                                                                            \
    D3DSPV_BOOLEAN(feature, VULKAN_1_##minor##_FEATURES, Vulkan1##minor##Features, member, NULL, minor)
#define D3DSPV_PROMOTED(feature, member, minor, type, structure, extension)                                            \
    D3DSPV_CORE(feature, member, minor),                                                                               \
        D3DSPV_BOOLEAN(feature, type##_FEATURES, structure##Features, member, extension, minor)
#define D3DSPV_INDEXING(feature, member)                                                                               \
    D3DSPV_PROMOTED(feature, member, 2, DESCRIPTOR_INDEXING, DescriptorIndexing, "VK_EXT_descriptor_indexing")
#define D3DSPV_NAME_ALONE(feature, extension)                                                                          \
    { D3DSPV_FEATURE_##feature, VK_FALSE, 0, 0, 0, 0, extension, D3DSPV_VULKAN_NEVER_CORE }
#define D3DSPV_EXTENSION(feature, member, type, structure, author, extension)                                          \
    D3DSPV_BOOLEAN(feature, type##_FEATURES_##author, structure##Features##author, member, extension,                  \
                   D3DSPV_VULKAN_NEVER_CORE)
#define D3DSPV_NUMBERED(feature, type, place, extension, minor)                                                        \
    {                                                                                                                  \
        D3DSPV_FEATURE_##feature, VK_FALSE, type, sizeof(VkBaseInStructure) + (place) * sizeof(VkBool32), 1, 1,        \
            extension, minor                                                                                           \
    }
#define D3DSPV_SUBGROUP(kind)                                                                                          \
    D3DSPV_PROPERTY(SUBGROUP_##kind, VULKAN_1_1_PROPERTIES, Vulkan11Properties, subgroupSupportedOperations,           \
                    VK_SUBGROUP_FEATURE_##kind##_BIT, VK_SUBGROUP_FEATURE_##kind##_BIT, NULL, 1),                      \
        D3DSPV_PROPERTY(SUBGROUP_##kind, SUBGROUP_PROPERTIES, SubgroupProperties, supportedOperations,                 \
                        VK_SUBGROUP_FEATURE_##kind##_BIT, VK_SUBGROUP_FEATURE_##kind##_BIT, NULL, 1)
#define D3DSPV_SUBGROUP_STAGES(stage, bits)                                                                            \
    D3DSPV_PROPERTY(SUBGROUP_STAGE_##stage, VULKAN_1_1_PROPERTIES, Vulkan11Properties, subgroupSupportedStages, bits,  \
                    bits, NULL, 1),                                                                                    \
        D3DSPV_PROPERTY(SUBGROUP_STAGE_##stage, SUBGROUP_PROPERTIES, SubgroupProperties, supportedStages, bits, bits,  \
                        NULL, 1)
#define D3DSPV_BY_FORMAT(feature)                                                                                      \
    { D3DSPV_FEATURE_##feature, VK_FALSE, 0, 0, 0, 0, "VK_KHR_format_feature_flags2", 3 }
#define D3DSPV_FLOATS(feature, member, mask, value)                                                                    \
    D3DSPV_PROPERTY(feature, VULKAN_1_2_PROPERTIES, Vulkan12Properties, member, mask, value, NULL, 2),                 \
        D3DSPV_PROPERTY(feature, FLOAT_CONTROLS_PROPERTIES, FloatControlsProperties, member, mask, value,              \
                        "VK_KHR_shader_float_controls", 2)

/** Returns every source. The first one for a feature is the usual one in Vulkan 1.3. */
static inline const d3dspv_vulkan_source* d3dspv_vulkan_get_sources(uint32_t* count) {
    static const d3dspv_vulkan_source sources[] = {
        /* Vulkan 1.0 */
        D3DSPV_ORIGINAL(FLOAT64, shaderFloat64),
        D3DSPV_ORIGINAL(INT16, shaderInt16),
        D3DSPV_ORIGINAL(INT64, shaderInt64),
        D3DSPV_ORIGINAL(VERTEX_STORES_AND_ATOMICS, vertexPipelineStoresAndAtomics),
        D3DSPV_ORIGINAL(FRAGMENT_STORES_AND_ATOMICS, fragmentStoresAndAtomics),
        D3DSPV_ORIGINAL(CLIP_DISTANCE, shaderClipDistance),
        D3DSPV_ORIGINAL(CULL_DISTANCE, shaderCullDistance),
        D3DSPV_ORIGINAL(GEOMETRY_SHADER, geometryShader),
        D3DSPV_ORIGINAL(TESSELLATION_SHADER, tessellationShader),
        D3DSPV_ORIGINAL(TESSELLATION_AND_GEOMETRY_POINT_SIZE, shaderTessellationAndGeometryPointSize),
        D3DSPV_ORIGINAL(SAMPLE_RATE_SHADING, sampleRateShading),
        D3DSPV_ORIGINAL(MULTI_VIEWPORT, multiViewport),
        D3DSPV_ORIGINAL(IMAGE_CUBE_ARRAY, imageCubeArray),
        D3DSPV_ORIGINAL(IMAGE_GATHER_EXTENDED, shaderImageGatherExtended),
        D3DSPV_ORIGINAL(STORAGE_IMAGE_MULTISAMPLE, shaderStorageImageMultisample),
        D3DSPV_ORIGINAL(STORAGE_IMAGE_READ_WITHOUT_FORMAT, shaderStorageImageReadWithoutFormat),
        D3DSPV_ORIGINAL(STORAGE_IMAGE_WRITE_WITHOUT_FORMAT, shaderStorageImageWriteWithoutFormat),
        D3DSPV_ORIGINAL(RESOURCE_MIN_LOD, shaderResourceMinLod),
        D3DSPV_ORIGINAL(RESOURCE_RESIDENCY, shaderResourceResidency),
        D3DSPV_ORIGINAL(UNIFORM_BUFFER_DYNAMIC_INDEXING, shaderUniformBufferArrayDynamicIndexing),
        D3DSPV_ORIGINAL(SAMPLED_IMAGE_DYNAMIC_INDEXING, shaderSampledImageArrayDynamicIndexing),
        D3DSPV_ORIGINAL(STORAGE_BUFFER_DYNAMIC_INDEXING, shaderStorageBufferArrayDynamicIndexing),
        D3DSPV_ORIGINAL(STORAGE_IMAGE_DYNAMIC_INDEXING, shaderStorageImageArrayDynamicIndexing),
        /* Extensions that became core */
        D3DSPV_PROMOTED(STORAGE_BUFFER_16BIT, storageBuffer16BitAccess, 1, 16BIT_STORAGE, 16BitStorage,
                        "VK_KHR_16bit_storage"),
        D3DSPV_PROMOTED(MULTIVIEW, multiview, 1, MULTIVIEW, Multiview, "VK_KHR_multiview"),
        D3DSPV_PROMOTED(DRAW_PARAMETERS, shaderDrawParameters, 1, SHADER_DRAW_PARAMETERS, ShaderDrawParameters,
                        "VK_KHR_shader_draw_parameters"),
        D3DSPV_PROMOTED(FLOAT16, shaderFloat16, 2, SHADER_FLOAT16_INT8, ShaderFloat16Int8,
                        "VK_KHR_shader_float16_int8"),
        D3DSPV_PROMOTED(BUFFER_INT64_ATOMICS, shaderBufferInt64Atomics, 2, SHADER_ATOMIC_INT64, ShaderAtomicInt64,
                        "VK_KHR_shader_atomic_int64"),
        D3DSPV_PROMOTED(SHARED_INT64_ATOMICS, shaderSharedInt64Atomics, 2, SHADER_ATOMIC_INT64, ShaderAtomicInt64,
                        "VK_KHR_shader_atomic_int64"),
        D3DSPV_PROMOTED(SUBGROUP_EXTENDED_TYPES, shaderSubgroupExtendedTypes, 2, SHADER_SUBGROUP_EXTENDED_TYPES,
                        ShaderSubgroupExtendedTypes, "VK_KHR_shader_subgroup_extended_types"),
        D3DSPV_PROMOTED(BUFFER_DEVICE_ADDRESS, bufferDeviceAddress, 2, BUFFER_DEVICE_ADDRESS, BufferDeviceAddress,
                        "VK_KHR_buffer_device_address"),
        D3DSPV_PROMOTED(DEMOTE_TO_HELPER_INVOCATION, shaderDemoteToHelperInvocation, 3,
                        SHADER_DEMOTE_TO_HELPER_INVOCATION, ShaderDemoteToHelperInvocation,
                        "VK_EXT_shader_demote_to_helper_invocation"),
        D3DSPV_PROMOTED(MAINTENANCE_4, maintenance4, 3, MAINTENANCE_4, Maintenance4, "VK_KHR_maintenance4"),
        D3DSPV_PROMOTED(MEMORY_MODEL, vulkanMemoryModel, 2, VULKAN_MEMORY_MODEL, VulkanMemoryModel,
                        "VK_KHR_vulkan_memory_model"),
        D3DSPV_PROMOTED(MEMORY_MODEL_DEVICE_SCOPE, vulkanMemoryModelDeviceScope, 2, VULKAN_MEMORY_MODEL,
                        VulkanMemoryModel, "VK_KHR_vulkan_memory_model"),
        D3DSPV_INDEXING(RUNTIME_DESCRIPTOR_ARRAY, runtimeDescriptorArray),
        D3DSPV_INDEXING(UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING, shaderUniformTexelBufferArrayDynamicIndexing),
        D3DSPV_INDEXING(STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING, shaderStorageTexelBufferArrayDynamicIndexing),
        D3DSPV_INDEXING(UNIFORM_BUFFER_NON_UNIFORM_INDEXING, shaderUniformBufferArrayNonUniformIndexing),
        D3DSPV_INDEXING(SAMPLED_IMAGE_NON_UNIFORM_INDEXING, shaderSampledImageArrayNonUniformIndexing),
        D3DSPV_INDEXING(STORAGE_BUFFER_NON_UNIFORM_INDEXING, shaderStorageBufferArrayNonUniformIndexing),
        D3DSPV_INDEXING(STORAGE_IMAGE_NON_UNIFORM_INDEXING, shaderStorageImageArrayNonUniformIndexing),
        D3DSPV_INDEXING(UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING, shaderUniformTexelBufferArrayNonUniformIndexing),
        D3DSPV_INDEXING(STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING, shaderStorageTexelBufferArrayNonUniformIndexing),
        D3DSPV_CORE(OUTPUT_VIEWPORT_INDEX, shaderOutputViewportIndex, 2),
        D3DSPV_CORE(OUTPUT_LAYER, shaderOutputLayer, 2),
        /* Features that need only an extension */
        D3DSPV_NAME_ALONE(DRAW_PARAMETERS, "VK_KHR_shader_draw_parameters"),
        D3DSPV_NAME_ALONE(OUTPUT_VIEWPORT_INDEX, "VK_EXT_shader_viewport_index_layer"),
        D3DSPV_NAME_ALONE(OUTPUT_LAYER, "VK_EXT_shader_viewport_index_layer"),
        D3DSPV_NAME_ALONE(STENCIL_EXPORT, "VK_EXT_shader_stencil_export"),
        /* With these, each format reports whether a module can access it without declaring the format. */
        D3DSPV_BY_FORMAT(STORAGE_IMAGE_READ_WITHOUT_FORMAT),
        D3DSPV_BY_FORMAT(STORAGE_IMAGE_WRITE_WITHOUT_FORMAT),
        /* Other extensions */
        D3DSPV_EXTENSION(IMAGE_INT64_ATOMICS, shaderImageInt64Atomics, SHADER_IMAGE_ATOMIC_INT64,
                         ShaderImageAtomicInt64, EXT, "VK_EXT_shader_image_atomic_int64"),
        D3DSPV_EXTENSION(IMAGE_FLOAT32_ATOMICS, shaderImageFloat32Atomics, SHADER_ATOMIC_FLOAT, ShaderAtomicFloat, EXT,
                         "VK_EXT_shader_atomic_float"),
        D3DSPV_EXTENSION(COMPUTE_DERIVATIVE_GROUP_QUADS, computeDerivativeGroupQuads, COMPUTE_SHADER_DERIVATIVES,
                         ComputeShaderDerivatives, NV, "VK_KHR_compute_shader_derivatives"),
        D3DSPV_EXTENSION(COMPUTE_DERIVATIVE_GROUP_LINEAR, computeDerivativeGroupLinear, COMPUTE_SHADER_DERIVATIVES,
                         ComputeShaderDerivatives, NV, "VK_KHR_compute_shader_derivatives"),
        D3DSPV_EXTENSION(ROBUST_BUFFER_ACCESS_2, robustBufferAccess2, ROBUSTNESS_2, Robustness2, EXT,
                         "VK_EXT_robustness2"),
        D3DSPV_EXTENSION(ROBUST_IMAGE_ACCESS_2, robustImageAccess2, ROBUSTNESS_2, Robustness2, EXT,
                         "VK_EXT_robustness2"),
        D3DSPV_EXTENSION(NULL_DESCRIPTOR, nullDescriptor, ROBUSTNESS_2, Robustness2, EXT, "VK_EXT_robustness2"),
        D3DSPV_EXTENSION(ROBUST_BUFFER_ACCESS_2, robustBufferAccess2, ROBUSTNESS_2, Robustness2, EXT,
                         "VK_KHR_robustness2"),
        D3DSPV_EXTENSION(ROBUST_IMAGE_ACCESS_2, robustImageAccess2, ROBUSTNESS_2, Robustness2, EXT,
                         "VK_KHR_robustness2"),
        D3DSPV_EXTENSION(NULL_DESCRIPTOR, nullDescriptor, ROBUSTNESS_2, Robustness2, EXT, "VK_KHR_robustness2"),
        D3DSPV_EXTENSION(TRANSFORM_FEEDBACK, transformFeedback, TRANSFORM_FEEDBACK, TransformFeedback, EXT,
                         "VK_EXT_transform_feedback"),
        D3DSPV_EXTENSION(GEOMETRY_STREAMS, geometryStreams, TRANSFORM_FEEDBACK, TransformFeedback, EXT,
                         "VK_EXT_transform_feedback"),
        D3DSPV_EXTENSION(PIXEL_INTERLOCK, fragmentShaderPixelInterlock, FRAGMENT_SHADER_INTERLOCK,
                         FragmentShaderInterlock, EXT, "VK_EXT_fragment_shader_interlock"),
        D3DSPV_EXTENSION(SAMPLE_INTERLOCK, fragmentShaderSampleInterlock, FRAGMENT_SHADER_INTERLOCK,
                         FragmentShaderInterlock, EXT, "VK_EXT_fragment_shader_interlock"),
        D3DSPV_EXTENSION(BARYCENTRICS, fragmentShaderBarycentric, FRAGMENT_SHADER_BARYCENTRIC,
                         FragmentShaderBarycentric, KHR, "VK_KHR_fragment_shader_barycentric"),
        D3DSPV_EXTENSION(PIPELINE_SHADING_RATE, pipelineFragmentShadingRate, FRAGMENT_SHADING_RATE, FragmentShadingRate,
                         KHR, "VK_KHR_fragment_shading_rate"),
        D3DSPV_EXTENSION(PRIMITIVE_SHADING_RATE, primitiveFragmentShadingRate, FRAGMENT_SHADING_RATE,
                         FragmentShadingRate, KHR, "VK_KHR_fragment_shading_rate"),
        D3DSPV_EXTENSION(MESH_SHADER, meshShader, MESH_SHADER, MeshShader, EXT, "VK_EXT_mesh_shader"),
        D3DSPV_EXTENSION(TASK_SHADER, taskShader, MESH_SHADER, MeshShader, EXT, "VK_EXT_mesh_shader"),
        D3DSPV_EXTENSION(RAY_QUERY, rayQuery, RAY_QUERY, RayQuery, KHR, "VK_KHR_ray_query"),
        D3DSPV_EXTENSION(RAY_TRACING_PIPELINE, rayTracingPipeline, RAY_TRACING_PIPELINE, RayTracingPipeline, KHR,
                         "VK_KHR_ray_tracing_pipeline"),
        D3DSPV_EXTENSION(RAY_PRIMITIVE_CULLING, rayTraversalPrimitiveCulling, RAY_TRACING_PIPELINE, RayTracingPipeline,
                         KHR, "VK_KHR_ray_tracing_pipeline"),
        D3DSPV_EXTENSION(OPACITY_MICROMAP, micromap, OPACITY_MICROMAP, OpacityMicromap, EXT, "VK_EXT_opacity_micromap"),
        /* Structures that older headers lack, given by their VkStructureType and the index of the VkBool32 */
        D3DSPV_NUMBERED(MAXIMAL_RECONVERGENCE, 1000434000, 0, "VK_KHR_shader_maximal_reconvergence",
                        D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(MAINTENANCE_5, 1000470000, 0, "VK_KHR_maintenance5", 4),
        D3DSPV_NUMBERED(FLOAT_CONTROLS_2, 1000528000, 0, "VK_KHR_shader_float_controls2", 4),
        D3DSPV_NUMBERED(MAINTENANCE_8, 1000574000, 0, "VK_KHR_maintenance8", D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(FMA_FLOAT64, 1000579000, 2, "VK_KHR_shader_fma", D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(INVOCATION_REORDER, 1000581000, 0, "VK_EXT_ray_tracing_invocation_reorder",
                        D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(FLOAT_CONTROLS_2, 55, 3, NULL, 4),
        D3DSPV_NUMBERED(MAINTENANCE_5, 55, 15, NULL, 4),
        /* Features that only make code shorter */
        D3DSPV_PROMOTED(INTEGER_DOT_PRODUCT, shaderIntegerDotProduct, 3, SHADER_INTEGER_DOT_PRODUCT,
                        ShaderIntegerDotProduct, "VK_KHR_shader_integer_dot_product"),
        D3DSPV_NAME_ALONE(SUBGROUP_PARTITIONED, "VK_NV_shader_subgroup_partitioned"),
        D3DSPV_NUMBERED(RAW_ACCESS_CHAINS, 1000555000, 0, "VK_NV_raw_access_chains", D3DSPV_VULKAN_NEVER_CORE),
        /* Features for the intrinsics of NVAPI and AGS */
        D3DSPV_PROMOTED(INT8, shaderInt8, 2, SHADER_FLOAT16_INT8, ShaderFloat16Int8, "VK_KHR_shader_float16_int8"),
        D3DSPV_NUMBERED(COOPERATIVE_MATRIX, 1000506000, 0, "VK_KHR_cooperative_matrix", D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(FLOAT8, 1000567000, 0, "VK_EXT_shader_float8", D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(FLOAT8_COOPERATIVE_MATRIX, 1000567000, 1, "VK_EXT_shader_float8", D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_NUMBERED(COOPERATIVE_MATRIX_CONVERSIONS, 1000593000, 3, "VK_NV_cooperative_matrix2",
                        D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_EXTENSION(DEVICE_CLOCK, shaderDeviceClock, SHADER_CLOCK, ShaderClock, KHR, "VK_KHR_shader_clock"),
        D3DSPV_EXTENSION(IMAGE_FLOAT32_ATOMIC_ADD, shaderImageFloat32AtomicAdd, SHADER_ATOMIC_FLOAT, ShaderAtomicFloat,
                         EXT, "VK_EXT_shader_atomic_float"),
        D3DSPV_NUMBERED(FLOAT16_VECTOR_ATOMICS, 1000563000, 0, "VK_NV_shader_atomic_float16_vector",
                        D3DSPV_VULKAN_NEVER_CORE),
        D3DSPV_EXTENSION(INVOCATION_REORDER_NV, rayTracingInvocationReorder, RAY_TRACING_INVOCATION_REORDER,
                         RayTracingInvocationReorder, NV, "VK_NV_ray_tracing_invocation_reorder"),
        D3DSPV_NUMBERED(CLUSTER_ACCELERATION_STRUCTURE, 1000569000, 0, "VK_NV_cluster_acceleration_structure",
                        D3DSPV_VULKAN_NEVER_CORE),
        /* Properties */
        D3DSPV_SUBGROUP(BASIC),
        D3DSPV_SUBGROUP(VOTE),
        D3DSPV_SUBGROUP(ARITHMETIC),
        D3DSPV_SUBGROUP(BALLOT),
        D3DSPV_SUBGROUP(SHUFFLE),
        D3DSPV_SUBGROUP(QUAD),
        D3DSPV_SUBGROUP_STAGES(COMPUTE, VK_SHADER_STAGE_COMPUTE_BIT),
        D3DSPV_SUBGROUP_STAGES(VERTEX, VK_SHADER_STAGE_VERTEX_BIT),
        D3DSPV_SUBGROUP_STAGES(TESSELLATION_CONTROL, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT),
        D3DSPV_SUBGROUP_STAGES(TESSELLATION_EVALUATION, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT),
        D3DSPV_SUBGROUP_STAGES(GEOMETRY, VK_SHADER_STAGE_GEOMETRY_BIT),
        D3DSPV_SUBGROUP_STAGES(FRAGMENT, VK_SHADER_STAGE_FRAGMENT_BIT),
        D3DSPV_SUBGROUP_STAGES(TASK, VK_SHADER_STAGE_TASK_BIT_EXT),
        D3DSPV_SUBGROUP_STAGES(MESH, VK_SHADER_STAGE_MESH_BIT_EXT),
        D3DSPV_SUBGROUP_STAGES(RAY_TRACING, VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_ANY_HIT_BIT_KHR |
                                                VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR | VK_SHADER_STAGE_MISS_BIT_KHR |
                                                VK_SHADER_STAGE_INTERSECTION_BIT_KHR |
                                                VK_SHADER_STAGE_CALLABLE_BIT_KHR),
        D3DSPV_PROPERTY(QUAD_OPERATIONS_IN_ALL_STAGES, VULKAN_1_1_PROPERTIES, Vulkan11Properties,
                        subgroupQuadOperationsInAllStages, 1, 1, NULL, 1),
        D3DSPV_PROPERTY(QUAD_OPERATIONS_IN_ALL_STAGES, SUBGROUP_PROPERTIES, SubgroupProperties,
                        quadOperationsInAllStages, 1, 1, NULL, 1),
        D3DSPV_FLOATS(SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT16, shaderSignedZeroInfNanPreserveFloat16, 1, 1),
        D3DSPV_FLOATS(SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32, shaderSignedZeroInfNanPreserveFloat32, 1, 1),
        D3DSPV_FLOATS(SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT64, shaderSignedZeroInfNanPreserveFloat64, 1, 1),
        D3DSPV_FLOATS(DENORM_PRESERVE_FLOAT16, shaderDenormPreserveFloat16, 1, 1),
        D3DSPV_FLOATS(DENORM_PRESERVE_FLOAT32, shaderDenormPreserveFloat32, 1, 1),
        D3DSPV_FLOATS(DENORM_PRESERVE_FLOAT64, shaderDenormPreserveFloat64, 1, 1),
        D3DSPV_FLOATS(DENORM_FLUSH_TO_ZERO_FLOAT32, shaderDenormFlushToZeroFloat32, 1, 1),
        D3DSPV_FLOATS(DENORM_BEHAVIOR_INDEPENDENCE, denormBehaviorIndependence,
                      VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE, 0),
        D3DSPV_PROPERTY(FULLY_COVERED, CONSERVATIVE_RASTERIZATION_PROPERTIES_EXT,
                        ConservativeRasterizationPropertiesEXT, fullyCoveredFragmentShaderInputVariable, 1, 1,
                        "VK_EXT_conservative_rasterization", D3DSPV_VULKAN_NEVER_CORE),
    };
    *count = sizeof(sources) / sizeof(sources[0]);
    return sources;
}

#undef D3DSPV_BOOLEAN
#undef D3DSPV_BY_FORMAT
#undef D3DSPV_CORE
#undef D3DSPV_EXTENSION
#undef D3DSPV_FLOATS
#undef D3DSPV_INDEXING
#undef D3DSPV_NAME_ALONE
#undef D3DSPV_NUMBERED
#undef D3DSPV_ORIGINAL
#undef D3DSPV_PROMOTED
#undef D3DSPV_PROPERTY
#undef D3DSPV_SUBGROUP
#undef D3DSPV_SUBGROUP_STAGES

static inline VkBool32 d3dspv_vulkan_has_extension(const d3dspv_vulkan_device* device, const char* name) {
    for (uint32_t i = 0; name && i < device->extension_count; ++i) {
        if (strcmp(device->extensions[i], name) == 0)
            return VK_TRUE;
    }
    return VK_FALSE;
}

static inline VkBool32 d3dspv_vulkan_has_source(const d3dspv_vulkan_device* device,
                                                const d3dspv_vulkan_source* source) {
    const void* link = source->is_property ? (const void*)device->properties : (const void*)device->features;
    if (VK_API_VERSION_MINOR(device->api_version) < source->core_minor &&
        !d3dspv_vulkan_has_extension(device, source->extension))
        return VK_FALSE;
    while (link) {
        /* The header is copied, because casting from another structure type would break aliasing rules. */
        VkBaseInStructure header;
        uint32_t word;
        memcpy(&header, link, sizeof(header));
        if ((uint32_t)header.sType == source->structure_type) {
            memcpy(&word, (const char*)link + source->offset, sizeof(word));
            return (word & source->mask) == source->value;
        }
        link = header.pNext;
    }
    return source->structure_type == 0;
}

/** Sets the environment and the features of `info`, which then points into `features`. */
static inline void d3dspv_vulkan_set_target(d3dspv_compile_info* info, const d3dspv_vulkan_device* device,
                                            d3dspv_feature features[D3DSPV_VULKAN_MAX_FEATURES]) {
    const uint32_t minor = VK_API_VERSION_MINOR(device->api_version);
    uint32_t count;
    const d3dspv_vulkan_source* sources = d3dspv_vulkan_get_sources(&count);
    unsigned char is_listed[D3DSPV_VULKAN_MAX_FEATURES] = {0};

    info->environment = (d3dspv_environment)(D3DSPV_ENVIRONMENT_VULKAN_1_0 + (minor < 4 ? minor : 4));
    info->features = features;
    info->feature_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const d3dspv_feature feature = sources[i].feature;
        if (!is_listed[feature] && d3dspv_vulkan_has_source(device, &sources[i])) {
            is_listed[feature] = 1;
            features[info->feature_count++] = feature;
        }
    }
}

#endif
