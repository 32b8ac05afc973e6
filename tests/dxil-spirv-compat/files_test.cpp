// D3DSPV_DUMP_PATH and D3DSPV_OVERRIDE_PATH.
#include "run.h"

#include "support/files.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr, testing::SizeIs;

TEST(Dumps, HoldTheShaderAndEachVariantWithAReplayThatRemakesIt) {
    const Runner runner;
    Conversion conversion(dxil("options.roots"));
    const std::string plain = runner.remake(conversion).text();
    EXPECT_NE(runner.remake(conversion.with(DXIL_SPV_SHADER_QUIRK_FIXUP_RSQRT_INF_NAN)).text(), plain);
    EXPECT_THAT(runner.dumps.files(".spv"), SizeIs(2));
    ASSERT_THAT(runner.dumps.files(".dxil"), SizeIs(1));
    EXPECT_EQ(read_file(runner.dumps.files(".dxil")[0]), dxil("options.roots"));
}

TEST(Dumps, HoldAShaderThatCannotBeParsed) {
    const NamedFolder dumps("D3DSPV_DUMP_PATH");
    const Log log;
    dxil_spv_parsed_blob blob = nullptr;
    EXPECT_EQ(dxil_spv_parse_dxil_blob("DXBC", 4, &blob), DXIL_SPV_ERROR_PARSER);
    EXPECT_THAT(dumps.files(".dxbc"), SizeIs(1));
}

TEST(Overrides, ReplaceAVariantOrElseEveryVariantOfAShader) {
    const std::string for_shader = Conversion(dxil("options.lanes")).code();
    const std::string for_variant = Conversion(dxil("options.quad")).code();
    const NamedFolder dumps("D3DSPV_DUMP_PATH");
    const NamedFolder overrides("D3DSPV_OVERRIDE_PATH");
    Conversion conversion(dxil("options.roots"));
    conversion.code();
    write_file(overrides.path() / dumps.files(".dxil").at(0).filename().replace_extension(".spv"), for_shader);
    write_file(overrides.path() / dumps.files(".spv").at(0).filename(), for_variant);

    const Log log;
    EXPECT_EQ(conversion.code(), for_variant);
    EXPECT_THAT(log.warnings, HasSubstr("using " + overrides.path().string()));
    EXPECT_EQ(conversion.with(DXIL_SPV_SHADER_QUIRK_FIXUP_RSQRT_INF_NAN).code(), for_shader);
    EXPECT_FALSE(dxil_spv_converter_uses_subgroup_size(conversion.get()));
}

} // namespace
} // namespace d3dspv::test
