// Assembly through d3dspv-compiler.
#include "support/programs.h"

#include <gmock/gmock.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace d3dspv::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string shader = "cs_5_0\ndcl_thread_group 1, 1, 1\nret\n";

class AssemblyCompiler : public testing::Test {
protected:
    AssemblyCompiler() { std::ofstream(path("shader.asm")) << shader; }

    std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }

    Exit run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), D3DSPV_COMPILER);
        return run_program({.words = arguments, .folder = folder_.path()});
    }

    /// The start of the listing that a terminal is sent. `setting` is an argument for env.
    std::string shown_on_terminal(const std::string& setting) const {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        EXPECT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        run_program({.words = {"env", setting, D3DSPV_COMPILER, "-x", "d3d-asm", "-b", "d3d-asm", "shader.asm"},
                     .folder = folder_.path(),
                     .output = ptsname(terminal)});
        std::array<char, 2> start{};
        EXPECT_EQ(read(terminal, start.data(), start.size()), 2);
        close(terminal);
        return {start.begin(), start.end()};
    }

private:
    ScratchFolder folder_;
};

TEST_F(AssemblyCompiler, AssemblesListsAndTranslates) {
    ASSERT_EQ(run({"-x", "d3d-asm", "-b", "dxbc-tpf", "--output-dir", ".", "shader.asm"}).status, 0);
    const std::string listing = run({"-b", "d3d-asm", "shader.dxbc"}).output;
    EXPECT_THAT(listing, EndsWith(shader));
    EXPECT_THAT(listing, Not(HasSubstr("\x1b")));

    const std::string spirv = run({"-x", "d3d-asm", "shader.asm"}).output;
    EXPECT_THAT(spirv, StartsWith("\x03\x02\x23\x07"));
    EXPECT_EQ(spirv, run({"shader.dxbc"}).output);
}

TEST_F(AssemblyCompiler, PlacesAMistakeAndWritesNothing) {
    std::ofstream(path("wrong.asm")) << "cs_5_0\n  retrun\n";
    const Exit exit = run({"-x", "d3d-asm", "wrong.asm", "-o", "wrong.spv"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.errors, "wrong.asm: line 2, column 3: expected an instruction, found 'retrun'\n");
    EXPECT_FALSE(std::filesystem::exists(path("wrong.spv")));
}

TEST_F(AssemblyCompiler, UsesColourOnATerminalUnlessToldNotTo) {
    EXPECT_EQ(shown_on_terminal("-uNO_COLOR"), "\x1b[");
    EXPECT_EQ(shown_on_terminal("NO_COLOR="), "\x1b[");
    EXPECT_EQ(shown_on_terminal("NO_COLOR=1"), "//");
}

} // namespace
} // namespace d3dspv::test
