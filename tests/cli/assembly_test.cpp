// Assembly through d3dspv-compiler.
#include "cli/compiler.h"

namespace d3dspv::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Compiler, AssemblesListsAndTranslates) {
    const std::string shader = "cs_5_0\ndcl_thread_group 1, 1, 1\nret\n";
    write("shader.asm", shader);
    ASSERT_EQ(run({"-x", "d3d-asm", "-b", "dxbc-tpf", "--output-dir", ".", "shader.asm"}).status, 0);
    const std::string listing = run({"-b", "d3d-asm", "shader.dxbc"}).output;
    EXPECT_THAT(listing, EndsWith(shader));
    EXPECT_THAT(listing, Not(HasSubstr("\x1b")));

    const std::string spirv = run({"-x", "d3d-asm", "shader.asm"}).output;
    EXPECT_THAT(spirv, StartsWith("\x03\x02\x23\x07"));
    EXPECT_EQ(spirv, run({"shader.dxbc"}).output);
}

TEST_F(Compiler, PlacesAMistakeInAssemblyAndWritesNothing) {
    write("wrong.asm", "cs_5_0\n  retrun\n");
    const Exit exit = run({"-x", "d3d-asm", "wrong.asm", "-o", "wrong.spv"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.errors, "wrong.asm: line 2, column 3: expected an instruction, found 'retrun'\n");
    EXPECT_FALSE(std::filesystem::exists(path("wrong.spv")));
}

} // namespace
} // namespace d3dspv::test
