// What each of the quirks for single games does to a module. The one for constant buffers is in binding_test.cpp.
#include "listing.h"
#include "run.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::Not;

std::string listing_with(const char* shader, dxil_spv_shader_quirk quirk) {
    return Conversion(dxil(shader)).with(quirk).listing();
}

/// Expects text that the module has only with the quirk.
void expect_added(const char* shader, dxil_spv_shader_quirk quirk, const char* text) {
    EXPECT_THAT(Conversion(dxil(shader)).listing(), Not(HasSubstr(text)));
    EXPECT_THAT(listing_with(shader, quirk), HasSubstr(text));
}

/// Returns, for each barrier, whether it orders accesses to buffers.
std::vector<bool> barriers_of(const char* shader, dxil_spv_shader_quirk quirk) {
    constexpr int uniform_memory = 0x40;
    std::vector<bool> barriers;
    for (const std::string& operands : operands_of(listing_with(shader, quirk), "OpControlBarrier"))
        barriers.push_back(std::stoi(operands.substr(operands.rfind('_') + 1)) & uniform_memory);
    return barriers;
}

TEST(Quirk, WidensBarriers) {
    const auto always = DXIL_SPV_SHADER_QUIRK_PROMOTE_GROUP_TO_DEVICE_MEMORY_BARRIER;
    const auto if_mixed = DXIL_SPV_SHADER_QUIRK_FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE;
    EXPECT_THAT(barriers_of("options.group_barrier", always), ElementsAre(true));
    EXPECT_THAT(barriers_of("options.group_barrier", if_mixed), ElementsAre(false));
    EXPECT_THAT(barriers_of("options.mixed_barriers", DXIL_SPV_SHADER_QUIRK_NONE), ElementsAre(false, true));
    EXPECT_THAT(barriers_of("options.mixed_barriers", if_mixed), ElementsAre(true, true));
}

TEST(Quirk, AddsABarrierForTheWaveAfterAWriteToSharedMemory) {
    expect_added("options.group_barrier", DXIL_SPV_SHADER_QUIRK_GROUP_SHARED_AUTO_BARRIER, "OpControlBarrier %uint_3");
}

TEST(Quirk, AvoidsTheSmallLevelsOfACube) {
    expect_added("bindings.sampled", DXIL_SPV_SHADER_QUIRK_ASSUME_BROKEN_SUB_8x8_CUBE_MIPS, "OpImageQuerySizeLod");
}

TEST(Quirk, MarksIndicesAsNonUniform) {
    expect_added("options.loaded_index", DXIL_SPV_SHADER_QUIRK_AGGRESSIVE_NONUNIFORM, " NonUniform\n");
    expect_added("options.loaded_index", DXIL_SPV_SHADER_QUIRK_FORCE_NONUNIFORM, " NonUniform\n");
}

TEST(Quirk, KeepsTheReciprocalRootOfZeroFinite) {
    const Runner runner;
    Conversion conversion(dxil("options.roots"));
    constexpr uint32_t one = 0x3f800000;
    EXPECT_THAT(runner.run(conversion, {.results = {0, one}}), ElementsAre(0x7f800000, one));
    conversion.with(DXIL_SPV_SHADER_QUIRK_FIXUP_RSQRT_INF_NAN);
    EXPECT_THAT(runner.run(conversion, {.results = {0, one}}), ElementsAre(0x7f7fffff, one));
}

TEST(Quirk, DropsTheShadingRate) {
    EXPECT_THAT(listing_with("options.rate", DXIL_SPV_SHADER_QUIRK_NONE), HasSubstr("PrimitiveShadingRate"));
    EXPECT_THAT(listing_with("options.rate", DXIL_SPV_SHADER_QUIRK_IGNORE_PRIMITIVE_SHADING_RATE),
                Not(HasSubstr("ShadingRate")));
}

TEST(Quirk, AsksWhichLanesOfAQuadAreActive) {
    expect_added("options.quad", DXIL_SPV_SHADER_QUIRK_ROBUST_COMPUTE_QUAD_BROADCAST, "OpGroupNonUniformBallot");
}

TEST(Quirk, ClampsTheWaveSizeOnlyInAGroupOf32) {
    const auto quirk = DXIL_SPV_SHADER_QUIRK_CLAMP_WAVE_SIZE_TO_THREAD_GROUP_32;
    EXPECT_THAT(operands_of(listing_with("options.lanes", quirk), "UMin"), ElementsAre(HasSubstr("%uint_32")));
    EXPECT_EQ(listing_with("options.size_range", quirk), Conversion(dxil("options.size_range")).listing());
}

TEST(Quirk, ThatAsksForWhatIsAlwaysDoneChangesNothing) {
    for (const auto quirk :
         {DXIL_SPV_SHADER_QUIRK_ROBUST_PHYSICAL_CBV_FORWARDING, DXIL_SPV_SHADER_QUIRK_MESH_OUTPUTS_ROBUSTNESS,
          DXIL_SPV_SHADER_QUIRK_FIXUP_LOOP_HEADER_UNDEF_PHIS, DXIL_SPV_SHADER_QUIRK_PRECISE_FMA,
          DXIL_SPV_SHADER_QUIRK_NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP})
        EXPECT_EQ(listing_with("varyings.mesh", quirk), Conversion(dxil("varyings.mesh")).listing());
}

TEST(Quirk, ThatIsUnknownIsRefused) {
    const Log log;
    const dxil_spv_option_shader_quirk option{{DXIL_SPV_OPTION_SHADER_QUIRK}, static_cast<dxil_spv_shader_quirk>(17)};
    EXPECT_EQ(dxil_spv_converter_add_option(Conversion(dxil("options.roots")).get(), &option.base),
              DXIL_SPV_ERROR_UNSUPPORTED_FEATURE);
    EXPECT_THAT(log.errors, HasSubstr("the shader quirk 17 is not supported"));
}

} // namespace
} // namespace d3dspv::test
