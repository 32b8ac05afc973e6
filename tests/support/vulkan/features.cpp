#include "support/vulkan/features.h"

#include "support/vulkan/driver.h"

#include <algorithm>
#include <string>
#include <vector>

namespace d3dspv::test {
namespace {

/// The layout of the feature structures that Debian 12's headers lack.
struct OneFeature {
    uint32_t type;
    void* next;
    VkBool32 present;
};

struct Extension {
    const char* name;
    /// Its feature structure, if it has one.
    void* structure;
};

struct Row {
    d3dspv_feature feature;
    /// Null when there is nothing to switch on but the extension.
    VkBool32* bit;
    Extension extension{};
};

/// Vulkan's feature structures, linked. It points into itself.
struct Chain {
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
    VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
    VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};

    VkPhysicalDeviceRobustness2FeaturesEXT robustness{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
    VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT image_int64{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT};
    VkPhysicalDeviceComputeShaderDerivativesFeaturesNV derivatives{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV};
    OneFeature maximal_reconvergence{1000434000};
    OneFeature maintenance8{1000574000};

    std::vector<const char*> extension_names;

    void add(const Extension& extension) {
        if (!extension.name || std::count(extension_names.begin(), extension_names.end(), extension.name))
            return;
        extension_names.push_back(extension.name);
        if (extension.structure) {
            static_cast<VkBaseOutStructure*>(extension.structure)->pNext = static_cast<VkBaseOutStructure*>(head.pNext);
            head.pNext = extension.structure;
        }
    }

    std::vector<Row> rows();
};

std::vector<Row> Chain::rows() {
    VkPhysicalDeviceFeatures& v10 = head.features;
    const Extension robustness2{"VK_EXT_robustness2", &robustness};
    const Extension compute_derivatives{"VK_KHR_compute_shader_derivatives", &derivatives};
    return {
        {D3DSPV_FEATURE_FLOAT16, &v12.shaderFloat16},
        {D3DSPV_FEATURE_FLOAT64, &v10.shaderFloat64},
        {D3DSPV_FEATURE_INT16, &v10.shaderInt16},
        {D3DSPV_FEATURE_INT64, &v10.shaderInt64},
        {D3DSPV_FEATURE_STORAGE_BUFFER_16BIT, &v11.storageBuffer16BitAccess},
        {D3DSPV_FEATURE_BUFFER_INT64_ATOMICS, &v12.shaderBufferInt64Atomics},
        {D3DSPV_FEATURE_SHARED_INT64_ATOMICS, &v12.shaderSharedInt64Atomics},
        {D3DSPV_FEATURE_IMAGE_INT64_ATOMICS,
         &image_int64.shaderImageInt64Atomics,
         {"VK_EXT_shader_image_atomic_int64", &image_int64}},
        {D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS, &v10.vertexPipelineStoresAndAtomics},
        {D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS, &v10.fragmentStoresAndAtomics},
        {D3DSPV_FEATURE_CLIP_DISTANCE, &v10.shaderClipDistance},
        {D3DSPV_FEATURE_CULL_DISTANCE, &v10.shaderCullDistance},
        {D3DSPV_FEATURE_GEOMETRY_SHADER, &v10.geometryShader},
        {D3DSPV_FEATURE_SAMPLE_RATE_SHADING, &v10.sampleRateShading},
        {D3DSPV_FEATURE_MULTI_VIEWPORT, &v10.multiViewport},
        {D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX, &v12.shaderOutputViewportIndex},
        {D3DSPV_FEATURE_OUTPUT_LAYER, &v12.shaderOutputLayer},
        {D3DSPV_FEATURE_DRAW_PARAMETERS, &v11.shaderDrawParameters},
        {D3DSPV_FEATURE_STENCIL_EXPORT, nullptr, {"VK_EXT_shader_stencil_export"}},
        {D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION, &v13.shaderDemoteToHelperInvocation},
        {D3DSPV_FEATURE_IMAGE_CUBE_ARRAY, &v10.imageCubeArray},
        {D3DSPV_FEATURE_IMAGE_GATHER_EXTENDED, &v10.shaderImageGatherExtended},
        {D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE, &v10.shaderStorageImageMultisample},
        {D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT, &v10.shaderStorageImageReadWithoutFormat},
        {D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT, &v10.shaderStorageImageWriteWithoutFormat},
        {D3DSPV_FEATURE_RESOURCE_MIN_LOD, &v10.shaderResourceMinLod},
        {D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY, &v12.runtimeDescriptorArray},
        {D3DSPV_FEATURE_UNIFORM_BUFFER_DYNAMIC_INDEXING, &v10.shaderUniformBufferArrayDynamicIndexing},
        {D3DSPV_FEATURE_SAMPLED_IMAGE_DYNAMIC_INDEXING, &v10.shaderSampledImageArrayDynamicIndexing},
        {D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING, &v10.shaderStorageBufferArrayDynamicIndexing},
        {D3DSPV_FEATURE_STORAGE_IMAGE_DYNAMIC_INDEXING, &v10.shaderStorageImageArrayDynamicIndexing},
        {D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING, &v12.shaderUniformTexelBufferArrayDynamicIndexing},
        {D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING, &v12.shaderStorageTexelBufferArrayDynamicIndexing},
        {D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING, &v12.shaderUniformBufferArrayNonUniformIndexing},
        {D3DSPV_FEATURE_SAMPLED_IMAGE_NON_UNIFORM_INDEXING, &v12.shaderSampledImageArrayNonUniformIndexing},
        {D3DSPV_FEATURE_STORAGE_BUFFER_NON_UNIFORM_INDEXING, &v12.shaderStorageBufferArrayNonUniformIndexing},
        {D3DSPV_FEATURE_STORAGE_IMAGE_NON_UNIFORM_INDEXING, &v12.shaderStorageImageArrayNonUniformIndexing},
        {D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING,
         &v12.shaderUniformTexelBufferArrayNonUniformIndexing},
        {D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING,
         &v12.shaderStorageTexelBufferArrayNonUniformIndexing},
        {D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES, &v12.shaderSubgroupExtendedTypes},
        {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS, &derivatives.computeDerivativeGroupQuads, compute_derivatives},
        {D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR, &derivatives.computeDerivativeGroupLinear,
         compute_derivatives},
        {D3DSPV_FEATURE_MAINTENANCE_8, &maintenance8.present, {"VK_KHR_maintenance8", &maintenance8}},
        {D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2, &robustness.robustBufferAccess2, robustness2},
        {D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2, &robustness.robustImageAccess2, robustness2},
        {D3DSPV_FEATURE_NULL_DESCRIPTOR, &robustness.nullDescriptor, robustness2},
        {D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE,
         &maximal_reconvergence.present,
         {"VK_KHR_shader_maximal_reconvergence", &maximal_reconvergence}},
    };
}

std::set<std::string> extensions_of(VkPhysicalDevice physical_device) {
    uint32_t count = 0;
    check(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, nullptr));
    std::vector<VkExtensionProperties> extensions(count);
    check(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, extensions.data()));
    std::set<std::string> names;
    for (const VkExtensionProperties& extension : extensions)
        names.emplace(extension.extensionName);
    return names;
}

/// Those that Vulkan gives as properties, which need no switching on.
Features inherent_features(VkPhysicalDevice physical_device) {
    VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &v12};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
    vkGetPhysicalDeviceProperties2(physical_device, &properties);

    const VkSubgroupFeatureFlags subgroup = v11.subgroupSupportedOperations;
    const std::pair<d3dspv_feature, uint32_t> rows[] = {
        {D3DSPV_FEATURE_SUBGROUP_BASIC, subgroup & VK_SUBGROUP_FEATURE_BASIC_BIT},
        {D3DSPV_FEATURE_SUBGROUP_VOTE, subgroup & VK_SUBGROUP_FEATURE_VOTE_BIT},
        {D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, subgroup & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
        {D3DSPV_FEATURE_SUBGROUP_BALLOT, subgroup & VK_SUBGROUP_FEATURE_BALLOT_BIT},
        {D3DSPV_FEATURE_SUBGROUP_SHUFFLE, subgroup & VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
        {D3DSPV_FEATURE_SUBGROUP_QUAD, subgroup & VK_SUBGROUP_FEATURE_QUAD_BIT},
        {D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32, v12.shaderSignedZeroInfNanPreserveFloat32},
    };
    Features features;
    for (const auto& [feature, present] : rows) {
        if (present)
            features.insert(feature);
    }
    return features;
}

} // namespace

Features supported_features(VkPhysicalDevice physical_device) {
    const std::set<std::string> extensions = extensions_of(physical_device);
    Chain chain;
    std::vector<Row> rows = chain.rows();
    std::erase_if(rows, [&](const Row& row) { return row.extension.name && !extensions.contains(row.extension.name); });
    for (const Row& row : rows)
        chain.add(row.extension);
    vkGetPhysicalDeviceFeatures2(physical_device, &chain.head);

    Features features = inherent_features(physical_device);
    for (const Row& row : rows) {
        if (!row.bit || *row.bit)
            features.insert(row.feature);
    }
    return features;
}

VkDevice create_device(VkPhysicalDevice physical_device, const Features& features) {
    Chain chain;
    for (const Row& row : chain.rows()) {
        if (!features.contains(row.feature))
            continue;
        chain.add(row.extension);
        if (row.bit)
            *row.bit = VK_TRUE;
    }
    chain.head.features.robustBufferAccess = VK_TRUE;
    chain.head.features.shaderStorageImageMultisample = VK_TRUE;
    chain.v12.descriptorBindingPartiallyBound = chain.v12.runtimeDescriptorArray;
    chain.v13.dynamicRendering = VK_TRUE;
    // Direct3D lets a pixel shader read fewer components than the vertex shader writes.
    chain.v13.maintenance4 = VK_TRUE;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &chain.head,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = count_of(chain.extension_names),
                                  .ppEnabledExtensionNames = chain.extension_names.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    return device;
}

} // namespace d3dspv::test
