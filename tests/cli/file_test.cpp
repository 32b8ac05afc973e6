// Where the compiler reads and writes, and what it leaves behind when it refuses.
#include "cli/compiler.h"

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Compiler, WritesOneFileAndNothingElse) {
    write("out.spv", std::string(100000, 'x'));
    EXPECT_EQ(output_of({"tint.dxil", "-o", "out.spv"}), "");
    EXPECT_EQ(read("out.spv"), translated("tint.dxil"));
    EXPECT_THAT(files(), ElementsAre("flow.dxil", "out.spv", "tint.dxil"));
}

TEST_F(Compiler, AReplacedOutputKeepsItsPermissions) {
    constexpr auto only_the_owner = std::filesystem::perms::owner_all;
    write("out.spv", "earlier");
    std::filesystem::permissions(path("out.spv"), only_the_owner);
    output_of({"tint.dxil", "-o", "out.spv"});
    EXPECT_EQ(std::filesystem::status(path("out.spv")).permissions(), only_the_owner);
}

TEST_F(Compiler, TellsTheFormatFromTheBytesAndNotTheName) {
    const Source assembly = read_source("tests/behaviour/shaders/tint.asm");
    write("really dxbc é.dxil", translate(assembly, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text());
    EXPECT_EQ(output_of({"really dxbc é.dxil"}), translated_source(assembly));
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
    EXPECT_EQ(run({"flow.dxil", "-o", "link.spv"}, in_shell(R"(ulimit -f 1; exec "$@")")).status, 1);
    EXPECT_EQ(read("real.spv"), "old");
    output_of({"tint.dxil", "-o", "link.spv"});
    EXPECT_TRUE(std::filesystem::is_symlink(path("link.spv")));
    EXPECT_EQ(read("real.spv"), translated("tint.dxil"));
}

TEST_F(Compiler, WritesToAFileThatItsParentHoldsOpen) {
    EXPECT_EQ(run({"tint.dxil", "-o", "/dev/fd/3"}, in_shell(R"(exec 3<>held; "$@" && cat <&3)")).output,
              translated("tint.dxil"));
}

TEST_F(Compiler, NamesABadInputAndItsFault) {
    write("empty.dxil", "");
    write("cut.dxil", read("tint.dxil").substr(0, 100));
    write("module.spv", translated("tint.dxil"));
    add_shader("tint.hlsl");
    write("later.dxil", read_source("tests/api/shaders/unsupported.dxil").bytes);
    write("huge.dxil", "");
    std::filesystem::resize_file(path("huge.dxil"), (size_t{256} << 20) + 1);

    const std::pair<std::string, std::string> cases[] = {
        {"empty.dxil", "is empty"},      {"cut.dxil", "cut off"},         {"module.spv", "SPIR-V"},
        {"tint.hlsl", "HLSL"},           {"later.dxil", "not supported"}, {"huge.dxil", "256 MiB"},
        {"absent.dxil", "No such file"}, {"later.dxil", "support.md"},
    };
    for (const auto& [file, cause] : cases)
        EXPECT_THAT(failure_of(1, {file, "-o", "out.spv"}), AllOf(StartsWith(file + ": "), HasSubstr(cause)));
}

TEST_F(Compiler, SuggestsIgnoringAWrongChecksum) {
    std::string edited = read("tint.dxil");
    edited[4] ^= 1;
    write("edited.dxil", edited);
    EXPECT_THAT(failure_of(1, {"edited.dxil", "-o", "out.spv"}),
                AllOf(StartsWith("edited.dxil: "), HasSubstr("--ignore-checksum")));
    EXPECT_EQ(output_of({"edited.dxil", "--ignore-checksum", "--strip-debug"}), translate({read("tint.dxil")}).text());
}

TEST_F(Compiler, ARefusalLeavesAnEarlierOutputAlone) {
    write("out.spv", "earlier");
    write("empty.dxil", "");
    failure_of(1, {"empty.dxil", "-o", "out.spv"});
    EXPECT_EQ(read("out.spv"), "earlier");
}

TEST_F(Compiler, NamesAnOutputThatCannotBeWritten) {
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "absent/out.spv"}), StartsWith("absent/out.spv: cannot write"));
    for (const std::string folder : {".", "new/"})
        EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", folder}),
                    AllOf(StartsWith(folder + ": cannot write"), HasSubstr("--output-dir")));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "/dev/full"}), HasSubstr("No space"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--output-dir", "flow.dxil"}), StartsWith("flow.dxil: cannot create"));
}

TEST_F(Compiler, NeverReplacesAnInput) {
    const std::string before = read("tint.dxil");
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-o", "./tint.dxil"}), HasSubstr("would replace the input"));
    EXPECT_EQ(read("tint.dxil"), before);
}

TEST_F(Compiler, AWriteThatFailsHalfWayLeavesTheEarlierFileAndNoOther) {
    write("out.spv", "earlier");
    const Exit exit = run({"flow.dxil", "-o", "out.spv"}, in_shell(R"(ulimit -f 1; exec "$@")"));
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, StartsWith("out.spv: cannot write the file: File too large"));
    EXPECT_EQ(read("out.spv"), "earlier");
    EXPECT_THAT(files(), ElementsAre("flow.dxil", "out.spv", "tint.dxil"));
}

TEST_F(Compiler, ReportsAClosedPipe) {
    // Opening a pipe to write needs a reader, which is then closed.
    const Exit exit = run({"tint.dxil"}, in_shell(R"(mkfifo pipe; exec 3<>pipe >pipe 3<&-; exec "$@")"));
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.errors, "-: cannot write the file: Broken pipe\n");
}

TEST_F(Compiler, ReportsHelpThatCannotBeWritten) {
    const Exit exit = run({"--help"}, {.words = {D3DSPV_COMPILER}, .output = "/dev/full"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, HasSubstr("No space"));
}

TEST_F(Compiler, SaysWhatToDoNext) {
    add_shader("tint.asm");
    write("rays.dxil", read_source("tests/api/shaders/rays.dxil").bytes);
    write("root.dxil", read_source("doc/examples/bindless.root.dxil").bytes);
    write("old.replay", read_source("tests/api/shaders/format_1.replay").bytes);
    EXPECT_THAT(failure_of(1, {"tint.asm"}), HasSubstr("-x d3d-asm"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "-x", "d3d-asm"}), HasSubstr("leave out -x"));
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--embedded-root-signature"}), HasSubstr("automatic bindings"));
    EXPECT_THAT(failure_of(1, {"rays.dxil"}), HasSubstr("--entry NAME"));
    EXPECT_THAT(failure_of(1, {"rays.dxil", "--entry", "shade", "--features", "none"}), HasSubstr("--features"));
    EXPECT_THAT(failure_of(1, {"root.dxil"}), HasSubstr("--root-signature"));
    EXPECT_THAT(failure_of(1, {"old.replay"}), HasSubstr("--replay"));
}

} // namespace
} // namespace d3dspv::test
