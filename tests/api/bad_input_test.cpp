// Input that is not a shader, or is a damaged one.
#include "api/shaders.h"

#include <random>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr size_t checksum_offset = 4;
constexpr size_t checksum_size = 16;

TEST(BadInput, AnEmptyFileIsCalledEmpty) {
    EXPECT_THAT(refusal_of({""}, D3DSPV_ERROR_INVALID_SHADER), HasSubstr("empty"));
}

TEST(BadInput, HlslIsCalledText) {
    const std::string hlsl = behaviour_shader("tint.hlsl").bytes;
    std::string utf16 = "\xff\xfe";
    for (const char letter : hlsl)
        utf16 += {letter, '\0'};
    for (const std::string& text : {hlsl, "\xef\xbb\xbf" + hlsl, utf16})
        EXPECT_THAT(refusal_of({text}, D3DSPV_ERROR_INVALID_SHADER), AllOf(HasSubstr("text"), HasSubstr("HLSL")));
}

TEST(BadInput, SpirvIsCalledSpirv) {
    const std::string spirv = translate(behaviour_shader("tint.dxil")).text();
    EXPECT_THAT(refusal_of({spirv}, D3DSPV_ERROR_INVALID_SHADER), HasSubstr("SPIR-V"));
}

TEST(BadInput, AFileCutAnywhereIsCalledCutOff) {
    for (const Source& whole : both_containers("tint")) {
        for (size_t size = 4; size < whole.bytes.size() && !HasFailure(); ++size) {
            EXPECT_THAT(refusal_of({whole.bytes.substr(0, size)}, D3DSPV_ERROR_INVALID_SHADER),
                        AllOf(HasSubstr("byte " + std::to_string(size)), HasSubstr("cut off")));
        }
    }
}

TEST(BadInput, AWrongChecksumIsRefusedUnlessIgnored) {
    for (Source source : both_containers("tint")) {
        const std::string expected = translate(source).text();
        source.bytes[checksum_offset] ^= 1;
        EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_CHECKSUM), AllOf(HasSubstr("byte 4"), HasSubstr("checksum")));
        source.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
        EXPECT_EQ(translate(source).text(), expected);
    }
}

TEST(BadInput, AnUnsignedContainerOrOneWithATailIsAccepted) {
    for (Source source : both_containers("tint")) {
        const std::string expected = translate(source).text();
        EXPECT_EQ(translate({source.bytes + "an engine's own data"}).text(), expected);
        source.bytes.replace(checksum_offset, checksum_size, checksum_size, '\0');
        EXPECT_EQ(translate(source).text(), expected);
    }
}

TEST(BadInput, WhatIsNotSupportedIsNamedWithItsPlace) {
    EXPECT_THAT(refusal_of(read_source("tests/api/shaders/unsupported.dxil"), D3DSPV_ERROR_UNSUPPORTED),
                AllOf(ContainsRegex("atomic operation.* not supported"), ContainsRegex("byte [0-9]")));

    const Source assembly{"cs_5_0\ndcl_thread_group 1, 1, 1\nret\n", D3DSPV_SOURCE_TYPE_D3D_ASM};
    Source container{.bytes = translate(assembly, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text(),
                     .flags = D3DSPV_SOURCE_IGNORE_CHECKSUM};
    constexpr size_t version_after_tag = 8;
    container.bytes[container.bytes.find("SHEX") + version_after_tag] = 0x60;
    EXPECT_THAT(refusal_of(container, D3DSPV_ERROR_UNSUPPORTED), ContainsRegex("shader model 6.* not supported"));
}

TEST(BadInput, TextThatIsNotVsirGetsItsLine) {
    std::string text = translate(behaviour_shader("tint.dxil"), {.output_type = D3DSPV_OUTPUT_VSIR}).text();
    text.insert(text.find('\n') + 1, "nonsense\n");
    EXPECT_THAT(refusal_of({text, D3DSPV_SOURCE_TYPE_VSIR}, D3DSPV_ERROR_INVALID_SHADER), HasSubstr("line 2"));
}

TEST(BadInput, InputPastTheLimitIsRefused) {
    Source source = behaviour_shader("tint.dxil");
    source.bytes.resize((size_t{256} << 20) + 1);
    EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_LIMIT), HasSubstr("limit"));
}

/// Damage may leave a shader that means something else, so the only promise is an orderly answer.
void expect_orderly_answer(const Source& source) {
    const d3dspv_source_info info = source.info();
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_translate(&info, nullptr, &module, &messages);
    const Module owner(module);
    const std::string text = take_messages(messages);
    EXPECT_THAT(result, AnyOf(D3DSPV_OK, D3DSPV_ERROR_INVALID_SHADER, D3DSPV_ERROR_UNSUPPORTED, D3DSPV_ERROR_LIMIT,
                              D3DSPV_ERROR_MISSING_FEATURE))
        << text;
    EXPECT_EQ(module != nullptr, result == D3DSPV_OK);
    EXPECT_TRUE(result == D3DSPV_OK || !text.empty());
}

TEST(BadInput, AFlippedBitGetsAnOrderlyAnswer) {
    std::mt19937 random(1);
    for (const char* name : {"flow", "sampling", "resource_arrays", "groupshared", "discard", "clip_vertex"}) {
        for (const Source& whole : both_containers(name)) {
            for (int trial = 0; trial < 1000 && !HasFailure(); ++trial) {
                const size_t bit = random() % (whole.bytes.size() * 8);
                Source damaged{whole.bytes, whole.type,
                               std::string(name) + " with bit " + std::to_string(bit) + " flipped",
                               D3DSPV_SOURCE_IGNORE_CHECKSUM};
                damaged.bytes[bit / 8] ^= static_cast<char>(1 << bit % 8);
                expect_orderly_answer(damaged);
            }
        }
    }
}

} // namespace
} // namespace d3dspv::test
