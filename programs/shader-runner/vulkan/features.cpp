#include "shader-runner/vulkan/features.h"

#include "d3dspv_vulkan.h"
#include "shader-runner/vulkan/calls.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace d3dspv::runner {
namespace {

using FeatureSource = d3dspv_vulkan_source;

/// A chain of structures that are known only by their types and the offsets of their members.
class Chain {
public:
    explicit Chain(VkStructureType head) : head_(&structures_[head]) { head_->type = head; }

    /// Returns a member of a structure, and adds the structure to the chain if it is new.
    uint32_t& member(uint32_t type, uint32_t offset) {
        Structure& structure = structures_[type];
        if (structure.type != type) {
            structure = {type, head_->next};
            head_->next = &structure;
        }
        return structure.words[(offset - offsetof(Structure, words)) / sizeof(uint32_t)];
    }

    template <typename Head>
    Head* head() {
        return static_cast<Head*>(static_cast<void*>(head_));
    }

private:
    struct Structure {
        uint32_t type;
        void* next;
        /// This is larger than any of Vulkan's structures.
        uint32_t words[512];
    };

    std::map<uint32_t, Structure> structures_;
    Structure* head_;
};

const FeatureSource& source_of(d3dspv_feature feature) {
    uint32_t count = 0;
    const FeatureSource* first = d3dspv_vulkan_get_sources(&count);
    const FeatureSource* found = std::ranges::find(first, first + count, feature, &FeatureSource::feature);
    if (found == first + count)
        throw Failure(std::string("d3dspv_vulkan.h does not know ") + d3dspv_feature_name(feature));
    return *found;
}

/// A feature that the runner itself uses, where the device has it.
struct OwnFeature {
    uint32_t structure_type;
    uint32_t offset;
    const char* extension;
};

#define ORIGINAL(member)                                                                                               \
    { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, offsetof(VkPhysicalDeviceFeatures2, features.member) }
#define CORE(minor, member)                                                                                            \
    {                                                                                                                  \
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_##minor##_FEATURES,                                                 \
            offsetof(VkPhysicalDeviceVulkan1##minor##Features, member)                                                 \
    }

constexpr OwnFeature own_features[] = {
    ORIGINAL(robustBufferAccess),
    ORIGINAL(independentBlend),
    ORIGINAL(dualSrcBlend),
    ORIGINAL(largePoints),
    ORIGINAL(sparseBinding),
    ORIGINAL(sparseResidencyBuffer),
    ORIGINAL(sparseResidencyImage2D),
    CORE(2, descriptorBindingPartiallyBound),
    CORE(2, samplerFilterMinmax),
    CORE(2, samplerMirrorClampToEdge),
    CORE(3, dynamicRendering),
    CORE(3, subgroupSizeControl),
    // A test's own feature list may leave this out although its stages are not linked.
    CORE(3, maintenance4),
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT,
     offsetof(VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT, mutableDescriptorType),
     VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME},
};

/// These are not allowed without multiview itself.
constexpr OwnFeature multiview_features[] = {CORE(1, multiviewGeometryShader), CORE(1, multiviewTessellationShader)};

constexpr OwnFeature acceleration_structures = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
    offsetof(VkPhysicalDeviceAccelerationStructureFeaturesKHR, accelerationStructure),
    VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME};

bool has(VkPhysicalDevice physical_device, const OwnFeature& feature) {
    if (feature.extension && !has_extension(physical_device, feature.extension))
        return false;
    Chain chain(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const uint32_t& is_present = chain.member(feature.structure_type, feature.offset);
    vkGetPhysicalDeviceFeatures2(physical_device, chain.head<VkPhysicalDeviceFeatures2>());
    return is_present;
}

} // namespace

bool uses_rays(const Features& features) {
    return features.contains(D3DSPV_FEATURE_RAY_QUERY) || features.contains(D3DSPV_FEATURE_RAY_TRACING_PIPELINE);
}

bool has_extension(VkPhysicalDevice physical_device, const char* name) {
    return std::ranges::any_of(
        enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical_device, nullptr),
        [name](const VkExtensionProperties& extension) { return std::string_view(name) == extension.extensionName; });
}

Features supported_features(VkPhysicalDevice physical_device) {
    Chain features(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    Chain properties(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    std::vector<const char*> extensions;
    for (uint32_t i = 0; d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i) {
        const FeatureSource& source = source_of(static_cast<d3dspv_feature>(i));
        if (source.extension && !has_extension(physical_device, source.extension))
            continue;
        if (source.extension)
            extensions.push_back(source.extension);
        if (source.structure_type)
            (source.is_property ? properties : features).member(source.structure_type, source.offset);
    }
    vkGetPhysicalDeviceFeatures2(physical_device, features.head<VkPhysicalDeviceFeatures2>());
    vkGetPhysicalDeviceProperties2(physical_device, properties.head<VkPhysicalDeviceProperties2>());

    const d3dspv_vulkan_device device{VK_API_VERSION_1_3, features.head<VkPhysicalDeviceFeatures2>(),
                                      properties.head<VkPhysicalDeviceProperties2>(), extensions.data(),
                                      count_of(extensions)};
    d3dspv_compile_info info{};
    d3dspv_feature found[D3DSPV_VULKAN_MAX_FEATURES];
    d3dspv_vulkan_set_target(&info, &device, found);
    return {found, found + info.feature_count};
}

VkDevice create_device(VkPhysicalDevice physical_device, uint32_t queue_family, const Features& features) {
    Chain chain(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    std::vector<const char*> extensions;
    const auto add_extension = [&](const char* name) {
        if (name && std::ranges::find(extensions, std::string_view(name)) == extensions.end())
            extensions.push_back(name);
    };
    for (const d3dspv_feature feature : features) {
        const FeatureSource& source = source_of(feature);
        add_extension(source.extension);
        // A device may offer a feature without its bit, as Vulkan 1.3 does for storage images without a format.
        if (source.structure_type && !source.is_property &&
            has(physical_device, {source.structure_type, source.offset}))
            chain.member(source.structure_type, source.offset) = VK_TRUE;
    }
    std::vector<OwnFeature> wanted(std::begin(own_features), std::end(own_features));
    if (features.contains(D3DSPV_FEATURE_MULTIVIEW))
        wanted.insert(wanted.end(), std::begin(multiview_features), std::end(multiview_features));
    if (uses_rays(features)) {
        wanted.push_back(acceleration_structures);
        add_extension(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    }
    for (const OwnFeature& feature : wanted) {
        if (!has(physical_device, feature))
            continue;
        add_extension(feature.extension);
        chain.member(feature.structure_type, feature.offset) = VK_TRUE;
    }

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = chain.head<VkPhysicalDeviceFeatures2>(),
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    return device;
}

} // namespace d3dspv::runner
