// A listing as tools and people save it assembles like a clean one, in every shader model.
#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

struct SavedShader {
    std::string profile, first, last;
    d3dspv_output_type bytecode;

    std::string clean() const { return profile + "\n" + first + "\n" + last + "\n"; }
    Translation assemble(const std::string& text) const {
        return try_translate({text, D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = bytecode});
    }
};

const SavedShader saved_shaders[] = {
    {"ps_5_0\ndcl_output o0", "mov o0, l(1.0)", "ret", D3DSPV_OUTPUT_DXBC_TPF},
    {"ps_2_0", "mov r0, c0", "mov oC0, r0", D3DSPV_OUTPUT_D3DBC},
};

std::vector<std::string> saved_forms(const SavedShader& shader) {
    const auto& [profile, first, last, bytecode] = shader;
    return {
        "#if 0\r\n" + shader.clean() + "#endif\r\n\r\nconst BYTE g_main[] =\r\n{\r\n  68, 88,\r\n  66\r\n};\r\n",
        "Microsoft (R) Direct3D Shader Compiler 10.1\nCopyright (C) 2013 Microsoft. All rights reserved.\n\n" +
            shader.clean() + "compilation succeeded; no code produced\n",
        "Shader hash 1f2e3d4c-00000000-11111111-22222222\n\n" + shader.clean(),
        profile + "\nundecipherable custom data\n" + first + "\n" + last,
        "/* a\n // b */ " + profile + "\n/*\n" + first + "\n*/\n/**/" + first + " /* c */\n" + last + " // /* d",
        profile + ";\n" + first + " ; /* a */\n;\n" + last + ";; // b",
    };
}

TEST(SavedListing, AssemblesLikeACleanOne) {
    for (const SavedShader& shader : saved_shaders) {
        const std::string clean = shader.assemble(shader.clean()).module.text();
        for (const std::string& text : saved_forms(shader)) {
            const Translation saved = shader.assemble(text);
            EXPECT_EQ(saved.messages, "") << text;
            EXPECT_TRUE(saved.module.text() == clean) << text;
        }
    }
}

TEST(SavedListing, ThatWouldLoseCodeIsRefusedAtTheRightLine) {
    const SavedShader& shader = saved_shaders[0];
    const std::string header = "#if 0\n" + shader.clean() + "#endif\nconst BYTE g_main[] = {1};\n";
    const std::pair<std::string, const char*> cases[] = {
        {"ps_5_0\n/* a\nret\n", "line 2: the comment that starts here has no '*/'"},
        {"/* a\n b */ ps_5_0\n/**/ retrun", "line 3, column 6"},
        {"ps_5_0\nnop; ret", "line 2, column 4"},
        {"ps_5_0\n#if 0\nnop\n#endif\nret", "line 2, column 1"},
        {header + header, "line 8, column 1"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(shader.assemble(text).messages, testing::HasSubstr(message));
}

TEST(SavedListing, KeepsCommentMarksInMessagesAndInOldComments) {
    const Source message{"cs_5_0\ndcl_thread_group 1, 1, 1\nprintf \"a; /* b\"\nret", D3DSPV_SOURCE_TYPE_D3D_ASM};
    EXPECT_THAT(translate(message, {.output_type = D3DSPV_OUTPUT_D3D_ASM}).text(), testing::HasSubstr("\"a; /* b\""));
    const SavedShader& legacy = saved_shaders[1];
    EXPECT_TRUE(legacy.assemble("; /* a\n" + legacy.clean()).module.text() ==
                legacy.assemble(legacy.clean()).module.text());
}

TEST(SavedListing, InUtf16IsRefusedByNameEvenWithoutAMark) {
    for (const SavedShader& shader : saved_shaders) {
        std::string wide;
        for (const char letter : shader.clean())
            wide += {letter, '\0'};
        EXPECT_THAT(shader.assemble(wide).messages, testing::HasSubstr("UTF-16"));
        EXPECT_THAT(shader.assemble('\0' + wide).messages, testing::HasSubstr("UTF-16"));
    }
}

} // namespace
} // namespace d3dspv::test
