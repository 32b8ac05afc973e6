// check-threads builds this file alone, so it uses nothing of tests/support.
#include "d3dspv.h"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <latch>
#include <thread>

namespace {

std::string read_shader(const char* name) {
    std::ifstream file(std::filesystem::path(D3DSPV_TESTS_FOLDER) / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// The result, the messages and the output of a call.
std::string outcome_of(auto compile, const auto* input, const d3dspv_compile_info& info) {
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    std::string outcome = std::to_string(compile(input, &info, &module, &messages));
    outcome += messages ? messages : "";
    size_t size = 0;
    if (const void* code = d3dspv_module_get_code(module, &size))
        outcome.append(static_cast<const char*>(code), size);
    d3dspv_module_free(module);
    d3dspv_free_messages(messages);
    return outcome;
}

std::string use_in_every_way(const d3dspv_source_info& source, const d3dspv_shader* shader) {
    constexpr auto type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO;
    const d3dspv_compile_info variants[] = {
        {.type = type},
        {.type = type, .environment = D3DSPV_ENVIRONMENT_VULKAN_1_0},
        {.type = type, .flags = D3DSPV_COMPILE_LOWER_SWITCH, .materialise = D3DSPV_MATERIALISE_ALL},
        {.type = type, .output_type = D3DSPV_OUTPUT_VSIR},
    };
    std::string all;
    for (const d3dspv_compile_info& info : variants) {
        all += outcome_of(d3dspv_shader_compile, shader, info);
        for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(shader, i); ++i) {
            all += std::to_string(d3dspv_shader_get_properties(entry->shader)->traits);
            all += outcome_of(d3dspv_shader_compile, entry->shader, info);
        }
    }
    all += outcome_of(d3dspv_translate, &source, variants[0]);
    return all + outcome_of(d3dspv_translate, &source, {.type = type, .output_type = D3DSPV_OUTPUT_D3D_ASM});
}

TEST(Threads, ShareAShaderAndGetTheSameBytes) {
    const std::string inputs[] = {read_shader("behaviour/shaders/flow.dxil"), read_shader("api/shaders/rays.dxil"),
                                  read_shader("behaviour/shaders/flow.asm"),
                                  "ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmul r0, r0, c0\nmov oC0, r0\n"};
    for (const std::string& input : inputs) {
        const auto type = input.starts_with("DXBC") ? D3DSPV_SOURCE_TYPE_BYTECODE : D3DSPV_SOURCE_TYPE_D3D_ASM;
        const d3dspv_source_info source{
            D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, nullptr, input.data(), input.size(), "shared", type};
        d3dspv_shader* shader = nullptr;
        ASSERT_EQ(d3dspv_shader_parse(&source, &shader, nullptr), D3DSPV_OK);

        // The threads come first, so that they meet anything that is made on first use.
        std::array<std::string, 8> outcomes;
        std::latch start(outcomes.size());
        std::vector<std::jthread> threads;
        threads.reserve(outcomes.size());
        for (std::string& outcome : outcomes) {
            threads.emplace_back([&] {
                start.arrive_and_wait();
                outcome = use_in_every_way(source, shader);
            });
        }
        threads.clear();
        const std::string expected = use_in_every_way(source, shader);
        EXPECT_NE(expected.find("\x03\x02\x23\x07"), std::string::npos) << "there is no SPIR-V";
        for (const std::string& outcome : outcomes)
            EXPECT_TRUE(outcome == expected);
        d3dspv_shader_free(shader);
    }
}

} // namespace
