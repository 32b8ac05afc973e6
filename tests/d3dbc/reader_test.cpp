// What drawing cannot show: refusals, limits, reflection, and what a module leaves out.
#include "d3dbc/reader.h"
#include "d3dbcasm/assembler.h"
#include "support/translate.h"

#include <gmock/gmock.h>

#include <random>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

Source assembly(std::string text) {
    return {std::move(text), D3DSPV_SOURCE_TYPE_D3D_ASM};
}

Translation translate_with(const Source& source, const std::vector<d3dspv_parameter>& parameters) {
    const d3dspv_parameter_info info{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, parameters.data(),
                                     size32(parameters)};
    return try_translate(source, {.next = &info});
}

TEST(LegacyReader, RefusesWhatHasNoMeaning) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"vs_3_0\nmov o0, c0", "line 2 (mov): o0 is not declared"},
        {"ps_3_0\nmov r0, v1", "v1 is not declared"},
        {"ps_2_0\ntexld r0, t0, s3", "s3 is not declared"},
        {"ps_2_0\ntexld r0, t0, c3", "c3 is not a sampler"},
        {"ps_3_0\ndcl_normal v0\ndcl_normal v1", "line 3 (dcl): NORMAL0 is declared twice"},
        {"vs_2_0\ndcl r0", "r0 cannot be declared"},
        {"vs_2_0\ndef i0, 0, 0, 0, 0", "the instruction cannot define i0"},
        {"vs_2_0\nmov c0, r0", "c0 cannot be written"},
        {"ps_1_4\nmov t0, r0", "t0 cannot be written"},
        {"vs_2_0\nmov r0, oPos", "oPos cannot be read"},
        {"vs_2_0\nmov r0, r1[a0.x]", "r1 cannot have a relative address"},
        {"vs_2_0\nmov oT0[a0.x], r0", "oT0 cannot have a relative address"},
        {"vs_2_0\nrep i0\nmov r0, c[aL]\nendrep", "aL is used outside any loop"},
        {"vs_2_x\nmov p0, r0", "setp must write p0, and no other instruction may"},
        {"vs_2_x\nmov r0, !r0", "only a condition can have the modifier !"},
        {"vs_2_x\nif r0.x\nendif", "a condition must be p0 or b#"},
        {"vs_2_0\nrep c0\nendrep", "c0 is not an integer constant"},
        {"vs_2_0\nrep i0\nendloop", "there is no loop for this instruction to end"},
        {"vs_2_0\nrep i0\nif b0\nendrep\nendif", "there is no matching loop"},
        {"vs_2_0\nif b0\nelse\nelse\nendif", "there is no matching if"},
        {"vs_2_0\nnop\nif b0", "line 3 (if): the if or loop has no end"},
        {"vs_2_x\nbreak", "it is outside any loop"},
        {"vs_2_0\ncall l1\nret", "there is no label l1"},
        {"vs_2_0\nret\nlabel l1\nlabel l1", "there are two labels l1"},
        {"vs_2_0\nif b0\nret\nendif", "line 3 (ret): the program or subroutine ends inside an if or a loop"},
        {"vs_2_0\nm4x4 r0, v0, r30", "the matrix at r30 runs past the last register"},
        {"vs_3_0\nsincos r0.zw, r1.x", "the mask has none of the result's 2 components"},
        {"ps_1_1\ntex r0", "r0 is not the register of a texture stage"},
        {"ps_1_1\ntex t0\ntexm3x3pad t1, t0\ntexm3x3tex t2, t0", "the instruction must follow 2 pad instructions"},
    };
    for (const auto& [text, message] : cases) {
        const Translation translation = try_translate(assembly(text));
        EXPECT_EQ(translation.result, D3DSPV_ERROR_INVALID_SHADER) << text;
        EXPECT_THAT(translation.messages, HasSubstr(message));
    }
}

TEST(LegacyReader, BoundsItsWork) {
    std::string doubling = "vs_3_0\n";
    for (int label = 0; label < 24; ++label)
        append(doubling, "call l{0}\ncall l{0}\nret\nlabel l{0}\n", label);
    std::string nested = "vs_3_0\n";
    for (int depth = 0; depth < 2000; ++depth)
        nested += "if b0\n";
    std::string many_semantics = "vs_3_0\n";
    for (int index = 0; index < 16; ++index)
        append(many_semantics, "dcl_depth{0} o{0}.x\ndcl_sample{0} o{0}.y\n", index);

    const std::vector<std::pair<std::string, std::string>> cases = {
        {"vs_3_0\ncall l0\nret\nlabel l0\ncall l0", "line 5 (call): the "},
        {doubling, "the number of instructions"},
        {nested, "the nesting"},
        {many_semantics, "the number of locations"},
    };
    for (const auto& [text, message] : cases) {
        const Translation translation = try_translate(assembly(text));
        EXPECT_EQ(translation.result, D3DSPV_ERROR_LIMIT) << message;
        EXPECT_THAT(translation.messages, HasSubstr(message));
    }
}

TEST(LegacyReader, WarnsWhenTwoSemanticsWantOneLocation) {
    EXPECT_EQ(try_translate(assembly("vs_3_0\ndcl_texcoord8 o0\ndcl_texcoord15 o1\ndcl_color2 o2")).messages, "");
    EXPECT_THAT(try_translate(assembly("vs_3_0\ndcl_texcoord8 o0\ndcl_depth o1")).messages,
                HasSubstr("DEPTH0 moves to location 27 because TEXCOORD8 uses its default location"));
}

TEST(LegacyReader, ConstantDefaultsCostNothing) {
    std::vector<d3dspv_parameter> defaults = {{D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, D3DSPV_PARAMETER_CONSTANT, {8}}};
    for (const d3dspv_parameter_name name :
         {D3DSPV_PARAMETER_FOG_SOURCE, D3DSPV_PARAMETER_FOG_MODE, D3DSPV_PARAMETER_POINT_SPRITE,
          D3DSPV_PARAMETER_FLAT_SHADING, D3DSPV_PARAMETER_CLIP_PLANE_MASK, D3DSPV_PARAMETER_CLIP_PLANE_0,
          D3DSPV_PARAMETER_SAMPLER_DIMENSIONS, D3DSPV_PARAMETER_PROJECTED_SAMPLERS, D3DSPV_PARAMETER_SHADOW_SAMPLERS,
          D3DSPV_PARAMETER_UNBOUND_SAMPLERS})
        defaults.push_back({name});
    for (const char* text : {"ps_1_1\ntex t0\nmul r0, t0, v0", "vs_1_1\nmov oPos, v0"})
        EXPECT_EQ(translate_with(assembly(text), defaults).module.text(), translate(assembly(text)).text()) << text;
}

TEST(LegacyReader, AlphaIsTestedAtEightBitsByDefault) {
    const auto with_bits = [](std::optional<uint32_t> bits) {
        std::vector<d3dspv_parameter> state = {{D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, D3DSPV_PARAMETER_CONSTANT, {5}}};
        if (bits)
            state.push_back({D3DSPV_PARAMETER_ALPHA_TEST_PRECISION, D3DSPV_PARAMETER_CONSTANT, {*bits}});
        return translate_with(assembly("ps_2_0\nmov oC0, c0"), state).module.text();
    };
    EXPECT_EQ(with_bits(std::nullopt), with_bits(8));
    EXPECT_NE(with_bits(std::nullopt), with_bits(0));
    EXPECT_EQ(with_bits(32), with_bits(0));
}

TEST(LegacyReader, AddsNoOutputPastTheLocationsThatVulkanPromises) {
    const auto outputs_of = [](const std::string& more) {
        const d3dbcasm::Assembly code = d3dbcasm::assemble("vs_3_0\ndcl_position o0\nmov o0, c0\n" + more);
        std::string warnings;
        return d3dbc::read(d3dbc::decode(code.bytes()), {}, warnings).varyings.size();
    };
    EXPECT_EQ(outputs_of(""), 15U);
    EXPECT_EQ(outputs_of("dcl_psize o1\nmov o1, c0"), 14U);
}

TEST(LegacyReader, NoPassThroughShaderFollowsIt) {
    for (const char* text : {"vs_2_0\nmov oPos, c0\nmov oT0, c0", "vs_3_0\ndcl_position o0\nmov o0, c0"}) {
        const Source source = assembly(text);
        const d3dspv_source_info info = source.info();
        d3dspv_shader* shader = nullptr;
        ASSERT_EQ(d3dspv_shader_parse(&info, &shader, nullptr), D3DSPV_OK);
        d3dspv_blob* blob = nullptr;
        char* messages = nullptr;
        EXPECT_EQ(d3dspv_make_pass_through(&d3dspv_shader_get_signatures(shader)->outputs, D3DSPV_PRIMITIVE_POINTS,
                                           &blob, &messages),
                  D3DSPV_ERROR_UNSUPPORTED);
        EXPECT_THAT(take_messages(messages), HasSubstr("models 1 to 3"));
        d3dspv_shader_free(shader);
    }
}

TEST(LegacyReader, BindsOnlyWhatItReads) {
    const Source source = assembly("ps_2_0\ndef c0, 1, 2, 3, 4\ndcl t0\ndcl_2d s0\ndcl_2d s1\ndcl_2d s2\n"
                                   "texld r0, t0, s1\ntexld r1, t0, s2\nmad oC0, r0, r1, c0");
    const Translation translation =
        translate_with(source, {{D3DSPV_PARAMETER_UNBOUND_SAMPLERS, D3DSPV_PARAMETER_CONSTANT, {0b010}}});
    std::vector<std::pair<d3dspv_register_class, uint32_t>> registers;
    for (const d3dspv_binding& binding : translation.module.bindings())
        registers.emplace_back(binding.register_class, binding.first_register);
    EXPECT_THAT(registers, ElementsAre(FieldsAre(D3DSPV_REGISTER_SRV, 2), FieldsAre(D3DSPV_REGISTER_SAMPLER, 2)));
}

std::vector<std::string> describe(const container::Signature& signature) {
    std::vector<std::string> rows;
    for (const container::SignatureElement& element : signature)
        rows.push_back(formatted("{}{} in {} of {:x} using {:x} as {}", element.semantic, element.semantic_index,
                                 static_cast<int32_t>(element.register_index), element.mask, element.usage_mask,
                                 number(element.system_name)));
    return rows;
}

TEST(LegacyReader, ReflectsSignaturesAndDefinitions) {
    const auto reflect = [](const char* text) {
        return d3dbc::reflect(d3dbc::decode(d3dbcasm::assemble(text).bytes()));
    };
    const d3dbc::Reflection vertex =
        reflect("vs_1_1\ndef c7, 0, 0, 0, 1\ndcl_normal1 v3\nmov oPos, v0\nmov oT2.xy, v3.z");
    EXPECT_THAT(describe(vertex.signatures.input),
                ElementsAre("NORMAL1 in 3 of f using 4 as 0", "0 in 0 of f using f as 0"));
    EXPECT_THAT(describe(vertex.signatures.output),
                ElementsAre("POSITION0 in -1 of f using 0 as 1", "TEXCOORD2 in 2 of f using c as 0"));
    EXPECT_THAT(vertex.definitions, ElementsAre(FieldsAre(7, ElementsAre(0, 0, 0, 0x3f800000))));

    const d3dbc::Reflection pixel = reflect("ps_3_0\ndcl_fog v1.w\ndcl vFace\nmov oC1, v1.w\nmov oDepth, vFace");
    EXPECT_THAT(describe(pixel.signatures.input),
                ElementsAre("FOG0 in 1 of 8 using 8 as 0", "VFACE0 in -1 of f using f as 9"));
    EXPECT_THAT(describe(pixel.signatures.output),
                ElementsAre("COLOR1 in 1 of f using 0 as 64", "DEPTH0 in -1 of f using 0 as 65"));
}

constexpr std::array shaders_to_damage = {
    "vs_1_1\ndcl_position v0\nmov a0.x, v1\nm4x4 oPos, v0, c2[a0.x]\nlit oD0, v1\nexpp r0, v0.x\ndst oT1, r0, c0\n"
    "mov oFog, r0.x\nmov oPts, c1.y",
    "vs_3_0\ndef c1, 1, 0, 2, 3\ndefi i0, 3, 0, 1, 0\ndcl_position v0\ndcl_2d s0\ndcl_position o0\ndcl_color o1\n"
    "dcl_fog o2.x\nloop aL, i0\nsetp_lt p0, v0[aL], c0[aL]\n(p0) add o1[aL], r0, c1\ncallnz l1, !p0.x\nbreakp p0.y\n"
    "endloop\ntexldl o0, v0, s0\nret\nlabel l1\nrep i1\nif b0\nbreak\nelse\nnrm r0, r1\nendif\nsincos r1.xy, r0.x\n"
    "endrep\nret",
    "ps_1_3\ndef c0, 1, 0, 0, 1\ntex t0\ntexbeml t1, t0\ntexm3x2pad t2, t0\ntexm3x2depth t3, t0\ntexkill t1\n"
    "texm3x3pad t1, t0\ntexm3x3pad t2, t0_bx2\ntexm3x3vspec t3, t0\ndp3_sat r0.rgb, t3, v0\n+cnd r0.a, r0.a, c0, 1-t1",
    "ps_1_4\ntexld r0, t0_dw.xyw\ntexcrd r5.rgb, t1\nbem r1.rg, r0, r5\nphase\ntexdepth r5\ntexld r2, r1\n"
    "lrp_x2 r0, v1, r2, -r0_bias",
    "ps_3_0\ndcl_texcoord v0.xy\ndcl_color v0.zw\ndcl vPos.xy\ndcl vFace\ndcl_2d s0\ndcl_cube s1\ntexldp r0, v0, s0\n"
    "dsx r1, vPos\nif_gt vFace, c0.x\ntexldd r0, r0, s1, r1, r1\ntexkill r0\nendif\ncrs r1.xyz, r0, c1\n"
    "pow oDepth, r1.x, r0.y\ncmp oC0, -r0_abs, r1, c2",
};

/// Up to the end token.
std::string bytecode_of(const Source& source) {
    return translate(source, {.output_type = D3DSPV_OUTPUT_D3DBC}).text();
}

/// Whatever is accepted must be valid, which the translation checks, and must survive printing and assembling.
TEST(LegacyReader, SurvivesDamage) {
    constexpr int tries_per_shader = 150;
    std::vector<d3dspv_parameter> late;
    for (uint32_t name = D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION; name <= D3DSPV_PARAMETER_ALPHA_TEST_PRECISION; ++name)
        late.push_back(
            {static_cast<d3dspv_parameter_name>(name), D3DSPV_PARAMETER_SPECIALISATION_CONSTANT, {}, 4 * name});

    std::mt19937 random(GTEST_FLAG_GET(random_seed));
    for (const char* text : shaders_to_damage) {
        const std::string sound = bytecode_of(assembly(text));
        int accepted = 0;
        for (int attempt = 0; attempt < tries_per_shader; ++attempt) {
            Source source{sound};
            for (int flips = attempt % 3; flips >= 0; --flips) {
                char& byte = source.bytes[random() % sound.size()];
                byte = static_cast<char>(byte ^ 1 << random() % 8);
            }
            const Translation translation = attempt % 4 == 0 ? translate_with(source, late) : try_translate(source);
            ASSERT_NE(translation.result, D3DSPV_ERROR_INTERNAL) << translation.messages;
            if (translation.result != D3DSPV_OK)
                continue;
            ++accepted;
            const std::string listing = translate(source, {.output_type = D3DSPV_OUTPUT_D3D_ASM}).text();
            ASSERT_EQ(bytecode_of(assembly(listing)), bytecode_of(source)) << listing;
        }
        EXPECT_GT(accepted, 0) << text;
    }
}

} // namespace
} // namespace d3dspv::test
