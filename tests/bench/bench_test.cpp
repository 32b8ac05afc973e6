// What d3dspv-bench counts and writes. No test depends on a time.
#include "support/files.h"
#include "support/programs.h"

#include <gmock/gmock.h>

#include <set>

namespace d3dspv::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Bench : public testing::Test {
protected:
    Bench() {
        std::filesystem::create_directories(folder_.path() / "shaders/below");
        write_file(folder_.path() / "shaders/one", read_file(source_path("tests/behaviour/shaders/flow.dxil")));
        write_file(folder_.path() / "shaders/below/two", read_file(source_path("tests/behaviour/shaders/arrays.dxil")));
        write_file(folder_.path() / "shaders/notes.txt", "not a shader");
    }

    Exit run(std::vector<std::string> words) const {
        words.insert(words.begin(), {D3DSPV_BENCH, "--runs", "1", "-j", "2"});
        return run_program({words, folder_.path()});
    }

    std::string file(const std::string& name) const { return read_file(folder_.path() / name); }

private:
    ScratchFolder folder_;
};

TEST_F(Bench, MeasuresTheShadersOfAFolder) {
    const Exit exit = run({"shaders"});
    ASSERT_EQ(exit.status, 0) << exit.errors;
    EXPECT_THAT(exit.output, HasSubstr("translates 2 of 3 files"));
    EXPECT_THAT(exit.output, ContainsRegex("DXIL [^\n]*\n  d3dspv +2 "));
    EXPECT_THAT(exit.output, Not(HasSubstr("DXBC")));
    for (const char* phase : {"checksum", "read", "structurise", "write"})
        EXPECT_THAT(exit.output, HasSubstr(std::string("phase ") + phase));
    EXPECT_THAT(exit.output, ContainsRegex(" [1-9][0-9]+ allocations a shader; peak memory [1-9][0-9]* KiB"));
    EXPECT_THAT(exit.output, ContainsRegex("on one thread, [0-9]+ on 2:"));
}

TEST_F(Bench, ComparesPeersAndOutlivesOneThatCrashes) {
    const Exit exit = run({"--peer", "broken", D3DSPV_FAILING_PEER, "--peer", "twin", D3DSPV_RACE_LIBRARY, "--chart",
                           "chart.svg", "shaders"});
    ASSERT_EQ(exit.status, 0) << exit.errors;
    // The last columns are the ratio of sizes and a count.
    EXPECT_THAT(exit.output, ContainsRegex("  twin +2 [^\n]* 1\\.00 +[0-2]\n"));
    EXPECT_THAT(exit.output, Not(HasSubstr("broken")));
    EXPECT_THAT(file("chart.svg"), HasSubstr(">twin</text><rect"));
}

TEST_F(Bench, SavesTheModulesOfEachSetUp) {
    ASSERT_EQ(run({"--peer", "twin", D3DSPV_RACE_LIBRARY, "--modules", "plain", "./shaders"}).status, 0);
    EXPECT_EQ(file("plain/d3dspv/shaders-below-two.spv").substr(0, 4), "\3\2#\7");
    EXPECT_EQ(file("plain/d3dspv/shaders-one.spv"), file("plain/twin/shaders-one.spv"));
    EXPECT_GT(std::stod(file("plain/twin/shaders-one.ms")), 0);

    std::set<std::string> modules;
    for (const char* bindings : {"plain", "tables", "root-buffers"}) {
        ASSERT_EQ(run({"--peer", "adapter", D3DSPV_DXIL_SPIRV, "--bindings", bindings, "--radv", "--modules", "out",
                       "shaders"})
                      .status,
                  0);
        modules.insert(file("out/adapter/shaders-one.spv"));
    }
    EXPECT_EQ(modules.size(), 3U);
}

TEST_F(Bench, SetsBothTranslatorsUpForNvidia) {
    ASSERT_EQ(run({"--peer", "adapter", D3DSPV_DXIL_SPIRV, "--modules", "usual", "shaders"}).status, 0);
    ASSERT_EQ(run({"--peer", "adapter", D3DSPV_DXIL_SPIRV, "--nvidia", "--modules", "nvidia", "shaders"}).status, 0);
    for (const std::string translator : {"d3dspv", "adapter"}) {
        const std::string module = file("nvidia/" + translator + "/shaders-below-two.spv");
        EXPECT_EQ(module.substr(0, 4), "\3\2#\7");
        EXPECT_NE(module, file("usual/" + translator + "/shaders-below-two.spv"));
    }
    EXPECT_THAT(run({"--nvidia", "--radv", "shaders"}).errors, HasSubstr("excludes"));
}

TEST_F(Bench, SaysWhatIsWrong) {
    EXPECT_THAT(run({"shaders/notes.txt"}).errors, HasSubstr("translates none of these files"));
    EXPECT_THAT(run({"--peer", "none", "./absent.so", "shaders"}).errors, HasSubstr("absent.so"));
    EXPECT_THAT(run({"--peer", "<b>", D3DSPV_RACE_LIBRARY, "shaders"}).errors,
                HasSubstr("a peer's name may hold only"));
    EXPECT_THAT(run({"--chart", "absent/chart.svg", "shaders"}).errors, HasSubstr("cannot write"));
}

} // namespace
} // namespace d3dspv::test
