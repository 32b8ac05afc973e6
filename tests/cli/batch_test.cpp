// Many inputs, or many outputs.
#include "cli/compiler.h"

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Compiler, ABatchNamesEachOutputAfterItsInput) {
    write("sky.ps.bin", read("tint.dxil"));
    output_of({"--output-dir", "new/out", "-q", "flow.dxil", path("sky.ps.bin")});
    output_of({"--output-dir", "new/out", "-b", "reflection", "flow.dxil"});
    EXPECT_EQ(read("new/out/flow.spv"), translated("flow.dxil"));
    EXPECT_EQ(read("new/out/sky.ps.spv"), translated("tint.dxil"));
    EXPECT_THAT(read("new/out/flow.json"), StartsWith("{"));
}

TEST_F(Compiler, ABatchGoesOnPastABadFile) {
    write("empty.dxil", "");
    const Exit exit = run({"--output-dir", "out", "flow.dxil", "empty.dxil", "absent.dxil", "tint.dxil"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors,
                AllOf(HasSubstr("empty.dxil: "), HasSubstr("absent.dxil: "), EndsWith("\n2 translated, 2 refused\n")));
    EXPECT_THAT(files(), ElementsAre("empty.dxil", "flow.dxil", "out", "out/flow.spv", "out/tint.spv", "tint.dxil"));
}

TEST_F(Compiler, TwoInputsNeverShareAnOutput) {
    std::filesystem::create_directory(path("other"));
    write("other/tint.dxil", read("flow.dxil"));
    const Exit exit = run({"--output-dir", "out", "tint.dxil", "other/tint.dxil"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors,
                StartsWith("other/tint.dxil: writing out/tint.spv would replace the output of tint.dxil;"));
    EXPECT_EQ(read("out/tint.spv"), translated("tint.dxil"));
}

TEST_F(Compiler, ShadersThatDifferOnlyInTheirExtensionsKeepThem) {
    write("tint.cso", read("flow.dxil"));
    write("flow.hlsl", "float4 main();");
    output_of({".", "--output-dir", "out", "-q"});
    EXPECT_EQ(read("out/tint.dxil.spv"), translated("tint.dxil"));
    EXPECT_EQ(read("out/tint.cso.spv"), translated("flow.dxil"));
    EXPECT_EQ(read("out/flow.spv"), translated("flow.dxil"));
}

TEST_F(Compiler, ABatchStopsAtAClosedPipe) {
    // The shell holds the pipe's reading end only until the writing end is open.
    const Exit exit = run({"--info", "tint.dxil", "flow.dxil", "absent.dxil"},
                          in_shell(R"(mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && "$@" >&4)"));
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.errors, "-: cannot write the file: Broken pipe\n");
}

TEST_F(Compiler, AnInterruptedBatchLeavesNoTemporaryFile) {
    std::filesystem::create_directory(path("in"));
    for (int i = 0; i < 1000; ++i)
        write("in/" + std::to_string(i), read("tint.dxil"));
    // This pauses the batch until it finds a temporary file, and then ends it. A job in the background ignores SIGINT.
    const Exit exit = run({"in", "--output-dir", "out", "-q", "-j", "2"}, in_shell(R"(
        "$@" & job=$!
        while [ ! -e out/999.spv ] && kill -STOP $job; do
            set -- out/.*.tmp
            if [ -e "$1" ]; then kill -TERM $job; kill -CONT $job; break; fi
            kill -CONT $job
        done
        wait $job; echo $?)"));
    EXPECT_THAT(exit.output, testing::AnyOf("143\n", "0\n"));
    EXPECT_THAT(files(), testing::Each(testing::Not(EndsWith(".tmp"))));
}

TEST_F(Compiler, WritesEachEntryPointOfALibrary) {
    write("rays.dxil", read_source("tests/api/shaders/rays.dxil").bytes);
    EXPECT_THAT(failure_of(1, {"rays.dxil"}), HasSubstr("one must be chosen"));
    const Exit exit = run({"rays.dxil", "--output-dir", "out"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, StartsWith("rays.dxil: worker: "));
    for (const std::string entry : {"generate", "shade", "escape"})
        EXPECT_EQ(read("out/rays." + entry + ".spv"), output_of({"rays.dxil", "--entry", entry}));
    EXPECT_FALSE(files().contains("out/rays.worker.spv"));

    EXPECT_THAT(output_of({"rays.dxil", "-b", "reflection"}),
                AllOf(HasSubstr(R"("closest_hit": "shade")"), HasSubstr(R"("stage": "node")")));
    EXPECT_THAT(output_of({"rays.dxil", "-b", "reflection", "--entry", "shade"}), HasSubstr(R"("payload_size": 12)"));
}

TEST_F(Compiler, TheFirstOfRivalsForAnOutputGetsItOnAnyNumberOfThreads) {
    // The library is slower to translate than its rivals.
    write("rays.dxil", read_source("tests/api/shaders/rays.dxil").bytes);
    write("rays.shade.cso", read("tint.dxil"));
    std::vector<std::string> arguments{"--output-dir", "out", "-j", "8", "rays.dxil", "rays.shade.cso", "flow.dxil"};
    for (const std::string folder : {"a", "b", "c", "d"}) {
        std::filesystem::create_directory(path(folder));
        write(arguments.emplace_back(folder + "/flow.dxil"), read("tint.dxil"));
    }
    EXPECT_THAT(run(arguments).errors, EndsWith("\n1 translated, 6 refused\n"));
    EXPECT_EQ(read("out/flow.spv"), translated("flow.dxil"));
    EXPECT_EQ(read("out/rays.shade.spv"), output_of({"rays.dxil", "--entry", "shade"}));
}

TEST_F(Compiler, NamesThatDifferInCaseAreNoRivalsWhereTheFileSystemTellsThemApart) {
    write("Tint.cso", read("flow.dxil"));
    output_of({"--output-dir", "out", "-q", "tint.dxil", "Tint.cso"});
    EXPECT_EQ(read("out/tint.spv"), translated("tint.dxil"));
    EXPECT_EQ(read("out/Tint.spv"), translated("flow.dxil"));
}

TEST_F(Compiler, ThreadsChangeNoOutput) {
    std::filesystem::create_directory(path("in"));
    const auto model = [](int number) { return number % 3 == 0 ? "flow.dxil" : "tint.dxil"; };
    for (int i = 0; i < 24; ++i)
        write("in/" + std::to_string(i), read(model(i)));
    for (const std::string jobs : {"1", "5"})
        EXPECT_EQ(run({"in", "--output-dir", jobs, "-j", jobs}).errors, "24 translated, 0 refused\n");
    for (int i = 0; i < 24; ++i) {
        const std::string output = "/" + std::to_string(i) + ".spv";
        EXPECT_EQ(read("1" + output), translated(model(i)));
        EXPECT_EQ(read("5" + output), read("1" + output));
    }
}

TEST_F(Compiler, AFolderKeepsItsShapeAndItsShadersAreKnownByTheirBytes) {
    std::filesystem::create_directories(path("in/deep"));
    std::filesystem::create_directory_symlink("..", path("in/deep/circle"));
    write("in/sky.txt", read("tint.dxil"));
    write("in/deep/sky", read("flow.dxil"));
    write(
        "in/old.o",
        translate({"ps_2_0\nmov oC0, c0\n", D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = D3DSPV_OUTPUT_D3DBC}).text());
    write("in/cut.bin", read("tint.dxil").substr(0, 100));
    write("in/notes.cso", "Not a shader");
    for (const char* folder : {"in", "in/"}) {
        const Exit exit = run({folder, "--output-dir", "in/out"});
        EXPECT_EQ(exit.status, 1);
        EXPECT_THAT(exit.errors, AllOf(StartsWith("in/cut.bin: "),
                                       EndsWith("\n3 translated, 1 refused, 1 skipped as not bytecode\n")));
    }
    EXPECT_EQ(read("in/out/sky.spv"), translated("tint.dxil"));
    EXPECT_EQ(read("in/out/deep/sky.spv"), translated("flow.dxil"));
    EXPECT_EQ(read("in/out/old.spv"), translated("in/old.o"));
}

TEST_F(Compiler, AFolderMayBeTranslatedInPlaceTwiceButLosesNoShader) {
    EXPECT_EQ(run({".", "--output-dir", "."}).errors, "2 translated, 0 refused\n");
    EXPECT_EQ(run({".", "--output-dir", "."}).errors, "2 translated, 0 refused, 2 skipped as not bytecode\n");
    write("tint.spv", read("flow.dxil"));
    EXPECT_EQ(run({".", "--output-dir", "."}).errors, "3 translated, 0 refused, 1 skipped as not bytecode\n");
    write("tint.dxil.spv", read("flow.dxil"));
    EXPECT_THAT(run({".", "--output-dir", "."}).errors, HasSubstr("would replace the input ./tint.dxil.spv"));
    EXPECT_EQ(read("tint.dxil.spv"), read("flow.dxil"));
    EXPECT_EQ(read("tint.spv"), read("flow.dxil"));
}

TEST_F(Compiler, AFolderWithoutShadersIsRefused) {
    std::filesystem::create_directory(path("in"));
    EXPECT_EQ(failure_of(1, {"in", "-x", "d3d-asm", "--output-dir", "out"}), "in: there are no files in the folder\n");
    write("in/sky.hlsl", "float4 main();");
    EXPECT_THAT(failure_of(1, {"in", "--output-dir", "out"}), StartsWith("in: there is no shader bytecode"));
    EXPECT_THAT(failure_of(2, {"in"}), HasSubstr("--output-dir"));
}

TEST_F(Compiler, ValidatesAFolderAndWritesNothing) {
    if (!has_spirv_tools)
        GTEST_SKIP() << "the compiler was built without SPIRV-Tools";
    write("cut.dxil", read("tint.dxil").substr(0, 100));
    EXPECT_THAT(failure_of(1, {".", "--validate"}), EndsWith("\n2 valid, 1 refused\n"));
}

} // namespace
} // namespace d3dspv::test
