#include "shaders.h"

#include "support/files.h"
#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const std::string compute = R"(cs_5_0
dcl_uav_structured u0, 4
dcl_input vThreadID.x
dcl_thread_group 64, 1, 1
store_structured u0.x, vThreadID.x, l(0), l(1.500000)
ret
)";

Source assembly(const std::string& text) {
    return {text, D3DSPV_SOURCE_TYPE_D3D_ASM};
}

std::string output_of(const Source& source, d3dspv_output_type type, uint32_t flags = 0) {
    return translate(source, {.output_type = type, .flags = flags}).text();
}

void expect_refusal(const Source& source, d3dspv_output_type type, d3dspv_result result, const std::string& start) {
    const Translation translation = try_translate(source, {.output_type = type});
    EXPECT_EQ(translation.result, result);
    EXPECT_THAT(translation.messages, StartsWith("shader: " + start));
}

TEST(AssemblyApi, GivesTheSameModuleFromTextAsFromItsContainer) {
    const std::string container = output_of(assembly(compute), D3DSPV_OUTPUT_DXBC_TPF);
    EXPECT_EQ(container, as_text(Dxbc(compute).bytes()));
    EXPECT_EQ(translate(assembly(compute)).text(), translate({container}).text());
    EXPECT_EQ(translate(assembly(compute)).properties().group_size[0], 64U);
}

TEST(AssemblyApi, TranslatesWithDerivedSignatures) {
    const Module module = translate(assembly(R"(ps_5_0
        dcl_input_ps_siv linear noperspective v0.z, position
        dcl_input_ps linear v1.yw
        dcl_output o0
        dcl_output oDepth
        mov o0, v1.ywyw
        mov oDepth, v0.z
        ret)"));
    EXPECT_EQ(module.properties().stage, D3DSPV_STAGE_PIXEL);
}

TEST(AssemblyApi, ConvertsAnyStageWithoutTranslatingIt) {
    const std::string hull = "hs_5_0\nhs_fork_phase\nfcall fp0[0][0]\nret\n";
    const Source container{output_of(assembly(hull), D3DSPV_OUTPUT_DXBC_TPF)};
    const Module listing = translate(container, {.output_type = D3DSPV_OUTPUT_D3D_ASM});
    EXPECT_THAT(listing.text(), EndsWith(hull));
    EXPECT_EQ(d3dspv_module_get_properties(listing.get()), nullptr);
    EXPECT_EQ(output_of(assembly(hull), D3DSPV_OUTPUT_D3D_ASM), listing.text());
    EXPECT_THAT(output_of(container, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_COMPILE_COLOUR), HasSubstr("\x1b[36mfcall"));
}

TEST(AssemblyApi, MendsAChecksumOnlyWhenToldToIgnoreIt) {
    const std::string container = output_of(assembly(compute), D3DSPV_OUTPUT_DXBC_TPF);
    Source edited{container + "other data"};
    edited.bytes[4] ^= 1;
    expect_refusal(edited, D3DSPV_OUTPUT_DXBC_TPF, D3DSPV_ERROR_CHECKSUM, "byte 4");
    expect_refusal(edited, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_ERROR_CHECKSUM, "byte 4");
    edited.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
    EXPECT_EQ(output_of(edited, D3DSPV_OUTPUT_DXBC_TPF), container);
}

TEST(AssemblyApi, GivesTheLineOfAMistakeInSyntaxOrMeaning) {
    const std::string start = "// first\ncs_5_0\ndcl_immediateConstantBuffer { {1, 2, 3, 4},\n{5, 6, 7, 8} }\n"
                              "dcl_temps 1\ndcl_thread_group 1, 1, 1\n\n";
    const auto expect_place = [&](const std::string& code, const std::string& place) {
        expect_refusal(assembly(start + code), D3DSPV_OUTPUT_SPIRV, D3DSPV_ERROR_INVALID_SHADER, place);
    };
    expect_place("mov r0, q", "line 8, column 9: expected a register");
    expect_place("nop\nmov r0, cb3[0]\nret", "line 9 (mov): ");
    expect_place("endif\nret", "line 8 (endif): ");
}

TEST(AssemblyApi, NamesTheWrongKindOfSource) {
    const std::string dxil = read_file(source_path("doc/examples/tint.dxil"));
    expect_refusal(assembly(dxil), D3DSPV_OUTPUT_SPIRV, D3DSPV_ERROR_INVALID_SHADER,
                   "line 1, column 1: this is bytecode");
    expect_refusal(assembly(""), D3DSPV_OUTPUT_SPIRV, D3DSPV_ERROR_INVALID_SHADER,
                   "line 1, column 1: expected a profile");
    expect_refusal({compute}, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_ERROR_INVALID_SHADER, "byte 0: this is text");
    expect_refusal({dxil}, D3DSPV_OUTPUT_DXBC_TPF, D3DSPV_ERROR_UNSUPPORTED, "writing DXIL as shader model 4 or 5");
    expect_refusal({"", D3DSPV_SOURCE_TYPE_VSIR}, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_ERROR_INVALID_ARGUMENT, "VSIR cannot");
}

TEST(AssemblyApi, ParsesTextButDoesNotListAParsedShader) {
    const Source source = assembly(compute);
    const d3dspv_source_info source_info = source.info();
    d3dspv_shader* shader = nullptr;
    ASSERT_EQ(d3dspv_shader_parse(&source_info, &shader, nullptr), D3DSPV_OK);
    const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .output_type = D3DSPV_OUTPUT_D3D_ASM};
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    EXPECT_EQ(d3dspv_shader_compile(shader, &info, &module, &messages), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_THAT(take_messages(messages), HasSubstr("only from d3dspv_translate()"));
    d3dspv_shader_free(shader);
}

} // namespace
} // namespace d3dspv::test
