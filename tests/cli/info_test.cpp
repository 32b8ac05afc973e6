// The account that --info gives.
#include "cli/compiler.h"

namespace d3dspv::test {
namespace {

using testing::ContainsRegex;
using testing::StartsWith;

TEST_F(Compiler, GivesAnAccountOfAShader) {
    write("sky.cso", read_source("doc/examples/tint.dxil").bytes);
    const std::string account = output_of({"sky.cso", "--info"});
    EXPECT_THAT(account, StartsWith("sky.cso\n  Stage           pixel\n  Shader model    6.0\n  Compiler        dxc"));
    for (const char* line :
         {"t0 +texture 2d of float32 .read.\n", "b0 +constant buffer, 16 bytes", "TEXCOORD0.xy +float32, register",
          "Outputs +SV_Target0.xyzw ", "Features +robustBufferAccess2\n"})
        EXPECT_THAT(account, ContainsRegex(line));
}

TEST_F(Compiler, GivesAccountsOfAFolderInOrder) {
    write("rays.dxil", read_source("tests/api/shaders/rays.dxil").bytes);
    write("root.dxil", read_source("tests/api/shaders/root.v1_1.dxil").bytes);
    EXPECT_THAT(output_of({".", "--info"}),
                ContainsRegex("^./flow.dxil\n.*Threads +64 x 1 x 1\n.*./rays.dxil\n.*model +6.8\n.*shade +closest hit\n"
                              ".*./root.dxil\n.*Root signature +version 1.1; .*./tint.dxil\n"));
}

TEST_F(Compiler, NamesTheCompilerOfOlderBytecodeIfItIsRecorded) {
    using namespace std::string_literals;
    const auto compiler_of = [&](const std::string& bytes) {
        write("shader", bytes);
        const std::string account = run({"shader", "--info"}).output;
        const std::string rest = account.substr(account.find("Compiler") + 16);
        return rest.substr(0, rest.find('\n'));
    };
    const std::string tokens =
        translate({"ps_2_0\nmov oC0, c0\n", D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = D3DSPV_OUTPUT_D3DBC}).text();
    EXPECT_EQ(compiler_of(tokens), "not recorded");
    // A comment of 9 words: the tag, a D3DXSHADER_CONSTANTTABLE whose creator is at `offset`, and a name.
    const auto with_table = [&](char offset) {
        return std::string(tokens).insert(4,
                                          "\xfe\xff\x09\0CTAB\x1c\0\0\0"s + offset + std::string(23, '\0') + "Old\0"s);
    };
    EXPECT_EQ(compiler_of(with_table(28)), "Old");
    EXPECT_EQ(compiler_of(with_table(127)), "not recorded");

    const std::string dxbc = translate({"cs_5_0\ndcl_thread_group 1, 1, 1\nret\n", D3DSPV_SOURCE_TYPE_D3D_ASM},
                                       {.output_type = D3DSPV_OUTPUT_DXBC_TPF})
                                 .text();
    const std::string code = dxbc.substr(dxbc.find("SHEX") + 8);
    const std::string definitions = std::string(24, '\0') + "\x1c\0\0\0New\0"s;
    const d3dspv_part parts[] = {{{'R', 'D', 'E', 'F'}, definitions.data(), definitions.size()},
                                 {{'S', 'H', 'E', 'X'}, code.data(), code.size()}};
    d3dspv_blob* container = nullptr;
    ASSERT_EQ(d3dspv_container_write(parts, 2, &container, nullptr), D3DSPV_OK);
    size_t size = 0;
    const auto* data = static_cast<const char*>(d3dspv_blob_get_data(container, &size));
    EXPECT_EQ(compiler_of({data, size}), "New");
    d3dspv_blob_free(container);
}

} // namespace
} // namespace d3dspv::test
