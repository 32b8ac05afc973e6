// Where the compiler reads and writes, and what it leaves behind when it refuses.
#include "cli/compiler.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Compiler, WritesOneFileAndNothingElse) {
    write("out.spv", std::string(100000, 'x'));
    EXPECT_EQ(output_of({"tint.dxil", "-o", "out.spv"}), "");
    EXPECT_EQ(read("out.spv"), translated("tint.dxil"));
    EXPECT_THAT(files(), ElementsAre("flow.dxil", "out.spv", "tint.dxil"));
}

TEST_F(Compiler, TellsTheFormatFromTheBytesAndNotTheName) {
    const Source assembly = read_source("tests/behaviour/shaders/tint.asm");
    write("really dxbc é.dxil", translate(assembly, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text());
    EXPECT_EQ(output_of({"really dxbc é.dxil"}), translate(assembly).text());
}

TEST_F(Compiler, UsesStandardStreamsAndDevices) {
    const std::string expected = translated("tint.dxil");
    EXPECT_EQ(output_of({"tint.dxil"}), expected);
    EXPECT_EQ(output_of({"tint.dxil", "-o", "-"}), expected);
    EXPECT_EQ(run({"-"}, {.words = {D3DSPV_COMPILER}, .input = "tint.dxil"}).output, expected);
    EXPECT_EQ(output_of({"tint.dxil", "-o", "/dev/null"}), "");
    EXPECT_TRUE(std::filesystem::is_character_file("/dev/null"));

    write("log", "before ");
    EXPECT_EQ(run({"tint.dxil", "-o", "/dev/stdout"}, {.words = {D3DSPV_COMPILER}, .output = "log"}).status, 0);
    EXPECT_EQ(read("log"), "before " + expected);
}

TEST_F(Compiler, WritesThroughALink) {
    write("real.spv", "old");
    std::filesystem::create_symlink("real.spv", path("link.spv"));
    output_of({"tint.dxil", "-o", "link.spv"});
    EXPECT_EQ(read("real.spv"), translated("tint.dxil"));
}

TEST_F(Compiler, SendsTextButNoBinaryToATerminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const Command command{.words = {D3DSPV_COMPILER}, .output = ptsname(terminal)};
    const Exit binary = run({"tint.dxil"}, command);
    EXPECT_EQ(binary.status, 2);
    EXPECT_THAT(binary.errors, AllOf(HasSubstr("terminal"), HasSubstr("-o")));
    EXPECT_EQ(run({"flow.dxil", "-b", "reflection"}, command).status, 0);
    close(terminal);
}

TEST_F(Compiler, NamesABadInputAndItsFault) {
    write("empty.dxil", "");
    write("cut.dxil", read("tint.dxil").substr(0, 100));
    write("module.spv", translated("tint.dxil"));
    add_shader("tint.hlsl");
    write("later.dxil", read_source("tests/api/shaders/feedback.dxil").bytes);
    write("huge.dxil", "");
    std::filesystem::resize_file(path("huge.dxil"), (size_t{256} << 20) + 1);
    std::filesystem::create_directory(path("folder"));

    const std::pair<std::string, std::string> cases[] = {
        {"empty.dxil", "is empty"},      {"cut.dxil", "cut off"},         {"module.spv", "SPIR-V"},
        {"tint.hlsl", "HLSL"},           {"later.dxil", "not supported"}, {"huge.dxil", "256 MiB"},
        {"absent.dxil", "No such file"}, {"folder", "directory"},
    };
    for (const auto& [file, cause] : cases)
        EXPECT_THAT(failure_of(1, {file, "-o", "out.spv"}), AllOf(StartsWith(file + ": "), HasSubstr(cause)));
}

TEST_F(Compiler, KeepsControlCharactersInANameOutOfMessages) {
    EXPECT_THAT(failure_of(1, {"a\nb\x1b"}), AllOf(StartsWith("a\\x0ab\\x1b: "), Not(HasSubstr("\x1b"))));
}

TEST_F(Compiler, SuggestsIgnoringAWrongChecksum) {
    std::string edited = read("tint.dxil");
    edited[4] ^= 1;
    write("edited.dxil", edited);
    EXPECT_THAT(failure_of(1, {"edited.dxil", "-o", "out.spv"}),
                AllOf(StartsWith("edited.dxil: "), HasSubstr("--ignore-checksum")));
    EXPECT_EQ(output_of({"edited.dxil", "--ignore-checksum"}), translated("tint.dxil"));
}

TEST_F(Compiler, ARefusalLeavesAnEarlierOutputAlone) {
    write("out.spv", "earlier");
    write("empty.dxil", "");
    failure_of(1, {"empty.dxil", "-o", "out.spv"});
    EXPECT_EQ(read("out.spv"), "earlier");
}

TEST_F(Compiler, NamesAnOutputThatCannotBeWritten) {
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "absent/out.spv"}), StartsWith("absent/out.spv: cannot write"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "."}), StartsWith(".: cannot write"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "/dev/full"}), HasSubstr("No space"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--output-dir", "flow.dxil"}), StartsWith("flow.dxil: cannot create"));
}

TEST_F(Compiler, NeverReplacesAnInput) {
    const std::string before = read("tint.dxil");
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "./tint.dxil"}), HasSubstr("would replace the input"));
    EXPECT_EQ(read("tint.dxil"), before);
}

TEST_F(Compiler, ABatchNamesEachOutputAfterItsInput) {
    write("sky.ps.bin", read("tint.dxil"));
    output_of({"--output-dir", "new/out", "flow.dxil", path("sky.ps.bin")});
    output_of({"--output-dir", "new/out", "-b", "reflection", "flow.dxil"});
    EXPECT_EQ(read("new/out/flow.spv"), translated("flow.dxil"));
    EXPECT_EQ(read("new/out/sky.ps.spv"), translated("tint.dxil"));
    EXPECT_THAT(read("new/out/flow.json"), StartsWith("{"));
}

TEST_F(Compiler, ABatchGoesOnPastABadFile) {
    write("empty.dxil", "");
    const Exit exit = run({"--output-dir", "out", "flow.dxil", "empty.dxil", "absent.dxil", "tint.dxil"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("empty.dxil: "), HasSubstr("absent.dxil: ")));
    EXPECT_THAT(files(), ElementsAre("empty.dxil", "flow.dxil", "out", "out/flow.spv", "out/tint.spv", "tint.dxil"));
}

TEST_F(Compiler, TwoInputsNeverShareAnOutput) {
    write("tint.cso", read("flow.dxil"));
    const Exit exit = run({"--output-dir", "out", "tint.dxil", "tint.cso"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.errors, "tint.cso: writing out/tint.spv would replace the output of tint.dxil\n");
    EXPECT_EQ(read("out/tint.spv"), translated("tint.dxil"));
}

TEST_F(Compiler, WritesEachEntryPointOfALibrary) {
    write("rays.dxil", read_source("tests/api/shaders/rays.dxil").bytes);
    EXPECT_THAT(failure_of(1, {"rays.dxil"}), testing::HasSubstr("one must be chosen"));
    const Exit exit = run({"rays.dxil", "--output-dir", "out"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, testing::StartsWith("rays.dxil: worker: "));
    for (const std::string entry : {"generate", "shade", "escape"})
        EXPECT_EQ(read("out/rays." + entry + ".spv"), output_of({"rays.dxil", "--entry", entry}));
    EXPECT_FALSE(files().contains("out/rays.worker.spv"));

    EXPECT_THAT(
        output_of({"rays.dxil", "-b", "reflection"}),
        testing::AllOf(testing::HasSubstr(R"("closest_hit": "shade")"), testing::HasSubstr(R"("stage": "node")")));
    EXPECT_THAT(output_of({"rays.dxil", "-b", "reflection", "--entry", "shade"}),
                testing::HasSubstr(R"("payload_size": 12)"));
}

} // namespace
} // namespace d3dspv::test
