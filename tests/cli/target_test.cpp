// The options that describe the device and the pipeline.
#include "cli/compiler.h"

#include <nlohmann/json.hpp>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

/// This has the shape of what `vulkaninfo --json` writes.
constexpr const char* device_profile = R"({"capabilities": {"device": {
    "extensions": {"VK_EXT_shader_stencil_export": 1, "VK_NV_mesh_shader": 1},
    "features": {
        "VkPhysicalDeviceFeatures": {"shaderFloat64": true, "shaderInt16": false},
        "VkPhysicalDeviceMeshShaderFeaturesNV": {"meshShader": true}},
    "properties": {
        "VkPhysicalDeviceProperties": {"apiVersion": 4202496},
        "VkPhysicalDeviceFloatControlsProperties": {
            "denormBehaviorIndependence": "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE",
            "roundingModeIndependence": "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL",
            "shaderDenormPreserveFloat32": true},
        "VkPhysicalDeviceSubgroupProperties": {
            "supportedStages": ["VK_SHADER_STAGE_COMPUTE_BIT"],
            "supportedOperations": ["VK_SUBGROUP_FEATURE_VOTE_BIT"]}}}}})";

TEST_F(Compiler, TakesTheDeviceFromVulkaninfo) {
    write("gpu.json", device_profile);
    const char* listed = "shaderFloat64,VK_EXT_shader_stencil_export,subgroupVote,shaderDenormPreserveFloat32,"
                         "subgroupStageCompute";
    // Equal cache keys mean equal options.
    EXPECT_EQ(output_of({"tint.dxil", "-b", "cache-key", "--vulkaninfo", "gpu.json"}),
              output_of({"tint.dxil", "-b", "cache-key", "--features", listed, "--target-env", "vulkan1.2"}));
    EXPECT_EQ(output_of({"tint.dxil", "-b", "cache-key", "--vulkaninfo", "gpu.json", "--target-env", "vulkan1.1"}),
              output_of({"tint.dxil", "-b", "cache-key", "--features", listed, "--target-env", "vulkan1.1"}));
    write("other.json", R"({"version": 1})");
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--vulkaninfo", "other.json"}),
                testing::StartsWith("other.json: this is not the file that vulkaninfo --json writes"));
    write("text.json", "VULKANINFO");
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--vulkaninfo", "text.json"}), HasSubstr("not JSON"));
}

TEST_F(Compiler, AllStandsForEveryFeature) {
    std::string every = "none";
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        every += std::string(",") + name;
    EXPECT_EQ(output_of({"tint.dxil", "-b", "cache-key", "--features", "all"}),
              output_of({"tint.dxil", "-b", "cache-key", "--features", every}));
}

TEST_F(Compiler, Vulkan14NeedsFewerExtensions) {
    const auto extensions = [&](const char* environment) {
        const std::string text =
            output_of({"tint.dxil", "-b", "reflection", "--features", "all", "--target-env", environment});
        return nlohmann::json::parse(text).at("extensions").dump();
    };
    EXPECT_THAT(extensions("vulkan1.3"), HasSubstr("VK_KHR_shader_float_controls2"));
    EXPECT_THAT(extensions("vulkan1.4"), testing::Not(HasSubstr("VK_KHR_shader_float_controls2")));
}

TEST_F(Compiler, TakesStateByTheNamesOfItsValues) {
    const std::pair<const char*, const char*> cases[] = {
        {"alpha-test-function=greater", "alpha-test-function=5"},
        {"alpha-test-function=spec:3:always", "alpha-test-function=spec:3:8"},
        {"fog-mode=linear", "fog-mode=3"},
        {"fog-source=w", "fog-source=3"},
        {"flat-shading=true", "flat-shading=1"},
        {"target-swizzle-2=bgra", "target-swizzle-2=0xc6"},
    };
    for (const auto& [named, numbered] : cases)
        EXPECT_EQ(output_of({"tint.dxil", "-b", "cache-key", "--state", named}),
                  output_of({"tint.dxil", "-b", "cache-key", "--state", numbered}));
}

TEST_F(Compiler, TakesAPlainShadersOwnEntryPoint) {
    write("shade.dxil", read_source("doc/examples/shade.dxil").bytes);
    EXPECT_TRUE(output_of({"shade.dxil", "--entry", "shade"}) == translated("shade.dxil"));
    EXPECT_THAT(failure_of(1, {"shade.dxil", "--entry", "main"}), HasSubstr("has only shade"));
    write("old.asm", "ps_2_0\nmov oC0, c0");
    EXPECT_TRUE(output_of({"-x", "d3d-asm", "old.asm", "--entry", "Sky"}) == output_of({"-x", "d3d-asm", "old.asm"}));
}

} // namespace
} // namespace d3dspv::test
