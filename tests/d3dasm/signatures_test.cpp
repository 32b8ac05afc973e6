#include "shaders.h"

#include "container/writer.h"
#include "support/refusal.h"

#include <gmock/gmock.h>

#include <sstream>

namespace d3dspv::test {
namespace {

using container::ComponentType;
using container::no_register;
using container::Signature;
using container::SystemName;
using testing::ElementsAre;
using testing::HasSubstr;

/// The headings' first words and the rows, with single spaces.
std::string tables_of(const std::string& assembly) {
    std::istringstream listing(Dxbc(assembly).listing());
    std::string result;
    for (std::string line; std::getline(listing, line) && line.starts_with("//");) {
        if (line == "//" || line.starts_with("// Name") || line.starts_with("// -") || line.starts_with("// no "))
            continue;
        std::istringstream words(line.substr(2));
        for (std::string word; words >> word && word != "signature:";)
            result += word + " ";
        result.back() = '\n';
    }
    return result;
}

std::vector<std::string> tags_of(const std::string& assembly) {
    const Dxbc shader(assembly);
    std::vector<std::string> tags;
    for (const container::Part& part : shader.container().parts())
        tags.emplace_back(part.tag);
    return tags;
}

TEST(SignatureTables, AreStoredAsFxcStoresThem) {
    const Dxbc shader(R"(
        // Input signature:
        // COLOR      1  yzw      2  NONE min16u  y w
        // Output signature:
        // SV_Target  3 xy        3 TARGET   int x
        // SV_Depth   0  N/A oDepth DEPTH  float YES
        ps_5_0)");
    EXPECT_EQ(shader.signatures().input,
              (Signature{{"COLOR", 1, SystemName::none, ComponentType::u32, 2, 0b1110, 0b1010, 0, 5}}));
    EXPECT_EQ(shader.signatures().output,
              (Signature{{"SV_Target", 3, SystemName::none, ComponentType::i32, 3, 0b0011, 0b1110},
                         {"SV_Depth", 0, SystemName::none, ComponentType::f32, no_register, 1, 0b1110}}));
}

TEST(SignatureTables, HavePatchConstantsWrittenByHullShadersAndReadByDomainShaders) {
    const std::string table = "// Patch Constant signature:\n// A 0 xy 0 NONE float x\n";
    EXPECT_EQ(Dxbc(table + "hs_5_0").signatures().patch_constant.at(0).usage_mask, 0b1110);
    EXPECT_EQ(Dxbc(table + "ds_5_0").signatures().patch_constant.at(0).usage_mask, 0b0001);
}

TEST(SignatureTables, KeepAnyNameAsText) {
    const Signature signature = {{"a b\n\x1b[2J\\", 0}, {"", 1}, {"m1:x", 2}, {"Name", 3}, {"no", 4}, {"-", 5}};
    const std::array parts = {container::write_signature("ISGN", signature), container::NewPart{"SHEX", {0x50, 2}}};
    const std::string listing = Dxbc(container::write_container(parts)).listing();
    EXPECT_THAT(listing, HasSubstr(R"(// a\x20b\x0a\x1b\x5b2J\x5c )"));
    EXPECT_EQ(Dxbc(listing).signatures().input, signature);
}

TEST(SignatureTables, AreBounded) {
    std::string table = "// Input signature:\n";
    EXPECT_THAT(refusal([&] { Dxbc(table + "// " + std::string(2000, 'A')).code(); }, Fault::limit),
                HasSubstr("the length of a semantic"));
    for (int i = 0; i < 2000; ++i)
        table += "// A 0 x 0 NONE float\n";
    EXPECT_THAT(refusal([&] { Dxbc(table).code(); }, Fault::limit), HasSubstr("the number of elements"));
}

TEST(SignatureTables, GoInThePartsThatCanHoldThem) {
    EXPECT_THAT(tags_of("vs_4_0"), ElementsAre("ISGN", "OSGN", "SHDR"));
    EXPECT_THAT(tags_of("gs_5_0"), ElementsAre("ISGN", "OSG5", "SHEX"));
    EXPECT_THAT(tags_of("hs_5_0"), ElementsAre("ISGN", "OSGN", "PCSG", "SHEX"));
    EXPECT_THAT(tags_of("ds_5_0\ndcl_output o0.x {min16f}"), ElementsAre("ISG1", "OSG1", "PSG1", "SHEX"));
}

TEST(DerivedSignatures, OfAVertexShader) {
    EXPECT_EQ(tables_of(R"(vs_5_0
        dcl_input v1.z
        dcl_input_sgv v0.x, vertex_id
        dcl_output_siv o0.xyzw, position
        dcl_output o1.x
        dcl_output o1.y
        dcl_output_siv o2.xyzw, clip_distance
        dcl_output_siv o3.x, clip_distance
        dcl_output_siv o3.y, cull_distance)"),
              "Input\n"
              "SV_VertexID 0 x 0 VERTID uint x\n"
              "TEXCOORD 1 xyz 1 NONE float z\n"
              "Output\n"
              "SV_Position 0 xyzw 0 POS float xyzw\n"
              "TEXCOORD 1 xy 1 NONE float xy\n"
              "SV_ClipDistance 0 xyzw 2 CLIPDST float xyzw\n"
              "SV_ClipDistance 1 x 3 CLIPDST float x\n"
              "SV_CullDistance 0 y 3 CULLDST float y\n");
}

TEST(DerivedSignatures, OfAPixelShader) {
    EXPECT_EQ(tables_of(R"(ps_5_0
        dcl_input_ps_siv linear noperspective v0.y, position
        dcl_input_ps_siv constant v1.x, rendertarget_array_index
        dcl_input_ps constant v1.z {min16i}
        dcl_input vCoverage
        dcl_output oDepthGE
        dcl_output oMask
        dcl_output o2.xy)"),
              "Input\n"
              "SV_Position 0 xyzw 0 POS float y\n"
              "SV_RenderTargetArrayIndex 0 x 1 RTINDEX uint x\n"
              "TEXCOORD 1 yz 1 NONE min16i z\n"
              "Output\n"
              "SV_Target 2 xy 2 TARGET float xy\n"
              "SV_DepthGreaterEqual 0 N/A oDepthGE DEPTHGE float YES\n"
              "SV_Coverage 0 N/A oMask COVERAGE uint YES\n");
}

TEST(DerivedSignatures, OfAGeometryShader) {
    EXPECT_EQ(tables_of(R"(gs_5_0
        dcl_input v[3][1].xy
        dcl_input vPrim
        dcl_stream m0
        dcl_output o0.x
        dcl_stream m2
        dcl_output o0.xy)"),
              "Input\n"
              "TEXCOORD 1 xy 1 NONE float xy\n"
              "SV_PrimitiveID 0 N/A primID PRIMID uint YES\n"
              "Output\n"
              "m0:TEXCOORD 0 x 0 NONE float x\n"
              "m2:TEXCOORD 0 xy 0 NONE float xy\n");
}

TEST(DerivedSignatures, OfAHullShader) {
    const std::string phases = R"(
        hs_fork_phase
        dcl_input vicp[3][0].xy
        dcl_output_siv o0.x, finalLineDetailTessFactor
        dcl_output o1.x
        hs_join_phase
        dcl_input vpc1.x
        dcl_output o1.y)";
    const std::string start = "Patch Constant\n"
                              "SV_TessFactor 1 x 0 LINEDET float x\n"
                              "PATCH 1 xy 1 NONE float xy\n"
                              "Input\n"
                              "TEXCOORD 0 xy 0 NONE float xy\n"
                              "Output\n";
    EXPECT_EQ(tables_of("hs_5_0" + phases), start + "TEXCOORD 0 xy 0 NONE float xy\n");
    EXPECT_EQ(tables_of("hs_5_0\nhs_control_point_phase\ndcl_input v[3][0].x\ndcl_output o4.x" + phases),
              start + "TEXCOORD 4 x 4 NONE float x\n");
}

TEST(DerivedSignatures, FillOnlyTheTablesThatAreMissing) {
    EXPECT_EQ(tables_of("// Output signature:\n// SV_Target 0 x 0 TARGET uint x\n"
                        "ps_5_0\ndcl_input_ps linear v0.x\ndcl_output o0.x"),
              "Input\nTEXCOORD 0 x 0 NONE float x\nOutput\nSV_Target 0 x 0 TARGET uint x\n");
}

} // namespace
} // namespace d3dspv::test
