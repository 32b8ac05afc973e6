// The options other than quirks and bindings, and what a caller learns from a converter and its module.
#include "listing.h"
#include "run.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::AllOf, testing::Contains, testing::Each, testing::ElementsAre, testing::HasSubstr, testing::Not;

std::vector<std::string> capabilities_of(const std::string& shader) {
    return operands_of(Conversion(dxil(shader)).listing(), "OpCapability");
}

TEST(Option, IsAddedIfAndOnlyIfItIsSupported) {
    const Blob blob = parse(dxil("options.roots"));
    std::vector<unsigned> refused;
    for (unsigned type = 0; type <= DXIL_SPV_OPTION_FLOAT_CONTROLS_2 + 2; ++type) {
        // Most options start with a switch, which this turns on. A pointer would come after it, and is null.
        alignas(8) std::array<uint32_t, 16> words = {type, 1};
        const auto* option = reinterpret_cast<const dxil_spv_option_base*>(words.data());
        const Log log;
        const bool is_added = dxil_spv_converter_add_option(Conversion(blob).get(), option) == DXIL_SPV_SUCCESS;
        EXPECT_EQ(dxil_spv_converter_supports_option(static_cast<dxil_spv_option>(type)), is_added) << type;
        EXPECT_EQ(log.errors.empty(), is_added) << type;
        if (!is_added)
            refused.push_back(type);
    }
    EXPECT_THAT(refused,
                ElementsAre(0, DXIL_SPV_OPTION_DESCRIPTOR_QA, DXIL_SPV_OPTION_INSTRUCTION_INSTRUMENTATION, 54, 55));
}

TEST(Option, ForDebuggersNamesTheModuleOrItsVariables) {
    Conversion conversion(dxil("options.roots"));
    EXPECT_THAT(conversion.listing(), Not(HasSubstr("OpString")));
    conversion.with<dxil_spv_option_shader_source_file>(DXIL_SPV_OPTION_SHADER_SOURCE_FILE, "0123.dxil");
    EXPECT_THAT(conversion.listing(), AllOf(HasSubstr("OpString \"0123.dxil\""), Not(HasSubstr("OpName"))));
    conversion.with<dxil_spv_option_extended_non_semantic>(DXIL_SPV_OPTION_EXTENDED_NON_SEMANTIC, DXIL_SPV_TRUE);
    EXPECT_THAT(conversion.listing(), AllOf(HasSubstr("OpString \"0123.dxil\""), HasSubstr("OpName %roots")));
}

TEST(Option, ThatIsNotSupportedMayStillBeTurnedOff) {
    Conversion conversion(dxil("options.roots"));
    const std::string code = conversion.code();
    EXPECT_EQ(conversion.with<dxil_spv_option_descriptor_qa>(DXIL_SPV_OPTION_DESCRIPTOR_QA, DXIL_SPV_FALSE).code(),
              code);
}

TEST(Option, SetsTheStateOfAPixelShader) {
    Conversion conversion(dxil("options.two_targets"));
    EXPECT_THAT(conversion.listing(), Not(HasSubstr("OpDemoteToHelperInvocation")));
    conversion.with<dxil_spv_option_shader_demote_to_helper>(DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER, DXIL_SPV_TRUE)
        .with<dxil_spv_option_dual_source_blending>(DXIL_SPV_OPTION_DUAL_SOURCE_BLENDING, DXIL_SPV_TRUE)
        .with<dxil_spv_option_rasterizer_sample_count>(DXIL_SPV_OPTION_RASTERIZER_SAMPLE_COUNT, 17U, DXIL_SPV_TRUE);
    const std::string listing = conversion.listing();
    EXPECT_THAT(listing, HasSubstr("OpDemoteToHelperInvocation"));
    EXPECT_THAT(variables_of(listing, "Output"), Contains("Index 1, Location 0"));
    EXPECT_THAT(operands_of(listing, "SpecId"), ElementsAre("17"));
}

TEST(Option, NamesTheDriver) {
    Conversion conversion(dxil("../behaviour/shaders/conversions"));
    EXPECT_THAT(conversion.listing(), HasSubstr("OpFSub")) << "this restores denormal halves";
    conversion.with<dxil_spv_option_driver_version>(DXIL_SPV_OPTION_DRIVER_VERSION,
                                                    unsigned{VK_DRIVER_ID_NVIDIA_PROPRIETARY}, 0U);
    EXPECT_THAT(conversion.listing(), Not(HasSubstr("OpFSub")));
}

TEST(Option, LimitsTessellationFactors) {
    Conversion hull(dxil("varyings.hull"));
    EXPECT_THAT(hull.listing(), Not(HasSubstr("_13 ")));
    EXPECT_THAT(hull.with<dxil_spv_option_max_tess_factor>(DXIL_SPV_OPTION_MAX_TESS_FACTOR, 13U).listing(),
                HasSubstr("_13 "));
}

TEST(Option, ForPreciseArithmeticIsNotUndoneByASecond) {
    Conversion conversion(dxil("options.roots"));
    EXPECT_THAT(conversion.listing(), Not(HasSubstr("NoContraction")));
    conversion.with<dxil_spv_option_precise_control>(DXIL_SPV_OPTION_PRECISE_CONTROL, DXIL_SPV_TRUE)
        .with<dxil_spv_option_precise_control>(DXIL_SPV_OPTION_PRECISE_CONTROL, DXIL_SPV_FALSE);
    EXPECT_THAT(conversion.listing(), HasSubstr("NoContraction"));
}

Conversion& with_views(Conversion& conversion, bool is_last_stage, unsigned viewport_id = UINT32_MAX) {
    return conversion.with<dxil_spv_option_view_instancing>(DXIL_SPV_OPTION_VIEW_INSTANCING, DXIL_SPV_TRUE,
                                                            dxil_spv_bool{is_last_stage}, 20U, viewport_id);
}

TEST(ViewInstancing, MapsViewsThroughSpecialisationConstants) {
    Conversion conversion(dxil("options.view"));
    EXPECT_THAT(operands_of(conversion.listing(), "OpCapability"), Not(Contains("MultiView")));

    const std::string earlier = with_views(conversion, false, 21).listing();
    EXPECT_THAT(earlier, HasSubstr("BuiltIn ViewIndex"));
    EXPECT_THAT(operands_of(earlier, "SpecId"), ElementsAre("20"));

    const std::string last = with_views(conversion, true, 21).listing();
    EXPECT_THAT(operands_of(last, "SpecId"), testing::UnorderedElementsAre("20", "21"));
    EXPECT_THAT(last, HasSubstr("BuiltIn ViewportIndex"));
    EXPECT_THAT(operands_of(last, "OpCapability"), Contains("ShaderViewportIndexLayerEXT"));
}

TEST(ViewInstancing, SuitsMultiviewUnlessTheLastStageWritesTheLayer) {
    const auto is_compatible = [](const char* shader, bool is_last_stage) {
        Conversion conversion(dxil(shader));
        with_views(conversion, is_last_stage).code();
        dxil_spv_bool answer = 2;
        EXPECT_EQ(dxil_spv_converter_is_multiview_compatible(conversion.get(), &answer), DXIL_SPV_SUCCESS);
        return answer;
    };
    EXPECT_EQ(is_compatible("options.view", true), DXIL_SPV_TRUE);
    EXPECT_EQ(is_compatible("options.layer", false), DXIL_SPV_TRUE);
    EXPECT_EQ(is_compatible("options.layer", true), DXIL_SPV_FALSE);
}

/// Returns the least, the most, the preferred and the required size, and then the hint for the most.
std::array<unsigned, 5> wave_sizes_of(Conversion&& conversion) {
    conversion.code();
    std::array<unsigned, 5> sizes{};
    auto& [least, most, preferred, required, hint] = sizes;
    EXPECT_EQ(dxil_spv_converter_get_compute_wave_size_range(conversion.get(), &least, &most, &preferred), 0);
    EXPECT_EQ(dxil_spv_converter_get_compute_required_wave_size(conversion.get(), &required), 0);
    EXPECT_EQ(dxil_spv_converter_get_compute_heuristic_max_wave_size(conversion.get(), &hint), 0);
    return sizes;
}

TEST(WaveSize, IsReportedAsTheShaderAsksOrAssumes) {
    EXPECT_THAT(wave_sizes_of(Conversion(dxil("options.lanes"))), ElementsAre(0, 0, 0, 0, 0));
    EXPECT_THAT(wave_sizes_of(Conversion(dxil("options.one_size"))), ElementsAre(16, 0, 0, 16, 0));
    EXPECT_THAT(wave_sizes_of(Conversion(dxil("options.size_range"))), ElementsAre(8, 64, 32, 32, 0));
    EXPECT_THAT(wave_sizes_of(Conversion(dxil("options.narrow_ballot"))), ElementsAre(0, 0, 0, 0, 32));
}

TEST(WaveSize, CanBeForced) {
    const Runner runner;
    Conversion conversion(dxil("options.lanes"));
    conversion.with<dxil_spv_option_force_subgroup_size>(DXIL_SPV_OPTION_FORCE_SUBGROUP_SIZE, 128U, DXIL_SPV_TRUE);
    EXPECT_THAT(runner.run(conversion, {}), ElementsAre(128, 0));
    std::array<unsigned, 3> group{};
    EXPECT_EQ(dxil_spv_converter_get_compute_workgroup_dimensions(conversion.get(), &group[0], &group[1], &group[2]),
              0);
    EXPECT_THAT(group, ElementsAre(8, 2, 2));
    EXPECT_THAT(wave_sizes_of(std::move(conversion)), ElementsAre(128, 0, 0, 128, 0));
}

// vkd3d-proton reads a module's capabilities, and refuses the pipeline if the device lacks one of these.

TEST(Capabilities, OfALayerFromAVertexShaderAreTheExtensions) {
    EXPECT_THAT(capabilities_of("options.layer"), Contains("ShaderViewportIndexLayerEXT"));
    EXPECT_THAT(capabilities_of("options.layer"), Not(Contains("ShaderLayer")));
}

TEST(Capabilities, OfEvaluatingAtASampleLeaveOutSampleRateShading) {
    EXPECT_THAT(capabilities_of("options.at_sample"), Contains("InterpolationFunction"));
    EXPECT_THAT(capabilities_of("options.at_sample"), Not(Contains("SampleRateShading")));
}

TEST(Capabilities, HaveOtherWidthsOnlyIfTheShaderAsksForThem) {
    const auto uses_16_bits = [](Conversion&& conversion) {
        conversion.code();
        return dxil_spv_converter_uses_shader_feature(conversion.get(),
                                                      DXIL_SPV_SHADER_FEATURE_NATIVE_16BIT_OPERATIONS);
    };
    EXPECT_THAT(
        capabilities_of("options.least_precision"),
        AllOf(Contains("PhysicalStorageBufferAddresses"), Each(Not(HasSubstr("16"))), Each(Not(HasSubstr("64")))));
    EXPECT_FALSE(uses_16_bits(Conversion(dxil("options.least_precision"))));
    EXPECT_THAT(capabilities_of("options.halves"), Contains("Float16"));
    EXPECT_TRUE(uses_16_bits(Conversion(dxil("options.halves"))));
}

} // namespace
} // namespace d3dspv::test
