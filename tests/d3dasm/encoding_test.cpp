// Text beside its tokens, which are worked out from the format's header.
#include "shaders.h"

#include "tpf/instruction.h"

#include <gmock/gmock.h>

#include <set>

namespace d3dspv::test {
namespace {

using Words = std::vector<uint32_t>;

struct Encoding {
    std::string text;
    Words tokens;
};

std::string code_of(const Dxbc& shader, const std::string& profile) {
    const std::string listing = shader.listing();
    const std::string code = listing.substr(listing.find(profile) + profile.size() + 1);
    return code.substr(0, code.rfind("// the code ends without ret\n"));
}

Words tokens_of(const std::string& text, const std::string& profile = "ps_5_0") {
    const Words tokens = Dxbc(profile + "\n" + text).tokens();
    return {tokens.begin() + 2, tokens.end()};
}

void expect_both_ways(const std::vector<Encoding>& encodings, const std::string& profile = "ps_5_0") {
    for (const auto& [text, tokens] : encodings) {
        EXPECT_EQ(tokens_of(text, profile), tokens) << text;
        EXPECT_EQ(code_of(Dxbc(formatted("{}\n{}", profile, text)), profile), text + "\n");
    }
}

const std::vector<Encoding> declarations = {
    {"dcl_globalFlags", {0x0100006a}},
    {"dcl_globalFlags refactoringAllowed | forceEarlyDepthStencil | allResourcesBound", {0x0108286a}},
    {"dcl_constantbuffer CB2[9], dynamicIndexed", {0x04000859, 0x00208e46, 2, 9}},
    {"dcl_sampler s3, mode_comparison", {0x0300085a, 0x00106000, 3}},
    {"dcl_resource_texture2d (unorm,snorm,sint,uint) t1", {0x04001858, 0x00107000, 1, 0x4321}},
    {"dcl_resource_buffer (double,<continued>,<unused>,mixed) t1", {0x04000858, 0x00107000, 1, 0x6987}},
    {"dcl_resource_texture2dmsarray(8) (float,float,float,float) t1", {0x04084858, 0x00107000, 1, 0x5555}},
    {"dcl_resource_raw t2", {0x030000a1, 0x00107000, 2}},
    {"dcl_resource_structured t2, 16", {0x040000a2, 0x00107000, 2, 16}},
    {"dcl_uav_typed_texture3d_glc_rov (uint,uint,uint,uint) u1", {0x0403289c, 0x0011e000, 1, 0x4444}},
    {"dcl_uav_raw_glc u1", {0x0301009d, 0x0011e000, 1}},
    {"dcl_uav_structured_opc u1, 4", {0x0480009e, 0x0011e000, 1, 4}},
    {"dcl_tgsm_raw g0, 64", {0x0400009f, 0x0011f000, 0, 64}},
    {"dcl_tgsm_structured g1, 8, 32", {0x050000a0, 0x0011f000, 1, 8, 32}},
    {"dcl_input v[3][1].xy", {0x0400005f, 0x00201032, 3, 1}},
    {"dcl_input vPrim", {0x0200005f, 0x0000b000}},
    {"dcl_input vCoverage", {0x0200005f, 0x00023001}},
    {"dcl_input vDomain._", {0x0200005f, 0x0001c002}},
    {"dcl_input_sgv v1.x, vertex_id", {0x04000060, 0x00101012, 1, 6}},
    {"dcl_input_siv v[3][0].xyzw, position", {0x05000061, 0x002010f2, 3, 0, 1}},
    {"dcl_input_ps linear noperspective centroid v1.z {min16f}", {0x04002862, 0x80101042, 0x4001, 1}},
    {"dcl_input_ps_sgv constant v1.x, is_front_face", {0x04000863, 0x00101012, 1, 9}},
    {"dcl_input_ps_siv linear sample v1.y, clip_distance", {0x04003064, 0x00101022, 1, 2}},
    {"dcl_output oMask", {0x02000065, 0x0000f000}},
    {"dcl_output oDepthLE", {0x02000065, 0x00027001}},
    {"dcl_output_sgv o1.x, primitive_id", {0x04000066, 0x00102012, 1, 7}},
    {"dcl_output_siv o1.x, finalLineDensityTessFactor", {0x04000067, 0x00102012, 1, 22}},
    {"dcl_indexrange o2.x 3", {0x0400005b, 0x00102012, 2, 3}},
    {"dcl_temps 5", {0x02000068, 5}},
    {"dcl_indexableTemp x1[8], 4", {0x04000069, 1, 8, 4}},
    {"dcl_thread_group 8, 4, 2", {0x0400009b, 8, 4, 2}},
    {"dcl_inputprimitive triangleadj", {0x0100385d}},
    {"dcl_inputprimitive patch32", {0x0101385d}},
    {"dcl_outputtopology linestrip", {0x0100185c}},
    {"dcl_maxout 12", {0x0200005e, 12}},
    {"dcl_gsinstances 4", {0x020000ce, 4}},
    {"dcl_stream m2", {0x0300008f, 0x00110000, 2}},
    {"dcl_input_control_point_count 32", {0x01010093}},
    {"dcl_output_control_point_count 3", {0x01001894}},
    {"dcl_tessellator_domain domain_tri", {0x01001095}},
    {"dcl_tessellator_partitioning partitioning_fractional_even", {0x01002096}},
    {"dcl_tessellator_output_primitive output_triangle_cw", {0x01001897}},
    {"dcl_hs_max_tessfactor l(64.000000)", {0x02000098, 0x42800000}},
    {"dcl_hs_fork_phase_instance_count 3", {0x02000099, 3}},
    {"dcl_hs_join_phase_instance_count 2", {0x0200009a, 2}},
    {"dcl_function_body fb7", {0x02000090, 7}},
    {"dcl_function_table ft1 = {fb2, fb3}", {0x05000091, 1, 2, 2, 3}},
    {"dcl_function_table ft1 = {}", {0x03000091, 1, 0}},
    {"dcl_interface_dynamicindexed fp3[4][1] = {ft6, ft7}", {0x06000892, 3, 1, 0x40002, 6, 7}},
    {"dcl_immediateConstantBuffer { { 1.000000, 0, -1, 0x00010000},\n"
     "                              { 1, 2, 3, 4} }",
     {0x1835, 10, 0x3f800000, 0, 0xffffffff, 0x10000, 1, 2, 3, 4}},
};

TEST(Encoding, OfDeclarations) {
    expect_both_ways(declarations);
}

TEST(Encoding, OfRanges) {
    expect_both_ways(
        {
            {"dcl_constantbuffer CB1[2:3][4], immediateIndexed, space=5", {0x07000059, 0x00308e46, 1, 2, 3, 4, 5}},
            {"dcl_sampler S1[2:*], mode_default, space=5", {0x0600005a, 0x00306e46, 1, 2, 0xffffffff, 5}},
            {"dcl_resource_buffer (sint,sint,sint,sint) T1[2:3], space=5",
             {0x07000858, 0x00307e46, 1, 2, 3, 0x3333, 5}},
            {"dcl_uav_structured U1[2:3], 16, space=5", {0x0700009e, 0x0031ee46, 1, 2, 3, 16, 5}},
            {"mov r0.x, CB1[r2.y + 3][4].z { nonuniform }",
             {0x0a000036, 0x00100012, 0, 0x8630802a, 0x20001, 1, 3, 0x0010001a, 2, 4}},
        },
        "ps_5_1");
}

TEST(Encoding, OfOperands) {
    expect_both_ways({
        {"mov o[r1.y + 0].xz, -|v2.wzyx|", {0x07000036, 0x00902052, 0x0010001a, 1, 0x801011b6, 0xc1, 2}},
        {"mov oMask, icb[3].x", {0x04000036, 0x0000f001, 0x0010900a, 3}},
        {"mov r0.x, x1[x2[r3.x + -1].y + 0].z",
         {0x0a000036, 0x00100012, 0, 0x0420302a, 1, 0x0620301a, 2, 0xffffffff, 0x0010000a, 3}},
        {"mov r0.x, l(1,2.000000,0,-1)", {0x08000036, 0x00100012, 0, 0x4002, 1, 0x40000000, 0, 0xffffffff}},
        {"frc null, l(1.000000, 0.000000, 0.500000, 1.#INF00)",
         {0x0700001a, 0xd000, 0x4002, 0x3f800000, 0, 0x3f000000, 0x7f800000}},
        {"dmov r0.xy, d(1.000000l, -2.000000l)", {0x080000c7, 0x00100032, 0, 0x5002, 0, 0x3ff00000, 0, 0xc0000000}},
        {"dmov r0.xy, d(1.000000l)", {0x060000c7, 0x00100032, 0, 0x5001, 0, 0x3ff00000}},
        {"min r0.x {min16f}, |r1.x {min16f}|, l(0.000000) {def32 as min16f}",
         {0x09000033, 0x80100012, 0x4001, 0, 0x8010000a, 0x4081, 1, 0x4001, 0}},
        {"itof r0.x, r1.x {min16i}", {0x0600002b, 0x00100012, 0, 0x8010000a, 0x10001, 1}},
        {"atomic_iadd u1, vPrim, l(1)", {0x060000ad, 0x0011e000, 1, 0xb001, 0x4001, 1}},
        {"callc_z vPrim, l2", {0x04000005, 0xb001, 0x0010a000, 2}},
        {"fcall fp3[r0.x + 0][2]", {0x06000078, 2, 0x04213000, 3, 0x0010000a, 0}},
    });
}

TEST(Encoding, OfSuffixes) {
    expect_both_ways({
        {"retc_nz vPrim", {0x0204003f, 0xb001}},
        {"discard_z vPrim", {0x0200000d, 0xb001}},
        {"sync_uglobal_g_t", {0x010058be}},
        {"sync_ugroup", {0x010020be}},
        {"mov_sat [precise(xw)] null, vPrim", {0x03482036, 0xd000, 0xb001}},
        {"mov [precise] null, vPrim", {0x03780036, 0xd000, 0xb001}},
        {"sampleinfo_uint null, rasterizer.x", {0x0300086f, 0xd000, 0xe00a}},
        {"resinfo_rcpFloat null, vPrim, t0.xyzw", {0x0500083d, 0xd000, 0xb001, 0x00107e46, 0}},
        {"resinfo_indexable(texture2d)(float,float,float,float)_uint null, vPrim, t0.xyzw",
         {0x8700103d, 0x800000c2, 0x00155543, 0xd000, 0xb001, 0x00107e46, 0}},
        {"ld_aoffimmi_indexable [precise(x)](-8,7,1)(texture3d)(uint,uint,uint,uint) null, vPrim, t0.xyzw",
         {0x8808002d, 0x8002f001, 0x80000142, 0x00111103, 0xd000, 0xb001, 0x00107e46, 0}},
        {"bufinfo_indexable(structured_buffer, stride=80)(mixed,mixed,mixed,mixed) null, t0.xyzw",
         {0x86000079, 0x80028302, 0x00199983, 0xd000, 0x00107e46, 0}},
        {"gather4_po null, l(0x3f000000), l(1), t0.xyzw, s0.y",
         {0x0a00007f, 0xd000, 0x4001, 0x3f000000, 0x4001, 1, 0x00107e46, 0, 0x0010601a, 0}},
    });
}

TEST(Encoding, OfCustomData) {
    expect_both_ways({
        {R"(printf "a"//\\\n\x1b", r1.x)", {0x2035, 11, 0x200102, 1, 7, 1, 2, 0x0010000a, 1, 0x2f2f2261, 0x001b0a5c}},
        {R"(errorf "")", {0x2035, 8, 0x200103, 1, 0, 0, 0, 0}},
        {"customdata 2, {0x00000001, 0xffffffff}", {0x1035, 4, 1, 0xffffffff}},
        {"customdata 3, {0x00000001}", {0x1835, 3, 1}},
    });
}

TEST(Encoding, KeepsWhatFxcDoesNotList) {
    expect_both_ways({
        {"samplepos null, t0.xyxx, vPrim  // unused words: 0x00000000", {0x0600006e, 0xd000, 0x00107046, 0, 0xb001, 0}},
        {"ret  // unused bits: 0x00002000 unused words: 0x00000001 0x00000002", {0x0300203e, 1, 2}},
    });
}

TEST(Encoding, OfATableTooLongForTheLengthField) {
    Encoding table{"dcl_function_table ft0 = {fb1", {0x80000091, 204, 0, 200}};
    for (int i = 1; i < 200; ++i)
        table.text += ", fb1";
    table.text += "}";
    table.tokens.resize(204, 1);
    expect_both_ways({table});
}

TEST(Encoding, OfShortForms) {
    const std::vector<std::pair<std::string, std::string>> forms = {
        {"mov r0, r1", "mov r0.xyzw, r1.xyzw"},
        {"mov r0, r1.zx", "mov r0.xyzw, r1.zxxx"},
        {"dmov r0, r1.zw", "dmov r0.xyzw, r1.zwzw"},
        {"add r0, l(1), l(0x1)", "add r0.xyzw, l(1.0), l(1e-45)"},
        {"mov r0, x0[r1.x]", "mov r0, x0[r1.x + 0]"},
        {"mov r0, x0[r1.x-2]", "mov r0, x0[r1.x + -2]"},
        {"store_raw u0, l(0), r0", "store_raw u0.xyzw, l(0), r0.xyzw"},
        {"sample r0, v0, t0, s0", "sample r0.xyzw, v0.xyzw, t0.xyzw, s0"},
        {"MOV_SAT R0.XY , - CB0 [ 1 ] .X", "mov_sat r0.xy, -cb0[1].x"},
        {"discard r0.x", "discard_nz r0.x"},
        {"sync_t_g", "sync_g_t"},
        {"dcl_input_ps_sgv v0.x, sampleIndex", "dcl_input_ps_sgv constant v0.x, sampleIndex"},
        {"dcl_resource_texture2dms (sint,sint,sint,sint) t0", "dcl_resource_texture2dms(0) (sint,sint,sint,sint) t0"},
        {"dcl_immediateConstantBuffer {\n  // one\n  {1,2,3,4}\n}", "dcl_immediateConstantBuffer { { 1, 2, 3, 4} }"},
    };
    for (const auto& [short_form, full_form] : forms)
        EXPECT_EQ(tokens_of(short_form), tokens_of(full_form)) << short_form;
}

/// An instruction with a register for each operand.
std::string example_of(const tpf::OpcodeInfo& info) {
    if (info.mnemonic == "fcall")
        return "fcall fp0[0][0]";
    const std::set<std::string_view> conditional = {"breakc", "callc", "continuec", "discard", "if", "retc"};
    std::string text = formatted("{}{}", info.mnemonic, conditional.contains(info.mnemonic) ? "_nz" : "");
    for (size_t i = 0; i < info.destinations.size() + info.sources.size(); ++i)
        append(text, "{} r{}.x", i == 0 ? "" : ",", i);
    return text;
}

TEST(Encoding, ReachesEveryOpcode) {
    std::set<uint32_t> declared;
    for (const Encoding& declaration : declarations)
        declared.insert(bit_field(declaration.tokens[0], 0, 11));
    for (uint32_t opcode = 0; opcode < tpf::opcode_count; ++opcode) {
        const tpf::OpcodeInfo& info = tpf::opcode_table[opcode];
        if (info.mnemonic.empty() || declared.contains(opcode))
            continue;
        ASSERT_FALSE(info.mnemonic.starts_with("dcl_")) << info.mnemonic << " has no example";
        const std::string text = example_of(info);
        EXPECT_EQ(bit_field(tokens_of(text).at(0), 0, 11), opcode) << text;
        EXPECT_EQ(code_of(Dxbc("ps_5_0\n" + text), "ps_5_0"), text + "\n");
    }
}

TEST(Encoding, ReachesEveryRegister) {
    // In the order of their types.
    const std::vector<std::string> registers = {"r1.x",
                                                "v1.x",
                                                "o1.x",
                                                "x1[2].x",
                                                "l(1)",
                                                "d(1.000000l)",
                                                "s1",
                                                "t1.x",
                                                "cb1[2].x",
                                                "icb[1].x",
                                                "l1",
                                                "vPrim",
                                                "oDepth",
                                                "null",
                                                "rasterizer.x",
                                                "oMask",
                                                "m1",
                                                "fb1",
                                                "ft1",
                                                "fp1[2]",
                                                "fi1.x",
                                                "fo1.x",
                                                "vOutputControlPointID",
                                                "vForkInstanceID.x",
                                                "vJoinInstanceID.x",
                                                "vicp[1][2].x",
                                                "vocp[1][2].x",
                                                "vpc1.x",
                                                "vDomain.x",
                                                "this[1].x",
                                                "u1.x",
                                                "g1.x",
                                                "vThreadID.x",
                                                "vThreadGroupID.x",
                                                "vThreadIDInGroup.x",
                                                "vCoverage.x",
                                                "vThreadIDInGroupFlattened.x",
                                                "vGSInstanceID.x",
                                                "oDepthGE",
                                                "oDepthLE",
                                                "vCycleCounter.x",
                                                "oStencilRef",
                                                "vInnerCoverage.x"};
    ASSERT_EQ(registers.size(), tpf::register_type_count);
    for (uint32_t type = 0; type < registers.size(); ++type) {
        const std::string text = "mov null, " + registers[type];
        EXPECT_EQ(bit_field(tokens_of(text).at(2), 12, 8), type) << text;
        EXPECT_EQ(code_of(Dxbc("ps_5_0\n" + text), "ps_5_0"), text + "\n");
    }
}

} // namespace
} // namespace d3dspv::test
