// The fault buffer as a caller of the C API sees it.
#include "support/project_shaders.h"
#include "support/translate.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <bit>
#include <cstring>

namespace d3dspv::test {
namespace {

const runner::Slot fault_buffer_slot{runner::Slot::state, 9, 2};

Options instrumented(const d3dspv_instrument_info& instrument) {
    return {.next = &instrument};
}

/// Thread n reads descriptor n + 2 of an array of two, from `count` different instructions.
Source overrunning_shader(uint32_t count) {
    std::string text = "cs_5_1\ndcl_resource_raw T0[0:1], space=0\ndcl_input vThreadID.x\ndcl_temps 1\n"
                       "dcl_thread_group 1, 1, 1\nmov r0.x, vThreadID.x\n";
    for (uint32_t i = 0; i < count; ++i)
        text += "ld_raw r0.y, l(0), T0[r0.x + 2].xxxx\n";
    return {text + "ret", D3DSPV_SOURCE_TYPE_D3D_ASM};
}

d3dspv_fault_buffer run_with_buffer(const Module& module, const d3dspv_fault_buffer& before) {
    runner::Words words(sizeof before / sizeof(uint32_t));
    std::memcpy(words.data(), &before, sizeof before);
    const runner::Resources resources = dispatch(module, {{fault_buffer_slot, runner::Buffer{words}}});
    d3dspv_fault_buffer after;
    std::memcpy(&after, words_of(resources.at(fault_buffer_slot)).data(), sizeof after);
    return after;
}

const d3dspv_instrument_info index_check{D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, nullptr, D3DSPV_CHECK_DESCRIPTOR_INDEX,
                                         2, 9};

TEST(FaultBuffer, HoldsTheHashAndTheOffsetAndReportsAFaultOnce) {
    const Source source = overrunning_shader(1);
    const Module module = translate(source, instrumented(index_check));
    const d3dspv_fault_buffer buffer = run_with_buffer(module, run_with_buffer(module, {}));
    ASSERT_EQ(buffer.count, 1U);
    const d3dspv_fault& fault = buffer.faults[0];
    EXPECT_EQ(fault.kind, D3DSPV_FAULT_DESCRIPTOR_INDEX);
    EXPECT_EQ(uint64_t{fault.hash_high} << 32 | fault.hash_low, d3dspv_module_get_shader_hash(module.get()));
    EXPECT_EQ(fault.index, 2U);
    EXPECT_EQ(fault.descriptor_count, 2U);
    constexpr uint8_t ld_raw = 165;
    const std::string bytecode = translate(source, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text();
    EXPECT_EQ(static_cast<uint8_t>(bytecode.at(fault.offset)), ld_raw);
}

TEST(FaultBuffer, ThatIsFullOnlyCounts) {
    const Module module = translate(overrunning_shader(3), instrumented(index_check));
    const d3dspv_fault_buffer buffer = run_with_buffer(module, {.count = D3DSPV_MAX_FAULTS - 1});
    EXPECT_EQ(buffer.count, D3DSPV_MAX_FAULTS + 2U);
    EXPECT_EQ(buffer.faults[D3DSPV_MAX_FAULTS - 1].kind, D3DSPV_FAULT_DESCRIPTOR_INDEX);
    int seen = 0;
    for (const uint32_t word : buffer.seen)
        seen += std::popcount(word);
    EXPECT_EQ(seen, 3);
}

TEST(FaultBuffer, IsReflectedAndMayNotShareItsBinding) {
    const d3dspv_binding binding = translate(overrunning_shader(1), instrumented(index_check)).bindings().back();
    EXPECT_EQ(binding.flags, D3DSPV_BINDING_FAULTS);
    EXPECT_EQ(binding.descriptor_type, D3DSPV_DESCRIPTOR_STORAGE_BUFFER);
    EXPECT_EQ(std::pair(binding.set, binding.binding), std::pair(2U, 9U));

    d3dspv_instrument_info wrong{D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, nullptr, D3DSPV_CHECK_DESCRIPTOR_INDEX};
    EXPECT_THAT(try_translate(overrunning_shader(1), instrumented(wrong)).messages,
                testing::HasSubstr("set 0, binding 0, which the shader already uses"));
    wrong.checks = 4;
    EXPECT_THAT(try_translate(overrunning_shader(1), instrumented(wrong)).messages,
                testing::HasSubstr("the check flags 0x4 are unknown"));
}

TEST(Instrumentation, AndDebugInfoKeepEveryShaderOfTheTestsValid) {
    const d3dspv_instrument_info both{D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, nullptr,
                                      D3DSPV_CHECK_NAN | D3DSPV_CHECK_DESCRIPTOR_INDEX, 5, 1};
    size_t translated_count = 0;
    for (const Source& source : project_shaders()) {
        for (const std::string& name : entry_names(source)) {
            const char* entry = name.empty() ? nullptr : name.c_str();
            const Translation checked =
                try_translate(source, {.flags = D3DSPV_COMPILE_DEBUG_INFO, .next = &both, .entry_point = entry});
            if (checked.result == D3DSPV_OK)
                ++translated_count;
            else
                EXPECT_EQ(try_translate(source, {.entry_point = entry}).messages, checked.messages);
        }
    }
    EXPECT_GT(translated_count, 500U);
}

TEST(FaultBuffer, IsNotUsedByAShaderWithNothingToCheck) {
    d3dspv_instrument_info both = index_check;
    both.checks |= D3DSPV_CHECK_NAN;
    EXPECT_TRUE(translate(overrunning_shader(0), instrumented(both)).text() == translate(overrunning_shader(0)).text());
}

} // namespace
} // namespace d3dspv::test
