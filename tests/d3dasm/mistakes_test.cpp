#include "shaders.h"

#include "support/refusal.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string error_of(const std::string& text, Fault fault = Fault::invalid_shader) {
    return refusal([&] { d3dasm::assemble(text); }, fault);
}

struct Mistake {
    std::string line;
    int column;
    std::string expected;
};

void expect_messages(const std::vector<Mistake>& mistakes, const std::string& start = "ps_5_0\n") {
    for (const auto& [line, column, expected] : mistakes)
        EXPECT_THAT(error_of(start + line + "\n"),
                    StartsWith(formatted("line 2, column {}: expected {}", column, expected)))
            << line;
}

TEST(Mistakes, InMnemonics) {
    expect_messages({
        {"  move r0, r1", 3, "an instruction, found 'move'"},
        {"\x1b[36mret", 1, "an instruction, found a terminal's colour code"},
        {"\x07", 1, "an instruction, found '\\x07'"},
        {"ps_5_0", 1, "an instruction, found 'ps_5_0'"},
        {"if r0.x", 4, "the test (_z, _nz), found 'r0.x'"},
        {"if_z_nz r0.x", 5, "a suffix that if can have, found '_nz'"},
        {"iadd_sat r0, r1, r2", 5, "a suffix that iadd can have, found '_sat'"},
        {"ld_aoffimmi(0,8,0) r0, r1, t0", 15, "an integer from -8 to 7, found '8'"},
        {"ld_aoffimmi r0, r1, t0", 13, "'(', found 'r0'"},
        {"ld_indexable(texture4d) r0, r1, t0", 14, "the resource dimension (unknown, buffer, texture1d,"},
        {"ld_indexable(buffer, stride=4096) r0, r1, t0", 29, "an integer from 0 to 4095"},
        {"mov [exact] r0, r1", 6, "'precise', found 'exact'"},
    });
}

TEST(Mistakes, InOperands) {
    expect_messages({
        {"add r0, r1 // r2", 12, "',' and another of the 3 operands of add, found the end of the line"},
        {"mov r0, r1, r2", 11, "the end of the line, found ','"},
        {"mov r0, q1", 9, "a register, found 'q1'"},
        {"mov l(0), r1", 5, "a register, found 'l'"},
        {"mov -r0, r1", 5, "a register, found '-r0'"},
        {"mov r0, r", 10, "the register's number"},
        {"mov r0, r4294967296", 10, "an integer from 0 to 4294967295"},
        {"mov r0, cb0.x", 12, "'[' and an index, found '.x'"},
        {"mov r0, cb0[1.x", 14, "']', found '.x'"},
        {"mov r0.yx, r1", 8, "a mask: some of x, y, z and w, in that order, found 'yx'"},
        {"mov r0.xx, r1", 8, "a mask"},
        {"mov r0, r1.xyzwx", 12, "a swizzle: one to four of x, y, z and w, found 'xyzwx'"},
        {"mov r0, |r1", 12, "'|'"},
        {"mov r0, r1 {half}", 13, "the precision (def32, min16f, min2_8f, min16i, min16u), found 'half'"},
        {"mov r0, l(1, 2)", 15, "',': a literal has one number or four, found ')'"},
        {"mov r0, l(1, 2, 3, 4, 5)", 21, "')'"},
        {"mov r0, l(4294967296)", 11, "a 32-bit number, found '4294967296'"},
        {"mov r0, l(1e39)", 11, "a 32-bit number"},
        {"mov r0, x0[x0[x0[r0.x].x].x]", 18, "an integer, since the instruction can hold no more relative indices"},
    });
}

TEST(Mistakes, InDeclarations) {
    expect_messages({
        {"dcl_temps -1", 11, "an integer from 0 to 4294967295, found '-1'"},
        {"dcl_sampler t0, mode_default", 13, "a register such as s0, found 't0'"},
        {"dcl_sampler s0, default", 17, "the sampler mode (mode_default, mode_comparison, mode_mono), found"},
        {"dcl_uav_raw u0.x", 15, "the end of the line, found '.x'"},
        {"dcl_input_ps v0.x", 14, "the interpolation mode ("},
        {"dcl_globalFlags refactoringAllowed |", 37, "the global flag ("},
        {"dcl_input_control_point_count 64", 31, "an integer from 0 to 63"},
        {"dcl_function_table ft0 = {fb0 fb1}", 31, "',' or '}', found 'fb1'"},
        {"dcl_immediateConstantBuffer { { 1, 2, 3 } }", 41, "',', found '}'"},
        {"printf \"open", 9, "text that ends in '\"'"},
        {R"(printf "\q")", 9, "text with no escapes but"},
    });
    expect_messages({{"dcl_sampler s0, mode_default", 15, "a range such as [0:0], which shader model 5.1 needs"},
                     {"dcl_sampler s0[0:0], mode_default", 34, "','"},
                     {"mov r0, cb0[1].x", 15, "'[' and an index"}},
                    "ps_5_1\n");
}

TEST(Mistakes, InSignatureTables) {
    expect_messages({{"// COLOR x 0 NONE float", 10, "an integer"},
                     {"// COLOR 0 xy 0 COLOUR float", 17, "the system value (NONE, POS,"},
                     {"// COLOR 0 xy 0 NONE real", 22, "the format (unknown, uint, int, float,"},
                     {"// COLOR 0 xy 0 NONE float rg", 28, "the components that are used"}},
                    "// Input signature:\n");
    EXPECT_EQ(error_of("// Input signature:\n// Input signature:\nps_5_0"),
              "line 2, column 1: this is the second table of that signature");
}

TEST(Mistakes, InTheProfile) {
    const std::string expected = "expected a profile of shader model 1.0 to 5.1, such as ps_5_0, found ";
    EXPECT_EQ(error_of(""), "line 1, column 1: " + expected + "the end of the text");
    EXPECT_EQ(error_of("// none\nret\nps_5_0"), "line 2, column 1: " + expected + "'ret'");
    EXPECT_EQ(error_of("ps_6_0"), "line 1, column 1: " + expected + "'ps_6_0'");
    EXPECT_EQ(error_of({"\xff\xfep\0s\0", 6}), "line 1, column 1: the text is UTF-16; save it as UTF-8");
}

TEST(Mistakes, ArePlacedWhateverTheLineEnds) {
    EXPECT_THAT(error_of("\xef\xbb\xbfps_5_0 x"), StartsWith("line 1, column 8:"));
    EXPECT_THAT(error_of("ps_5_0\r\n\r\n\tbad\r\n"), StartsWith("line 3, column 2:"));
    EXPECT_THAT(error_of("ps_5_0\r\r\tbad\r"), StartsWith("line 3, column 2:"));
    EXPECT_THAT(error_of("ps_5_0\ndcl_immediateConstantBuffer {\n{1, 2, 3, 4},\n"),
                StartsWith("line 4, column 1: expected '{', found the end of the text"));
}

TEST(Mistakes, OfGreatSizeGetShortMessages) {
    std::string nested = "ps_5_0\nmov r0, ";
    std::string padded = "ps_5_0\nret // unused words:";
    for (int i = 0; i < 100000; ++i) {
        nested += "x0[";
        padded += " 0";
    }
    EXPECT_THAT(error_of(nested), HasSubstr("no more relative indices"));
    EXPECT_EQ(error_of(padded), "line 2, column 1: the instruction takes 100001 words, and the format allows 127");
    EXPECT_LT(error_of("ps_5_0\n" + std::string(1000000, '_')).size(), 100U);
}

} // namespace
} // namespace d3dspv::test
