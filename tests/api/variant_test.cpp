// Parsing once and compiling many times, and the outputs other than SPIR-V.
#include "api/shaders.h"

#include "support/spirv.h"
#include "support/stop.h"

#include <future>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Shader = std::unique_ptr<d3dspv_shader, decltype(&d3dspv_shader_free)>;

/// The bytes are gone by the time it returns.
Shader parse_shader(Source source) {
    const d3dspv_source_info info = source.info();
    d3dspv_shader* shader = nullptr;
    char* messages = nullptr;
    if (d3dspv_shader_parse(&info, &shader, &messages) != D3DSPV_OK)
        fail_test(take_messages(messages));
    std::fill(source.bytes.begin(), source.bytes.end(), '\xff');
    std::fill(source.name.begin(), source.name.end(), '?');
    return {shader, d3dspv_shader_free};
}

Translation compile(const Shader& shader, const Options& options) {
    const d3dspv_compile_info info = options.info();
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_shader_compile(shader.get(), &info, &module, &messages);
    return {result, take_messages(messages), Module(module)};
}

const Options variants[] = {
    {},
    {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_1},
    {.flags = D3DSPV_COMPILE_LOWER_SWITCH, .materialise = D3DSPV_MATERIALISE_ALL},
    {.output_type = D3DSPV_OUTPUT_VSIR},
    {},
};

TEST(Variants, EachIsWhatOneCallGives) {
    for (const Source& source : all_behaviour_shaders()) {
        const Shader shader = parse_shader(source);
        for (const Options& options : variants) {
            const Translation variant = compile(shader, options);
            ASSERT_EQ(variant.result, D3DSPV_OK) << variant.messages;
            EXPECT_TRUE(variant.module.text() == translate(source, options).text()) << source.name;
        }
    }
}

TEST(Variants, TheLastMayTakeTheShader) {
    for (const Source& source : all_behaviour_shaders()) {
        d3dspv_module* module = nullptr;
        ASSERT_EQ(d3dspv_shader_compile_and_free(parse_shader(source).release(), nullptr, &module, nullptr), D3DSPV_OK);
        EXPECT_TRUE(Module(module).text() == translate(source, {}).text()) << source.name;
    }
}

TEST(Variants, ARefusedLastOneFreesTheShaderToo) {
    const d3dspv_compile_info info = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .flags = D3DSPV_COMPILE_DEBUG_INFO};
    d3dspv_module* module = nullptr;
    d3dspv_shader* shader = parse_shader(both_containers("flow")[0]).release();
    EXPECT_EQ(d3dspv_shader_compile_and_free(shader, &info, &module, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(d3dspv_shader_compile_and_free(nullptr, nullptr, &module, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
}

TEST(Variants, ATraceNamesEachPhaseAsItEnds) {
    std::vector<std::string> expected = {"checksum"};
    for (uint32_t i = 0; d3dspv_pass_name(i); ++i)
        expected.emplace_back(d3dspv_pass_name(i));
    expected.emplace_back("write");
    for (const Source& source : both_containers("flow")) {
        std::vector<std::string> phases;
        const auto note = [](void* list, const char* phase) {
            static_cast<decltype(phases)*>(list)->emplace_back(phase);
        };
        d3dspv_trace_info trace = {D3DSPV_STRUCTURE_TYPE_TRACE_INFO, nullptr, note, &phases};
        const d3dspv_compile_info info = {D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, &trace};
        const d3dspv_source_info input = source.info();
        d3dspv_module* module = nullptr;
        ASSERT_EQ(d3dspv_translate(&input, &info, &module, nullptr), D3DSPV_OK);
        EXPECT_TRUE(Module(module).text() == translate(source, {}).text());
        EXPECT_EQ(phases, expected);

        trace.phase_ended = nullptr;
        EXPECT_EQ(d3dspv_translate(&input, &info, &module, nullptr), D3DSPV_ERROR_INVALID_ARGUMENT);
    }
}

TEST(Variants, ThreadsShareAShader) {
    for (const Source& source : both_containers("flow")) {
        const Shader shader = parse_shader(source);
        std::vector<std::future<Translation>> compilations;
        for (const Options& options : variants)
            compilations.push_back(std::async(std::launch::async, [&] { return compile(shader, options); }));
        for (size_t i = 0; i < compilations.size(); ++i)
            EXPECT_EQ(compilations[i].get().module.text(), translate(source, variants[i]).text());
    }
}

TEST(Variants, AModuleOutlivesItsShader) {
    const Source source = behaviour_shader("resource_arrays.dxil");
    Shader shader = parse_shader(source);
    EXPECT_EQ(d3dspv_shader_get_properties(shader.get())->group_size[0], 4);
    const Module module = compile(shader, {}).module;
    shader.reset();
    EXPECT_EQ(module.text(), translate(source).text());
    EXPECT_EQ(module.bindings().size(), 10);
    EXPECT_EQ(module.properties().group_size[0], 4);
}

TEST(Variants, ARefusalNamesTheSourceAndSparesTheShader) {
    const Source source = behaviour_shader("double.dxil");
    const Shader shader = parse_shader(source);
    const Translation refused = compile(shader, {.features = std::vector<d3dspv_feature>{}});
    EXPECT_EQ(refused.result, D3DSPV_ERROR_MISSING_FEATURE);
    EXPECT_THAT(refused.messages, testing::StartsWith(source.name));
    EXPECT_EQ(compile(shader, {}).module.text(), translate(source).text());
}

TEST(Variants, TheInputMayHaveAnyAlignment) {
    for (const Source& source : both_containers("sampling")) {
        const std::string shifted = "." + source.bytes;
        d3dspv_source_info info = source.info();
        info.data = shifted.data() + 1;
        d3dspv_module* module = nullptr;
        ASSERT_EQ(d3dspv_translate(&info, nullptr, &module, nullptr), D3DSPV_OK);
        EXPECT_EQ(Module(module).text(), translate(source).text());
    }
}

TEST(Variants, PassOptionsLeaveNoCaseAndNoPhi) {
    // A switch with only a default is how structured code leaves a block early, so only those with cases count.
    const auto has_cases = testing::ContainsRegex("OpSwitch %[^ \n]+ %[^ \n]+ [0-9]");
    for (const char* name : {"flow.dxil", "flow.asm"})
        EXPECT_THAT(disassemble(translate(behaviour_shader(name)).words()),
                    testing::AllOf(has_cases, HasSubstr("OpPhi")))
            << name;
    for (const Source& source : all_behaviour_shaders()) {
        const auto listing = [&](const Options& options) { return disassemble(translate(source, options).words()); };
        EXPECT_THAT(listing({.flags = D3DSPV_COMPILE_LOWER_SWITCH}), Not(has_cases)) << source.name;
        EXPECT_THAT(listing({.materialise = D3DSPV_MATERIALISE_ALL}), Not(HasSubstr("OpPhi"))) << source.name;
    }
}

TEST(TextOutput, VsirParsesBackAndTranslates) {
    for (const Source& source : all_behaviour_shaders()) {
        const Options as_read{.output_type = D3DSPV_OUTPUT_VSIR, .stop_after = "read"};
        const Source text{translate(source, as_read).text(), D3DSPV_SOURCE_TYPE_VSIR, source.name + " as VSIR"};
        EXPECT_EQ(translate(text, as_read).text(), text.bytes);
        // Parsing renumbers blocks, so the words may differ. The behaviour tests run such a module.
        const Module from_text = translate(text);
        const Module from_source = translate(source);
        EXPECT_EQ(from_text.features(), from_source.features()) << source.name;
        EXPECT_EQ(from_text.bindings().size(), from_source.bindings().size()) << source.name;
    }
}

TEST(TextOutput, VsirAfterEachPassParsesBackAndTranslates) {
    for (const Source& source : all_behaviour_shaders()) {
        const Module from_source = translate(source);
        std::string previous;
        for (uint32_t i = 0; const char* pass = d3dspv_pass_name(i); ++i) {
            const Source text{translate(source, {.output_type = D3DSPV_OUTPUT_VSIR, .stop_after = pass}).text(),
                              D3DSPV_SOURCE_TYPE_VSIR, source.name + " after " + pass};
            if (std::exchange(previous, text.bytes) == text.bytes)
                continue;
            const Module from_text = translate(text);
            EXPECT_EQ(from_text.features(), from_source.features()) << text.name;
            EXPECT_EQ(from_text.bindings().size(), from_source.bindings().size()) << text.name;
        }
    }
}

TEST(TextOutput, AnyPassCanBeTheLast) {
    EXPECT_STREQ(d3dspv_pass_name(0), "read");
    for (uint32_t i = 0; const char* pass = d3dspv_pass_name(i); ++i) {
        for (const d3dspv_output_type type : {D3DSPV_OUTPUT_VSIR, D3DSPV_OUTPUT_CFG_DOT}) {
            const Module module = translate(behaviour_shader("flow.dxil"), {.output_type = type, .stop_after = pass});
            size_t size = 0;
            const auto* text = static_cast<const char*>(d3dspv_module_get_code(module.get(), &size));
            EXPECT_EQ(std::string(text).size(), size) << "a zero byte follows the text";
            EXPECT_EQ(module.text().starts_with("digraph"), type == D3DSPV_OUTPUT_CFG_DOT);
        }
    }
}

} // namespace
} // namespace d3dspv::test
