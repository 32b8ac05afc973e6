// Calls that are wrong in themselves, and the arguments that may be null.
#include "api/shaders.h"

#include <functional>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

class Misuse : public testing::Test {
protected:
    /// Expects the call to be refused with a message, and the caller's pointer to be cleared.
    static std::string refusal(const d3dspv_source_info* source, const d3dspv_compile_info* info) {
        int stale = 0;
        auto* module = reinterpret_cast<d3dspv_module*>(&stale);
        char* messages = nullptr;
        EXPECT_EQ(d3dspv_translate(source, info, &module, &messages), D3DSPV_ERROR_INVALID_ARGUMENT);
        EXPECT_EQ(module, nullptr);
        std::string text = take_messages(messages);
        EXPECT_THAT(text, testing::EndsWith("\n"));
        return text;
    }

    const Source& shader() const { return shader_; }

private:
    Source shader_ = behaviour_shader("tint.dxil");
};

/// Stands for an enumerant or structure type of a later release.
template <typename Enumeration>
constexpr auto unknown = static_cast<Enumeration>(1000);

TEST_F(Misuse, NullPointersAreRefused) {
    const d3dspv_source_info source = shader().info();
    d3dspv_shader* parsed = nullptr;
    d3dspv_module* module = nullptr;
    refusal(nullptr, nullptr);
    EXPECT_EQ(d3dspv_translate(&source, nullptr, nullptr, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(d3dspv_shader_parse(nullptr, &parsed, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(d3dspv_shader_parse(&source, nullptr, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(d3dspv_shader_compile(nullptr, nullptr, &module, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
}

TEST_F(Misuse, EachFieldOfTheSourceIsChecked) {
    const d3dspv_source_info extension{unknown<d3dspv_structure_type>};
    const std::function<void(d3dspv_source_info&)> mistakes[] = {
        [](auto& source) { source.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO; },
        [&](auto& source) { source.next = &extension; },
        [](auto& source) { source.data = nullptr; },
        [](auto& source) { source.source_type = unknown<d3dspv_source_type>; },
        [](auto& source) { source.flags = 1U << 30; },
    };
    for (const auto& spoil : mistakes) {
        SCOPED_TRACE(&spoil - mistakes);
        d3dspv_source_info source = shader().info();
        spoil(source);
        refusal(&source, nullptr);
    }
}

TEST_F(Misuse, EachFieldOfTheOptionsIsChecked) {
    const d3dspv_source_info source = shader().info();
    const d3dspv_compile_info extension{unknown<d3dspv_structure_type>};
    const std::function<void(d3dspv_compile_info&)> mistakes[] = {
        [](auto& info) { info.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO; },
        [&](auto& info) { info.next = &extension; },
        [](auto& info) { info.output_type = unknown<d3dspv_output_type>; },
        [](auto& info) { info.environment = unknown<d3dspv_environment>; },
        [](auto& info) { info.materialise = unknown<d3dspv_materialise>; },
        [](auto& info) { info.flags = 1U << 30; },
        [](auto& info) { info.feature_count = 1; },
        [](auto& info) { info.features = &unknown<d3dspv_feature>, info.feature_count = 1; },
    };
    for (const auto& spoil : mistakes) {
        SCOPED_TRACE(&spoil - mistakes);
        d3dspv_compile_info info{D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
        spoil(info);
        refusal(&source, &info);
    }
}

TEST_F(Misuse, AnUnknownPassIsNamed) {
    const d3dspv_source_info source = shader().info();
    const d3dspv_compile_info info = Options{.output_type = D3DSPV_OUTPUT_VSIR, .stop_after = "polish"}.info();
    EXPECT_THAT(refusal(&source, &info), HasSubstr("polish"));
}

TEST_F(Misuse, OptionalArgumentsMayBeNull) {
    d3dspv_source_info source = shader().info();
    source.name = nullptr;
    d3dspv_module* module = nullptr;
    ASSERT_EQ(d3dspv_translate(&source, nullptr, &module, nullptr), D3DSPV_OK);
    EXPECT_EQ(Module(module).text(), translate(shader()).text());

    source.size = 3;
    char* messages = nullptr;
    EXPECT_EQ(d3dspv_translate(&source, nullptr, &module, nullptr), D3DSPV_ERROR_INVALID_SHADER);
    EXPECT_EQ(d3dspv_translate(&source, nullptr, &module, &messages), D3DSPV_ERROR_INVALID_SHADER);
    EXPECT_NE(take_messages(messages), "");

    d3dspv_module_free(nullptr);
    d3dspv_shader_free(nullptr);
    d3dspv_free_messages(nullptr);
}

TEST_F(Misuse, SuccessClearsTheMessages) {
    const d3dspv_source_info source = shader().info();
    d3dspv_module* module = nullptr;
    char stale = 0;
    char* messages = &stale;
    ASSERT_EQ(d3dspv_translate(&source, nullptr, &module, &messages), D3DSPV_OK);
    d3dspv_module_free(module);
    EXPECT_EQ(messages, nullptr);
}

} // namespace
} // namespace d3dspv::test
