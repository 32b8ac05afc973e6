// Callbacks that fail, wrong answers and damaged shaders. Each must give an error and a message.
#include "caller.h"

#include <gmock/gmock.h>

#include <random>
#include <thread>

namespace d3dspv::test {
namespace {

using testing::HasSubstr, testing::IsEmpty;

void expect_failure_of(auto Conversion::*remapper, const char* shader, const char* message) {
    Conversion conversion(dxil(shader));
    const auto usual = conversion.*remapper;
    conversion.*remapper = [](const auto& /*question*/, auto& /*answer*/) { return false; };
    EXPECT_THAT(conversion.refusal(DXIL_SPV_ERROR_GENERIC), HasSubstr(message));
    conversion.*remapper = usual;
    EXPECT_EQ(conversion.code(), Conversion(dxil(shader)).code());
}

TEST(Failure, OfEachCallbackNamesWhatHadNoPlace) {
    expect_failure_of(&Conversion::srv, "bindings.sampled", "t1 of space 0");
    expect_failure_of(&Conversion::srv, "bindings.heap", "the descriptor heap");
    expect_failure_of(&Conversion::uav, "bindings.sampled", "u0 of space 0");
    expect_failure_of(&Conversion::cbv, "bindings.sampled", "b0 of space 0");
    expect_failure_of(&Conversion::sampler, "bindings.sampled", "s0 of space 0");
    expect_failure_of(&Conversion::vertex_input, "varyings.vertex", "POSITION0: the vertex input remapper");
    expect_failure_of(&Conversion::stream_output, "varyings.vertex", "SV_Position0: the stream output remapper");
    expect_failure_of(&Conversion::stage_input, "varyings.pixel", "the stage input remapper");
    expect_failure_of(&Conversion::stage_output, "varyings.mesh", "COLOR0: the stage output remapper");
}

TEST(Failure, OfAPlaceOutsideTheRootDataNamesTheShader) {
    Conversion conversion(dxil("bindings.raw"));
    conversion.with<dxil_spv_option_shader_source_file>(DXIL_SPV_OPTION_SHADER_SOURCE_FILE, "0123.dxil");
    dxil_spv_converter_set_root_descriptor_count(conversion.get(), 0);
    EXPECT_EQ(conversion.refusal(DXIL_SPV_ERROR_INVALID_ARGUMENT),
              "d3dspv: 0123.dxil: u0 of space 0 is mapped past the last root descriptor\n");
    dxil_spv_converter_set_root_constant_word_count(conversion.get(), 0);
    EXPECT_THAT(conversion.refusal(DXIL_SPV_ERROR_INVALID_ARGUMENT), HasSubstr("past the last root constant"));
}

/// Takes a shader as far as it goes, and returns whether it was converted. A failure must be logged.
bool converts(const std::string& bytes) {
    const Log log;
    // A sanitizer sees a read past the end only if the allocation is exact.
    const std::vector<char> exact(bytes.begin(), bytes.end());
    dxil_spv_parsed_blob blob = nullptr;
    dxil_spv_result result = dxil_spv_parse_dxil_blob(exact.data(), exact.size(), &blob);
    if (result == DXIL_SPV_SUCCESS) {
        Conversion conversion(Blob(blob, dxil_spv_parsed_blob_free));
        EXPECT_LE(dxil_spv_parsed_blob_get_shader_stage(blob), DXIL_SPV_STAGE_MESH);
        result = conversion.run();
    }
    EXPECT_EQ(log.errors.empty(), result == DXIL_SPV_SUCCESS) << log.errors;
    return result == DXIL_SPV_SUCCESS;
}

std::vector<std::string> shaders_to_damage() {
    return {dxil("bindings.sampled"), dxil("varyings.hull"), ray_library(),
            assemble("ps_5_0\ndcl_constantbuffer cb0[2], immediateIndexed\ndcl_input_ps linear v0.xyzw\n"
                     "dcl_output o0.xyzw\nmul o0.xyzw, v0.xyzw, cb0[1].xyzw\nret")};
}

TEST(Failure, OfATruncatedShaderIsLogged) {
    for (const std::string& shader : shaders_to_damage()) {
        for (size_t size = 0; size < shader.size(); size += 7)
            EXPECT_FALSE(converts(shader.substr(0, size))) << size;
    }
}

TEST(Failure, OfADamagedShaderIsLoggedUnlessItsModuleIsValid) {
    constexpr int attempts = 200;
    std::mt19937 random(1);
    for (const std::string& shader : shaders_to_damage()) {
        int failures = 0;
        for (int i = 0; i < attempts; ++i) {
            std::string damaged = shader;
            const size_t place = random() % damaged.size();
            damaged[place] = static_cast<char>(damaged[place] ^ (1 + random() % 255));
            SCOPED_TRACE(place);
            failures += !converts(damaged);
        }
        EXPECT_GT(failures, attempts / 10);
    }
}

TEST(Failure, GoesToTheLogOfItsOwnThread) {
    const Log own;
    dxil_spv_parsed_blob blob = nullptr;
    std::thread([&] {
        const Log other;
        EXPECT_EQ(dxil_spv_parse_dxil("BC", 2, &blob), DXIL_SPV_ERROR_UNSUPPORTED_FEATURE);
        EXPECT_THAT(other.errors, HasSubstr("without its container"));
    }).join();
    EXPECT_THAT(own.errors, IsEmpty());
    EXPECT_EQ(dxil_spv_parse_reflection_dxil_blob("BC", 2, &blob), DXIL_SPV_ERROR_UNSUPPORTED_FEATURE);
    EXPECT_THAT(own.errors, HasSubstr("STAT"));
}

} // namespace
} // namespace d3dspv::test
