// The target says what the device has, and the module what it needs.
#include "api/shaders.h"

#include "support/files.h"
#include "support/spirv.h"

#include <set>

namespace d3dspv::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

using Features = std::vector<d3dspv_feature>;

bool is_robustness(d3dspv_feature feature) {
    return feature >= D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2 && feature <= D3DSPV_FEATURE_NULL_DESCRIPTOR;
}

TEST(Target, EachFeatureHasItsOwnName) {
    std::set<std::string> names;
    uint32_t count = 0;
    for (; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(count)); ++count)
        names.insert(name);
    EXPECT_GT(count, D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32);
    EXPECT_EQ(names.size(), count);
    EXPECT_STREQ(d3dspv_feature_name(D3DSPV_FEATURE_INT64), "shaderInt64");
    EXPECT_STREQ(d3dspv_feature_name(D3DSPV_FEATURE_NULL_DESCRIPTOR), "nullDescriptor");
}

TEST(Target, ModulesReportWhatTheyUse) {
    const std::pair<const char*, Features> cases[] = {
        {"double.asm", {D3DSPV_FEATURE_FLOAT64}},
        {"integer_64.dxil", {D3DSPV_FEATURE_INT64}},
        {"half.dxil", {D3DSPV_FEATURE_FLOAT16, D3DSPV_FEATURE_INT16}},
        {"waves.dxil",
         {D3DSPV_FEATURE_SUBGROUP_VOTE, D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, D3DSPV_FEATURE_SUBGROUP_BALLOT}},
        {"quads_line.dxil", {D3DSPV_FEATURE_SUBGROUP_QUAD, D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR}},
        {"vertex_ids.asm", {D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS, D3DSPV_FEATURE_DRAW_PARAMETERS}},
        {"texture_loads.dxil",
         {D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2, D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2, D3DSPV_FEATURE_NULL_DESCRIPTOR}},
    };
    for (const auto& [file, features] : cases)
        EXPECT_THAT(translate(behaviour_shader(file)).features(), IsSupersetOf(features)) << file;
}

TEST(Target, RayStagesNeedNoFeatureToStore) {
    const Module module = translate(read_source("tests/api/shaders/rays.dxil"), {.entry_point = "generate"});
    EXPECT_THAT(module.features(), Not(Contains(D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS)));
}

TEST(Target, PlainShadersNeedNoFeatureAtVulkan10) {
    for (const char* name : {"transform", "tint", "flow", "min_precision", "raw_buffers", "groupshared"}) {
        for (const Source& source : both_containers(name)) {
            const Module module =
                translate(source, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_0, .features = Features{}});
            EXPECT_THAT(module.features(), testing::Each(testing::Truly(is_robustness))) << name;
        }
    }
}

/// Without one feature, a shader is refused by that feature's name, or translated another way.
void check_without(const Source& source, Features features, d3dspv_feature missing) {
    std::erase(features, missing);
    const Translation translation = try_translate(source, {.features = features});
    if (is_robustness(missing)) {
        ASSERT_EQ(translation.result, D3DSPV_OK) << translation.messages;
        const auto rules = translation.module.unkept_rules();
        const Features used = translation.module.features();
        // The module checks bounds itself, unless Vulkan gives it no means to.
        const bool is_unkept = missing == D3DSPV_FEATURE_NULL_DESCRIPTOR
                                   ? std::ranges::count(rules, D3DSPV_RULE_NULL_DESCRIPTORS) != 0
                                   : missing == D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2 &&
                                         std::ranges::count(rules, D3DSPV_RULE_CONSTANT_BUFFER_BOUNDS) != 0;
        EXPECT_EQ(std::ranges::count(used, missing) != 0, is_unkept);
    } else if (translation.result == D3DSPV_OK) {
        EXPECT_THAT(translation.module.features(), Not(Contains(missing)));
    } else {
        EXPECT_EQ(translation.result, D3DSPV_ERROR_MISSING_FEATURE);
        EXPECT_THAT(translation.messages, HasSubstr(d3dspv_feature_name(missing)));
    }
}

TEST(Target, TheReportedFeaturesAreEnoughAndNoneIsUsedUnlisted) {
    for (const Source& source : all_behaviour_shaders()) {
        SCOPED_TRACE(source.name);
        const Translation unrestricted = try_translate(source);
        ASSERT_EQ(unrestricted.result, D3DSPV_OK) << unrestricted.messages;
        const Features features = unrestricted.module.features();
        EXPECT_TRUE(std::is_sorted(features.begin(), features.end()));
        EXPECT_EQ(translate(source, {.features = features}).text(), unrestricted.module.text());
        for (const d3dspv_feature feature : features)
            check_without(source, features, feature);
    }
}

TEST(Target, AMissingFeatureIsNamed) {
    for (const Source& source : both_containers("double"))
        EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_MISSING_FEATURE, {.features = Features{}}),
                    HasSubstr("shaderFloat64"));
}

TEST(Target, WaveOperationsNeedVulkan11) {
    EXPECT_THAT(refusal_of(behaviour_shader("waves.dxil"), D3DSPV_ERROR_MISSING_FEATURE,
                           {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_0}),
                HasSubstr("1.1"));
}

TEST(Target, EachVersionGetsAValidModuleOrAReason) {
    for (const Source& source : all_behaviour_shaders()) {
        for (const d3dspv_environment version :
             {D3DSPV_ENVIRONMENT_VULKAN_1_0, D3DSPV_ENVIRONMENT_VULKAN_1_1, D3DSPV_ENVIRONMENT_VULKAN_1_2}) {
            const Translation translation = try_translate(source, {.environment = version});
            const bool may_refuse = version == D3DSPV_ENVIRONMENT_VULKAN_1_0;
            EXPECT_TRUE(translation.result == D3DSPV_OK ||
                        (may_refuse && translation.result == D3DSPV_ERROR_MISSING_FEATURE))
                << translation.messages;
        }
    }
}

TEST(Target, DemotionIsUsedFromVulkan13OrWhenListed) {
    const d3dspv_feature demote = D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION;
    const Features listed{demote, D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS,
                          D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT};
    for (const Source& source : both_containers("discard")) {
        EXPECT_THAT(translate(source).features(), Contains(demote));
        EXPECT_THAT(translate(source, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_2}).features(),
                    Not(Contains(demote)));
        EXPECT_THAT(translate(source, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_2, .features = listed}).features(),
                    Contains(demote));
    }
}

TEST(Target, MaximalReconvergenceIsUsedOnlyWhenListed) {
    const Source source = behaviour_shader("waterfall_inside.dxil");
    const Module unlisted = translate(source);
    EXPECT_THAT(disassemble(unlisted.words()), Not(HasSubstr("MaximallyReconverges")));
    EXPECT_THAT(unlisted.unkept_rules(), Contains(D3DSPV_RULE_RECONVERGENCE));

    Features features = unlisted.features();
    features.push_back(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE);
    const Module listed = translate(source, {.features = features});
    EXPECT_THAT(listed.features(), Contains(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE));
    EXPECT_THAT(disassemble(listed.words()), HasSubstr("MaximallyReconverges"));
    EXPECT_THAT(listed.unkept_rules(), Not(Contains(D3DSPV_RULE_RECONVERGENCE)));
}

TEST(Target, WithNoListSpecialFloatsArePreservedFromVulkan12) {
    for (const d3dspv_environment version : {D3DSPV_ENVIRONMENT_VULKAN_1_1, D3DSPV_ENVIRONMENT_VULKAN_1_2}) {
        const Module module = translate(behaviour_shader("double.dxil"), {.environment = version});
        const bool preserves = version == D3DSPV_ENVIRONMENT_VULKAN_1_2;
        const std::string text = disassemble(module.words());
        for (const char* mode : {"SignedZeroInfNanPreserve 32", "SignedZeroInfNanPreserve 64"})
            EXPECT_EQ(text.find(mode) != std::string::npos, preserves) << mode;
        EXPECT_EQ(std::ranges::count(module.unkept_rules(), D3DSPV_RULE_SPECIAL_FLOATS), preserves ? 0 : 1);
    }
}

TEST(Target, EachRuleHasItsOwnNameAndIsInTheManual) {
    const std::string manual = read_file(source_path("doc/differences.md"));
    std::set<std::string> names;
    uint32_t count = 0;
    for (; const char* name = d3dspv_rule_name(static_cast<d3dspv_rule>(count)); ++count) {
        names.insert(name);
        EXPECT_THAT(manual, HasSubstr("| `" + std::string(name) + "` |"));
    }
    EXPECT_EQ(count, D3DSPV_RULE_CYCLE_COUNTER + 1);
    EXPECT_EQ(names.size(), count);
    EXPECT_STREQ(d3dspv_rule_name(D3DSPV_RULE_SPECIAL_FLOATS), "special_floats");
}

TEST(Target, FeaturesThatNoCapabilityImpliesAreReported) {
    const Source exchange = read_source("tests/api/shaders/float_exchange.asm");
    const Features needed = translate(exchange).features();
    EXPECT_THAT(needed, Contains(D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMICS));
    EXPECT_THAT(translate(read_source("tests/api/shaders/narrow_input.asm")).features(),
                Contains(D3DSPV_FEATURE_MAINTENANCE_4));

    Features with_model = needed;
    with_model.push_back(D3DSPV_FEATURE_MEMORY_MODEL);
    EXPECT_THAT(refusal_of(exchange, D3DSPV_ERROR_MISSING_FEATURE, {.features = with_model}),
                HasSubstr("vulkanMemoryModelDeviceScope"));
}

TEST(Target, WaveOperationsNeedTheirStageIfTheListNamesStages) {
    const Source source = read_source("tests/semantics/waterfall_helpers.dxil");
    Features features = translate(source).features();
    EXPECT_THAT(features, Contains(D3DSPV_FEATURE_SUBGROUP_STAGE_FRAGMENT));
    std::erase(features, D3DSPV_FEATURE_SUBGROUP_STAGE_FRAGMENT);
    EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_MISSING_FEATURE, {.features = features}),
                HasSubstr("subgroupStageFragment"));
    std::erase(features, D3DSPV_FEATURE_SUBGROUP_STAGE_COMPUTE);
    EXPECT_EQ(try_translate(source, {.features = features}).result, D3DSPV_OK);
}

} // namespace
} // namespace d3dspv::test
