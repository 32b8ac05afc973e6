// The options for the intrinsics of NVAPI and AGS.
#include "caller.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

std::string vendor_dxil(const std::string& name) {
    return read_file(source_path("tests/vendor/" + name + ".dxil"));
}

Conversion& with_nvapi(Conversion& conversion, dxil_spv_bool is_enabled = DXIL_SPV_TRUE) {
    return conversion.with<dxil_spv_option_nvapi>(DXIL_SPV_OPTION_NVAPI, is_enabled, 5U, 3U);
}

TEST(Vendor, NvapiNeedsItsOptionAndNoRemapperHearsOfTheSpecialUavs) {
    Conversion conversion(vendor_dxil("atomics.integer_textures"));
    conversion.uav = [remap = conversion.uav](const dxil_spv_uav_d3d_binding& question,
                                              dxil_spv_uav_vulkan_binding& answer) {
        return question.d3d_binding.register_space == 0 && remap(question, answer);
    };
    EXPECT_THAT(conversion.refusal(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE), HasSubstr("NVAPI"));
    EXPECT_THAT(with_nvapi(conversion).listing(),
                AllOf(HasSubstr("OpAtomicIAdd %ulong"), HasSubstr("OpAtomicUMax %ulong")));
    EXPECT_THAT(with_nvapi(conversion, DXIL_SPV_FALSE).refusal(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE), HasSubstr("NVAPI"));
}

TEST(Vendor, HitObjectsUseTheExtensionThatVkd3dProtonEnables) {
    Conversion conversion(vendor_dxil("rays"));
    dxil_spv_converter_set_entry_point(conversion.get(), "traced");
    EXPECT_THAT(with_nvapi(conversion).listing(), AllOf(HasSubstr("SPV_NV_shader_invocation_reorder"),
                                                        Not(HasSubstr("SPV_EXT_shader_invocation_reorder"))));
}

TEST(Vendor, MatricesUseWhatTheFloat8OptionGrants) {
    Conversion conversion(vendor_dxil("products.chained"));
    const auto listing = [&](dxil_spv_bool has_float8, dxil_spv_bool has_conversions) {
        return conversion
            .with<dxil_spv_option_float8_support>(DXIL_SPV_OPTION_FLOAT8_SUPPORT, has_float8, has_conversions)
            .listing();
    };
    EXPECT_THAT(conversion.listing(), AllOf(HasSubstr("OpCooperativeMatrixMulAddKHR"), Not(HasSubstr("Float8"))));
    EXPECT_THAT(listing(DXIL_SPV_TRUE, DXIL_SPV_FALSE), AllOf(HasSubstr("Float8E4M3EXT"), HasSubstr("Workgroup")));
    EXPECT_THAT(listing(DXIL_SPV_TRUE, DXIL_SPV_TRUE),
                AllOf(HasSubstr("OpCooperativeMatrixConvert"), Not(HasSubstr("Workgroup"))));
}

} // namespace
} // namespace d3dspv::test
