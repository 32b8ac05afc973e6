// The tokens are worked out from the layout in d3d9types.h.
#include "d3dbc/constant_table.h"
#include "d3dbcasm/assembler.h"
#include "d3dbcasm/disassembler.h"
#include "support/refusal.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<uint32_t>;

constexpr uint32_t end = 0xffff;

Words assemble(const std::string& text) {
    return d3dbcasm::assemble(text).words;
}

std::string list(const Words& words, d3dasm::Colour colour = d3dasm::Colour::off) {
    return d3dbcasm::disassemble(d3dbcasm::Assembly{words}.bytes(), colour);
}

TEST(LegacyAssembly, PrintsAndReadsEachField) {
    const std::vector<std::pair<std::string, Words>> cases = {
        {"vs_1_0\nmov oPos, v0", {0xfffe0100, 1, 0xc00f0000, 0x90e40000}},
        {"vs_1_1\nmov oFog, -c3[a0.x].w", {0xfffe0101, 1, 0xc00f0001, 0xa1ff2003}},
        {"vs_1_1\ndcl_blendweight2 v7", {0xfffe0101, 31, 0x80020001, 0x900f0007}},
        {"vs_2_0\nmova a0.yw, r11.wzyx", {0xfffe0200, 0x0200002e, 0xb00a0000, 0x801b000b}},
        {"vs_2_0\nmov oT7.xy, c9[aL]", {0xfffe0200, 0x03000001, 0xe0030007, 0xa0e42009, 0xf0e40800}},
        {"vs_2_0\nmov oPts, c9[a0.z].x", {0xfffe0200, 0x03000001, 0xc00f0002, 0xa0002009, 0xb0aa0000}},
        {"vs_2_x\ncallnz l3, !p0.y", {0xfffe0201, 0x0200001a, 0xa0e41003, 0xbd551000}},
        {"vs_2_x\nbreak\nbreak !p0.x", {0xfffe0201, 44, 0x01000060, 0xbd001000}},
        {"vs_2_sw\nmov oD1, c8191", {0xfffe02ff, 0x02000001, 0xd00f0001, 0xd0e40fff}},
        {"vs_3_0\nmov o2[aL].x, v1_abs[aL]", {0xfffe0300, 0x04000001, 0xe0012002, 0xf0e40800, 0x9be42001, 0xf0e40800}},
        {"vs_3_0\ndcl_psize o3.x", {0xfffe0300, 0x0200001f, 0x80000004, 0xe0010003}},
        {"vs_3_sw\ndefb b15, true", {0xfffe03ff, 0x0200002f, 0xe00f080f, 1}},
        {"vs_3_0\ndefi i1, 255, 0, -1, 0", {0xfffe0300, 0x05000030, 0xf00f0001, 255, 0, 0xffffffff, 0}},
        {"ps_1_1\ndef c7, 1.000000, -0.500000, 1.#INF00, 0.000000",
         {0xffff0101, 81, 0xa00f0007, 0x3f800000, 0xbf000000, 0x7f800000, 0}},
        {"ps_1_1\ntex t3", {0xffff0101, 66, 0xb00f0003}},
        {"ps_1_2\n+ mul_x2_sat r1.w, 1 - t0.z, -v1_bx2", {0xffff0102, 0x40000005, 0x81180001, 0xb6aa0000, 0x95e40001}},
        {"ps_1_3\nadd_d2 r0.xyz, t0_bias, -t1_bias", {0xffff0103, 2, 0x8f070000, 0xb2e40000, 0xb3e40001}},
        {"ps_1_4\ntexld r5, t4_dw.xyww", {0xffff0104, 66, 0x800f0005, 0xbaf40004}},
        {"ps_1_4\ntexcrd r0.xy, t0_dz", {0xffff0104, 64, 0x80030000, 0xb9e40000}},
        {"ps_1_4\nphase\nmov_d8 r0, -r1_x2", {0xffff0104, 0xfffd, 1, 0x8d0f0000, 0x88e40001}},
        {"ps_2_0\ndcl_pp_centroid t1.xy", {0xffff0200, 0x0200001f, 0x80000000, 0xb0630001}},
        {"ps_2_0\ndcl_volume s15", {0xffff0200, 0x0200001f, 0xa0000000, 0xa00f080f}},
        {"ps_2_0\ntexldp r0, t0, s1", {0xffff0200, 0x03010042, 0x800f0000, 0xb0e40000, 0xa0e40801}},
        {"ps_2_0\nsincos r0.x, r1.y, c0, c1", {0xffff0200, 0x04000025, 0x80010000, 0x80550001, 0xa0e40000, 0xa0e40001}},
        {"ps_2_x\n(!p0.z) mov oC3, r0", {0xffff0201, 0x13000001, 0x800f0803, 0xbdaa1000, 0x80e40000}},
        {"ps_3_0\nsetp_le p0.x, vFace, -vPos_abs.y", {0xffff0300, 0x0306005e, 0xb0011000, 0x90e41001, 0x9c551000}},
        {"ps_3_0\nif_ne r0.x, r0.y\n  mov oDepth, r0.x\nendif",
         {0xffff0300, 0x02050029, 0x80000000, 0x80550000, 0x02000001, 0x900f0800, 0x80000000, 43}},
        {"ps_2_0\ndcl t0 // unused bits: 0x00000000, 0x00000005", {0xffff0200, 0x0200001f, 0x80000005, 0xb00f0000}},
        {"vs_1_1\nmov r0, v0 // unused bits: 0x02000000", {0xfffe0101, 0x02000001, 0x800f0000, 0x90e40000}},
    };
    for (auto [text, words] : cases) {
        words.push_back(end);
        EXPECT_EQ(assemble(text), words) << text;
        EXPECT_EQ(list(words), text + "\n");
    }
}

TEST(LegacyAssembly, ReadsOtherSpellings) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"vs.1.1 ; Direct3D 8\nMOV oPos.xyzw, c[2 + A0.X + 3].bgr", "vs_1_1\nmov oPos, c5[a0.x].zyxx"},
        {"\xef\xbb\xbf// saved on Windows\r\n\tps_2_b\r\n\r\n   0: mov_pp_sat r0.ga,c1[2]\r\n",
         "ps_2_x\nmov_sat_pp r0.yw, c3"},
        {"ps_1_4\ntexld r0, r1_db\n+mov r0.a, 1-r0", "ps_1_4\ntexld r0, r1_dz\n+ mov r0.w, 1 - r0"},
        {"vs_3_0\n#line 3 \"a.fx\"\nmov r0, c1[a0.y]_abs.x", "vs_3_0\nmov r0, c1_abs[a0.y].x"},
        {"preshader\nmul c0, c1, c2\nvs_2_a\ndef c0, 1.#INF, .5f, 2.5e-001, 1",
         "vs_2_x\ndef c0, 0x7f800000, 0.5, 0.25, 1.0"},
    };
    for (const auto& [text, usual] : cases)
        EXPECT_EQ(assemble(text), assemble(usual)) << text;
}

TEST(LegacyAssembly, KnowsItsProfiles) {
    EXPECT_TRUE(d3dbcasm::has_legacy_profile("// a comment\nps.1.4\nnop"));
    EXPECT_FALSE(d3dbcasm::has_legacy_profile("vs_4_0\nret"));
    EXPECT_FALSE(d3dbcasm::has_legacy_profile("ps_2_0\nmov oC0, c0\nps_4_0\nret"));
    EXPECT_FALSE(d3dbcasm::has_legacy_profile(""));
}

TEST(LegacyAssembly, PlacesMistakes) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"ps_1_5", "line 1, column 1: expected a profile of shader models 1 to 3"},
        {"ps_2_0\ntexbem t1, t0", "line 2, column 1: expected an instruction of ps_2_0, found 'texbem'"},
        {"ps_3_0\nmov r0, t0", "line 2, column 9: expected a register of ps_3_0"},
        {"ps_3_0\nmov r32, c0", "line 2, column 5: expected a register up to r31"},
        {"vs_2_0\nmov r0, c8191[1]", "line 2, column 9: expected a register up to c8191"},
        {"vs_1_1\nmov r0, c[a0.y]", "line 2, column 11: expected a number or a0.x"},
        {"vs_3_0\nmov r0, c[r1.x]", "line 2, column 11: expected a number, a0 or aL"},
        {"vs_3_0\nmov r0.yx, c0", "line 2, column 7: expected a mask in the order xyzw"},
        {"vs_3_0\nmov r0, c0.xyzwx", "line 2, column 12: expected up to four of xyzw or rgba"},
        {"ps_1_1\nmov r0, 1-r0_bias", "line 2, column 9: expected modifiers that can be combined"},
        {"ps_1_1\nmov_x3 r0, r0", "line 2, column 4: expected the modifier (_sat, _pp, _centroid)"},
        {"vs_3_0\nsetp p0, r0, r1", "line 2, column 6: expected a comparison"},
        {"vs_3_0\n(p0) endif", "line 2, column 6: expected an instruction with a destination"},
        {"vs_3_0\ndcl o0", "line 2, column 5: expected a usage for o0"},
        {"ps_2_0\ndcl_color v0", "line 2, column 4: expected no such suffix for v0 in ps_2_0"},
        {"vs_3_0\ndcl_color16 v0", "line 2, column 10: expected an index from 0 to 15"},
        {"vs_3_0\ndef c0, 1, 2, 3", "line 2, column 16: expected ','"},
        {"vs_3_0\nmov r0, c0, c1", "line 2, column 11: expected the end of the line"},
    };
    for (const auto& mistake : cases)
        EXPECT_THAT(refusal([&] { assemble(mistake.first); }), HasSubstr(mistake.second));
}

TEST(LegacyDecoder, RefusesBadTokens) {
    constexpr uint32_t ps_1_1 = 0xffff0101;
    constexpr uint32_t ps_3_0 = 0xffff0300;
    constexpr uint32_t r0 = 0x800f0000;
    const std::vector<std::pair<Words, std::string>> cases = {
        {{0xfffe0102, end}, "byte 0: there is no profile vs_1_2"},
        {{ps_3_0}, "byte 4: the shader is cut off before its end token"},
        {{ps_3_0, 0, 0x02000001, r0}, "byte 8: the shader is cut off before its end token"},
        {{ps_3_0, 0x0002fffe, end}, "cut off inside a comment of 2 words"},
        {{ps_3_0, 75, end}, "opcode 75 is unknown"},
        {{ps_3_0, 0xfff0, end}, "opcode 65520 is unknown"},
        {{ps_3_0, 0xfffd, end}, "ps_3_0 has no instruction phase"},
        {{ps_3_0, 0x03000001, r0, r0, r0, end}, "mov has a length of 3 words, but its operands take 2"},
        {{ps_3_0, 0x02000001, r0 + 32, r0, end}, "ps_3_0 has no register 32 of type 0"},
        {{ps_3_0, 0x02000001, r0, 0xf0e41800, end}, "ps_3_0 has no register 0 of type 31"},
        {{ps_3_0, 0x02000001, 0x80000000, r0, end}, "the destination has no components"},
        {{ps_3_0, 0x02000001, r0, 0x8ee40000, end}, "source modifier 14 is unknown"},
        {{ps_3_0, 0x03000001, r0, 0xa0e42000, r0, end}, "r0 cannot be an address"},
        {{ps_3_0, 0x02070029, r0, r0, end}, "comparison 7 is unknown"},
        {{ps_3_0, 0x0200001f, 0x8000000e, 0x900f0000, end}, "usage 14 is unknown"},
        {{ps_3_0, 0x0200001f, 0xa8000000, 0xa00f0800, end}, "texture type 5 is unknown"},
        {{ps_1_1, 1, 0x840f0000, r0, end}, "a result cannot be shifted by 4"},
        {{ps_1_1, 1, r0, 0xa0e42000, end}, "ps_1_1 has no relative addresses"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT(refusal([&] { list(bad.first); }), HasSubstr(bad.second));
}

/// Names a row-major float3x4[2] in c5 to c10 "m\n".
Words shader_with_table() {
    // clang-format off
    return {0xfffe0200, 0x0012fffe, 0x42415443,
            28, 0, 0xfffe0200, 1, 28, 0, 0,
            64, 0x00050002, 6, 48, 0,
            0x00030002, 0x00040003, 2, 0,
            0x00000a6d,
            end};
    // clang-format on
}

TEST(LegacyConstantTable, NamesRegisters) {
    d3dbcasm::Assembly shader{shader_with_table()};
    std::string warnings;
    const auto constants = d3dbc::read_constant_table(shader.bytes(), d3dbc::decode(shader.bytes()), warnings);
    ASSERT_EQ(constants.size(), 1U);
    EXPECT_THAT(constants[0], testing::FieldsAre("m\n", d3dbc::RegisterSet::floats, 5, 6, 2, 3, 3, 4, 2));
    EXPECT_EQ(warnings, "");
    EXPECT_THAT(list(shader.words), testing::ContainsRegex("\n//   m\\\\[xn][0a]* +c5 +6\n"));
}

TEST(LegacyConstantTable, IsIgnoredWhenDamaged) {
    constexpr size_t count_word = 6;
    Words words = shader_with_table();
    words[count_word] = 0xffffffff;
    EXPECT_THAT(list(words),
                testing::MatchesRegex("// warning: byte 12: the table of constants is ignored: .*\nvs_2_0\n"));
}

TEST(LegacyAssembly, ColoursAListing) {
    EXPECT_EQ(list(assemble("vs_2_0\nrep i0"), d3dasm::Colour::on),
              "\x1b[36mvs_2_0\x1b[m\n\x1b[36mrep\x1b[m \x1b[34mi0\x1b[m\n");
}

} // namespace
} // namespace d3dspv::test
