// What a person at a terminal sees.
#include "cli/compiler.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class CompilerOnTerminal : public Compiler {
protected:
    /// Runs with both outputs on a terminal, and returns what it was sent. `setting` is for the environment.
    std::string screen_of(int status, const std::vector<std::string>& arguments,
                          const std::string& setting = "NO_COLOR=") const {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        EXPECT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        Command command = in_shell("TERM=xterm " + setting + R"( exec "$@" 2>&1)");
        command.output = ptsname(terminal);
        EXPECT_EQ(run(arguments, command).status, status);
        std::string screen;
        for (char letter = 0; ::read(terminal, &letter, 1) == 1;)
            screen += letter;
        close(terminal);
        return screen;
    }
};

TEST_F(CompilerOnTerminal, SendsTextButNoBinary) {
    EXPECT_THAT(screen_of(2, {"tint.dxil"}), AllOf(HasSubstr("terminal"), HasSubstr("-o FILE")));
    EXPECT_THAT(screen_of(0, {"tint.dxil", "--info"}), HasSubstr("pixel"));
}

TEST_F(CompilerOnTerminal, ValidatesWithoutAnOutput) {
    if (!has_spirv_tools)
        GTEST_SKIP() << "the compiler was built without SPIRV-Tools";
    EXPECT_THAT(screen_of(0, {"tint.dxil", "--validate"}), EndsWith("1 valid, 0 refused\r\n"));
}

TEST_F(CompilerOnTerminal, UsesColourUnlessToldNotTo) {
    write("empty.asm", "cs_5_0\ndcl_thread_group 1, 1, 1\nret\n");
    const std::vector<std::string> listing{"-x", "d3d-asm", "-b", "d3d-asm", "empty.asm"};
    EXPECT_THAT(screen_of(0, listing), StartsWith("\x1b["));
    EXPECT_THAT(screen_of(1, {"absent", "-o", "out.spv"}), StartsWith("\x1b[1;31mabsent:\x1b[0m cannot read"));
    for (const char* setting : {"NO_COLOR=1", "TERM=dumb"}) {
        EXPECT_THAT(screen_of(0, listing, setting), StartsWith("//"));
        EXPECT_THAT(screen_of(1, {"absent", "-o", "out.spv"}, setting), StartsWith("absent: cannot read"));
    }
}

TEST_F(CompilerOnTerminal, KeepsAProgressBarBelowItsMessagesAndThenRemovesIt) {
    write("g.dxil", "DXBC");
    const std::string erase = "\r\x1b[K";
    EXPECT_THAT(screen_of(1, {".", "--output-dir", "out", "-j", "1"}, "NO_COLOR=1"),
                AllOf(StartsWith("[##########                    ] 33% of 3 files" + erase + "./g.dxil: "),
                      EndsWith("] 66% of 3 files" + erase + "2 translated, 1 refused\r\n")));
    EXPECT_EQ(screen_of(0, {"tint.dxil", "flow.dxil", "--output-dir", "out", "-q"}), "");
    EXPECT_EQ(screen_of(0, {"tint.dxil", "-o", "out.spv"}), "");
}

} // namespace
} // namespace d3dspv::test
