// Debug information and instrumentation from the command line.
#include "cli/compiler.h"

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

TEST_F(Compiler, StripsDebugInformationOnRequestEvenFromAReplay) {
    const std::string stripped = translate({read("tint.dxil")}).text();
    EXPECT_THAT(output_of({"tint.dxil", "--save-replay", "tint.replay"}), HasSubstr("SV_Target0"));
    EXPECT_TRUE(output_of({"tint.dxil", "--strip-debug"}) == stripped);
    EXPECT_TRUE(output_of({"--replay", "tint.replay", "--strip-debug"}) == stripped);
}

TEST_F(Compiler, InstrumentsAShaderOrItsReplay) {
    d3dspv_instrument_info instrument{D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, nullptr, D3DSPV_CHECK_NAN, 5, 1};
    output_of({"tint.dxil", "--save-replay", "plain.replay"});
    EXPECT_TRUE(output_of({"--replay", "plain.replay", "--instrument", "nan"}) ==
                translated("tint.dxil", {.next = &instrument}));

    instrument.set = 3;
    const std::string moved = translated("tint.dxil", {.next = &instrument});
    EXPECT_TRUE(output_of({"tint.dxil", "--instrument=nan", "--fault-buffer=3:1", "--save-replay=a.replay"}) == moved);
    EXPECT_TRUE(output_of({"--replay", "a.replay"}) == moved);
    EXPECT_THAT(failure_of(1, {"--replay", "a.replay", "--instrument", "nan"}), HasSubstr("instrumented already"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--instrument=nan", "--fault-buffer=1:0"}), HasSubstr("--fault-buffer"));
    EXPECT_THAT(output_of({"--replay", "a.replay", "-b", "reflection"}), HasSubstr("\"faults\": true"));
    EXPECT_THAT(output_of({"--replay", "a.replay", "-b", "d3d-asm", "--formatting", "offsets"}), HasSubstr("\n0x0"));
}

TEST_F(Compiler, AddsWorkaroundsToThoseOfAReplay) {
    write("shade.dxil", read_source("doc/examples/shade.dxil").bytes);
    const std::string stored = output_of({"shade.dxil", "--workarounds=precise", "--save-replay=shade.replay"});
    const std::string added = output_of({"--replay=shade.replay", "--workarounds=finite-rsqrt"});
    EXPECT_TRUE(added != stored);
    EXPECT_TRUE(added == output_of({"shade.dxil", "--workarounds=precise,finite-rsqrt"}));
}

TEST_F(Compiler, EveryWarningStartsTheSameWay) {
    write("open.asm", "cs_5_0\ndcl_thread_group 1, 1, 1\nnop");
    write("counted.asm", "ps_4_1\ndcl_output o0\nsampleinfo o0, rasterizer.xxxx\nret");
    write("crowded.asm", "ps_3_0\ndcl_blendweight3 v0\ndcl_blendindices v1\nadd oC0, v0, v1");
    for (const std::string name : {"open.asm", "counted.asm", "crowded.asm"})
        EXPECT_THAT(run({"-x", "d3d-asm", name}).errors, testing::MatchesRegex("(" + name + ": warning: [^\n]*\n)+"));
}

} // namespace
} // namespace d3dspv::test
