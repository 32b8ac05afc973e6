// Every other suite trusts the validator, so check that it can say no.
#include "support/spirv.h"

#include <gmock/gmock.h>

#include <vector>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

/// An empty compute shader.
std::vector<uint32_t> empty_module(uint32_t version) {
    return {
        0x07230203, version, 0,  5,          0,    // header
        0x00020011, 1,                             // OpCapability Shader
        0x0003000e, 0,       1,                    // OpMemoryModel Logical GLSL450
        0x0005000f, 5,       1,  0x6e69616d, 0,    // OpEntryPoint GLCompute %1 "main"
        0x00060010, 1,       17, 1,          1, 1, // OpExecutionMode %1 LocalSize 1 1 1
        0x00020013, 2,                             // %2 = OpTypeVoid
        0x00030021, 3,       2,                    // %3 = OpTypeFunction %2
        0x00050036, 2,       1,  0,          3,    // %1 = OpFunction %2 None %3
        0x000200f8, 4,                             // %4 = OpLabel
        0x000100fd,                                // OpReturn
        0x00010038,                                // OpFunctionEnd
    };
}

TEST(Validator, AcceptsAValidModule) {
    EXPECT_EQ(validation_error(empty_module(0x10000)), "");
    EXPECT_THAT(disassemble(empty_module(0x10000)), HasSubstr("OpEntryPoint GLCompute %1 \"main\""));
}

TEST(Validator, RejectsAFunctionWithNoEnd) {
    std::vector<uint32_t> words = empty_module(0x10000);
    words.pop_back();
    EXPECT_THAT(validation_error(words), HasSubstr("OpFunctionEnd"));
}

TEST(Validator, KeepsToTheEnvironment) {
    EXPECT_EQ(validation_error(empty_module(0x10300), D3DSPV_ENVIRONMENT_VULKAN_1_1), "");
    EXPECT_THAT(validation_error(empty_module(0x10300), D3DSPV_ENVIRONMENT_VULKAN_1_0), HasSubstr("version"));
}

} // namespace
} // namespace d3dspv::test
