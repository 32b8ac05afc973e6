// d3dspv_vulkan.h, with structures that are filled in by hand.
#include "d3dspv_vulkan.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

extern "C" void set_target_in_c(d3dspv_compile_info* info, const d3dspv_vulkan_device* device,
                                d3dspv_feature* features);

namespace d3dspv::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class VulkanTarget : public testing::Test {
protected:
    std::vector<std::string> names_at(uint32_t version, const std::vector<const char*>& extensions = {}) {
        const d3dspv_vulkan_device device{version, &features, &properties, extensions.data(),
                                          static_cast<uint32_t>(extensions.size())};
        set_target_in_c(&info, &device, room);
        std::vector<std::string> names;
        for (uint32_t i = 0; i < info.feature_count; ++i)
            names.emplace_back(d3dspv_feature_name(info.features[i]));
        return names;
    }

public:
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    d3dspv_compile_info info{D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    d3dspv_feature room[D3DSPV_VULKAN_MAX_FEATURES];
};

TEST_F(VulkanTarget, EveryFeatureHasASource) {
    uint32_t count = 0;
    const d3dspv_vulkan_source* first = d3dspv_vulkan_get_sources(&count);
    std::set<uint32_t> known;
    for (const d3dspv_vulkan_source& source : std::span(first, count))
        known.insert(source.feature);
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        EXPECT_THAT(known, Contains(i)) << name;
    EXPECT_LT(*known.rbegin(), D3DSPV_VULKAN_MAX_FEATURES);
}

TEST_F(VulkanTarget, ABareDeviceHasAnEmptyListAndNotTheDefaults) {
    const d3dspv_vulkan_device device{VK_API_VERSION_1_0};
    set_target_in_c(&info, &device, room);
    EXPECT_EQ(info.environment, D3DSPV_ENVIRONMENT_VULKAN_1_0);
    EXPECT_NE(info.features, nullptr);
    EXPECT_EQ(info.feature_count, 0U);
}

TEST_F(VulkanTarget, ALaterVersionGetsTheLatestEnvironment) {
    names_at(VK_MAKE_API_VERSION(0, 1, 2, 198));
    EXPECT_EQ(info.environment, D3DSPV_ENVIRONMENT_VULKAN_1_2);
    names_at(VK_MAKE_API_VERSION(0, 1, 5, 0));
    EXPECT_EQ(info.environment, D3DSPV_ENVIRONMENT_VULKAN_1_4);
}

TEST_F(VulkanTarget, AFeatureThatIsToldTwiceIsListedOnce) {
    VkPhysicalDeviceShaderFloat16Int8Features own{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
                                                  nullptr, VK_TRUE};
    VkPhysicalDeviceVulkan12Features core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &own};
    core.shaderFloat16 = core.shaderOutputLayer = features.features.shaderInt64 = VK_TRUE;
    features.pNext = &core;
    EXPECT_THAT(names_at(VK_API_VERSION_1_2),
                UnorderedElementsAre("shaderFloat16", "shaderOutputLayer", "shaderInt64"));
}

TEST_F(VulkanTarget, AStructureNeedsItsExtensionUntilItIsCore) {
    VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, nullptr, VK_TRUE};
    features.pNext = &demote;
    const char* extension = "VK_EXT_shader_demote_to_helper_invocation";
    EXPECT_THAT(names_at(VK_API_VERSION_1_2), IsEmpty());
    EXPECT_THAT(names_at(VK_API_VERSION_1_2, {extension}), ElementsAre("shaderDemoteToHelperInvocation"));
    EXPECT_THAT(names_at(VK_API_VERSION_1_3), Contains("shaderDemoteToHelperInvocation"));
    demote.shaderDemoteToHelperInvocation = VK_FALSE;
    EXPECT_THAT(names_at(VK_API_VERSION_1_2, {extension}), IsEmpty());
}

TEST_F(VulkanTarget, StorageImagesNeedNoFormatWhereEachFormatSpeaksForItself) {
    const auto both = ElementsAre("shaderStorageImageReadWithoutFormat", "shaderStorageImageWriteWithoutFormat");
    EXPECT_THAT(names_at(VK_API_VERSION_1_2), IsEmpty());
    EXPECT_THAT(names_at(VK_API_VERSION_1_2, {"VK_KHR_format_feature_flags2"}), both);
    EXPECT_THAT(names_at(VK_API_VERSION_1_3), both);
}

TEST_F(VulkanTarget, PropertiesGiveTheStagesThatHaveSubgroupOperations) {
    VkPhysicalDeviceSubgroupProperties subgroups{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    properties.pNext = &subgroups;
    subgroups.supportedStages = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    subgroups.quadOperationsInAllStages = VK_TRUE;
    EXPECT_THAT(names_at(VK_API_VERSION_1_1), UnorderedElementsAre("subgroupStageCompute", "subgroupStageFragment",
                                                                   "subgroupQuadOperationsInAllStages"));
}

TEST_F(VulkanTarget, SomeExtensionsAreEnoughAlone) {
    EXPECT_THAT(
        names_at(VK_API_VERSION_1_0, {"VK_KHR_swapchain", "VK_EXT_shader_viewport_index_layer", "VK_EXT_robustness2"}),
        UnorderedElementsAre("shaderOutputLayer", "shaderOutputViewportIndex"));
}

TEST_F(VulkanTarget, StructuresNewerThanTheHeadersAreRead) {
    struct {
        uint32_t type = 1000579000;
        void* next = nullptr;
        VkBool32 float16 = VK_FALSE, float32 = VK_FALSE, float64 = VK_TRUE;
    } fma;
    features.pNext = &fma;
    EXPECT_THAT(names_at(VK_API_VERSION_1_2, {"VK_KHR_shader_fma"}), ElementsAre("shaderFmaFloat64"));
}

TEST_F(VulkanTarget, PropertiesGiveSubgroupsAndFloatControls) {
    VkPhysicalDeviceFloatControlsProperties floats{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroups{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &floats};
    properties.pNext = &subgroups;
    subgroups.supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_QUAD_BIT;
    floats.shaderDenormPreserveFloat64 = VK_TRUE;
    floats.denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    EXPECT_THAT(names_at(VK_API_VERSION_1_2),
                UnorderedElementsAre("subgroupBasic", "subgroupQuad", "shaderDenormPreserveFloat64"));
    floats.denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY;
    EXPECT_THAT(names_at(VK_API_VERSION_1_2), Contains("denormBehaviorIndependence"));
}

} // namespace
} // namespace d3dspv::test
