// Each option reaches the library, and wrong usage is told from a refusal.
#include "cli/compiler.h"

#include <nlohmann/json.hpp>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Compiler, GivesItsVersionAndHelp) {
    EXPECT_EQ(output_of({"--version"}), std::string("d3dspv-compiler ") + d3dspv_version() + "\n");
    EXPECT_THAT(output_of({"--help"}), AllOf(HasSubstr("Examples:"), HasSubstr("--output-dir"),
                                             HasSubstr("shaderInt64"), testing::Not(HasSubstr("Excludes"))));
}

TEST_F(Compiler, WrongUsageIsStatusTwo) {
    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{}, "FILE"},
        {{"tint.dxil", "--fast"}, "--fast"},
        {{"tint.dxil", "-j", "0"}, "--jobs"},
        {{"tint.dxil", "-o"}, "--output"},
        {{"tint.dxil", "-o", ""}, "empty"},
        {{"tint.dxil", "flow.dxil", "-o", "out.spv"}, "--output-dir"},
        {{"tint.dxil", "out.spv"}, "-o is only for one input"},
        {{"tint.dxil", "-o", "out.spv", "--output-dir", "out"}, "excludes"},
        {{"-", "--output-dir", "out"}, "Standard input"},
        {{"tint.dxil", "-b", "glsl"}, "spirv-text"},
        {{"tint.dxil", "-x", "hlsl"}, "bytecode"},
        {{"tint.dxil", "--target-env", "vulkan9"}, "vulkan1.3"},
        {{"tint.dxil", "--materialise=some"}, "minimal"},
        {{"tint.dxil", "--features", "shaderInt64,shaderInt65"}, "shaderInt65"},
        {{"tint.dxil", "-b", "vsir", "--stop-after", "polish"}, "read"},
        {{"tint.dxil", "--stop-after", "read"}, "-b vsir"},
        {{"tint.dxil", "--nvapi-slot", "t7"}, "u0,space1000"},
        {{"tint.dxil", "--nvapi-slot", "u7,3"}, "u0,space1000"},
        {{"tint.dxil", "-b", "vsir", "--validate"}, "SPIR-V"},
        {{"tint.dxil", "--instrument", "speed"}, "descriptor-index"},
        {{"tint.dxil", "--fault-buffer", "1:2"}, "--instrument"},
        {{"tint.dxil", "--instrument", "nan", "--fault-buffer", "1"}, "SET:BINDING"},
        {{"tint.dxil", "--state", "alpha-test-function=bigger"}, "one of never, less,"},
        {{"tint.dxil", "--state", "target-swizzle-0=bgr"}, "bgra"},
        {{"tint.dxil", "--vulkaninfo", "gpu.json", "--features", "all"}, "excludes"},
    };
    for (const auto& [arguments, hint] : cases)
        EXPECT_THAT(failure_of(2, arguments), HasSubstr(hint));
}

TEST_F(Compiler, OptionsReachTheLibrary) {
    const std::pair<std::vector<std::string>, Options> cases[] = {
        {{"--target-env", "vulkan1.0"}, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_0}},
        {{"--target-env", "vulkan1.1"}, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_1}},
        {{"--target-env=vulkan1.2"}, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_2}},
        {{"--target-env=vulkan1.4"}, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_4}},
        {{"--target-env", "vulkan1.3", "--materialise=minimal", "--validate-passes"}, {}},
        {{"--lower-switch"}, {.flags = D3DSPV_COMPILE_LOWER_SWITCH}},
        {{"--materialise=all"}, {.materialise = D3DSPV_MATERIALISE_ALL}},
        {{"-b", "vsir"}, {.output_type = D3DSPV_OUTPUT_VSIR}},
        {{"-b", "cfg-dot", "--stop-after", "read"}, {.output_type = D3DSPV_OUTPUT_CFG_DOT, .stop_after = "read"}},
    };
    for (auto [arguments, options] : cases) {
        arguments.emplace_back("flow.dxil");
        EXPECT_TRUE(output_of(arguments) == translated("flow.dxil", options)) << arguments[0];
    }
}

TEST_F(Compiler, FeaturesAreListedByVulkansNames) {
    add_shader("double.dxil");
    const char* enough = "shaderInt64,shaderFloat64,shaderSignedZeroInfNanPreserveFloat32,"
                         "shaderSignedZeroInfNanPreserveFloat64,robustBufferAccess2";
    EXPECT_EQ(output_of({"--features", enough, "double.dxil"}), translated("double.dxil"));
    for (const char* too_few : {"shaderInt64", "none", ""})
        EXPECT_THAT(failure_of(1, {"--features", too_few, "double.dxil"}),
                    AllOf(StartsWith("double.dxil: "), HasSubstr("shaderFloat64")));
}

TEST_F(Compiler, NamesTheSlotOfNvapi) {
    const Source source = read_source("tests/vendor/lanes.nvapi_lanes.dxil");
    write("lanes.dxil", source.bytes);
    const d3dspv_nvapi_info slot{D3DSPV_STRUCTURE_TYPE_NVAPI_INFO, nullptr, 3, 5};
    EXPECT_TRUE(output_of({"lanes.dxil", "--nvapi-slot", "u5,space3"}) == translated_source(source, {.next = &slot}));
    EXPECT_THAT(failure_of(1, {"lanes.dxil", "--nvapi-slot", "u5"}),
                AllOf(HasSubstr("u5 of space 3"), HasSubstr("--nvapi-slot")));
}

TEST_F(Compiler, ReadsTheVsirThatItWrites) {
    output_of({"flow.dxil", "-b", "vsir", "--stop-after", "read", "-o", "flow.vsir"});
    EXPECT_EQ(output_of({"-x", "vsir", "flow.vsir"}), translated_source({read("flow.vsir"), D3DSPV_SOURCE_TYPE_VSIR}));
}

TEST_F(Compiler, ReflectionIsJson) {
    add_shader("resource_arrays.dxil");
    const auto reflection = nlohmann::json::parse(output_of({"resource_arrays.dxil", "-b", "reflection"}));
    EXPECT_EQ(reflection.at("stage"), "compute");
    EXPECT_EQ(reflection.at("shader_model"), "6.0");
    EXPECT_EQ(reflection.at("group_size").dump(), "[4,1,1]");
    EXPECT_THAT(reflection.at("features").dump(), HasSubstr("\"runtimeDescriptorArray\""));

    const std::vector<d3dspv_binding> bindings = translate({read("resource_arrays.dxil")}).bindings();
    ASSERT_EQ(reflection.at("bindings").size(), bindings.size());
    const auto raw =
        std::find_if(bindings.begin(), bindings.end(), [](const d3dspv_binding& each) { return each.space == 1; });
    const nlohmann::json expected = {{"class", "srv"},   {"space", 1},
                                     {"register", 5},    {"count", nullptr},
                                     {"counter", false}, {"heap", false},
                                     {"offsets", false}, {"addresses", false},
                                     {"state", false},   {"descriptor_type", "storage_buffer"},
                                     {"set", 0},         {"binding", raw->binding},
                                     {"faults", false}};
    EXPECT_EQ(reflection.at("bindings").at(raw - bindings.begin()), expected);
}

TEST_F(Compiler, ReflectionHasTheEntryNameAndTheHintsForThePipeline) {
    const auto reflect = [&](const std::string& file) {
        write("shader.dxil", read_source("tests/" + file).bytes);
        return nlohmann::json::parse(output_of({"shader.dxil", "-b", "reflection"}));
    };
    const nlohmann::json ballot = reflect("api/shaders/ballots.first_word.dxil");
    EXPECT_EQ(ballot.at("entry_name"), "first_word");
    EXPECT_EQ(ballot.at("traits").dump(), R"(["assumes_32_lanes"])");
    EXPECT_EQ(reflect("api/shaders/wave_size_range.dxil").at("preferred_wave_size"), 32);
    EXPECT_EQ(reflect("behaviour/stages/views.coloured_mesh.dxil").at("location_offset"), 2);
    EXPECT_THAT(reflect("semantics/feedback.at_level.dxil").at("resources").dump(), HasSubstr("sampler_feedback"));
}

TEST_F(Compiler, ValidatesAndDisassembles) {
    if (!has_spirv_tools)
        GTEST_SKIP() << "the compiler was built without SPIRV-Tools";
    EXPECT_EQ(output_of({"tint.dxil", "--validate"}), translated("tint.dxil"));
    write("cut.dxil", read("tint.dxil").substr(0, 100));
    EXPECT_THAT(failure_of(1, {"cut.dxil", "--validate", "-b", "cache-key"}), HasSubstr("cut off"));
    EXPECT_THAT(output_of({"tint.dxil", "-b", "spirv-text"}),
                AllOf(StartsWith("; SPIR-V"), HasSubstr("OpEntryPoint Fragment")));
}

TEST_F(Compiler, FormatsItsListings) {
    EXPECT_THAT(output_of({"tint.dxil", "-b", "d3d-asm", "--formatting=+colour,signatures"}), HasSubstr("\x1b["));
    EXPECT_THAT(failure_of(2, {"tint.dxil", "--formatting=bold"}), HasSubstr("raw-ids"));
    if (!has_spirv_tools)
        GTEST_SKIP() << "the compiler was built without SPIRV-Tools";
    EXPECT_THAT(output_of({"tint.dxil", "-b", "spirv-text", "--formatting=-header,-indent,raw-ids,offsets",
                           "--module-entry", "a longer name", "--validate", "--strip-debug"}),
                AllOf(StartsWith("OpCapability Shader"), HasSubstr("; 0x00000014"), HasSubstr("\"a longer name\""),
                      testing::Not(HasSubstr("%float")), testing::Not(HasSubstr("OpName"))));
}

TEST_F(Compiler, TakesTheFlagsOfVkd3dsCompiler) {
    EXPECT_EQ(output_of({"-V"}), output_of({"--version"}));
    EXPECT_THAT(output_of({"--print-source-types"}), HasSubstr("\n  dxbc-dxil "));
    EXPECT_THAT(output_of({"--print-target-types", "-x", "d3dbc"}),
                AllOf(HasSubstr("\n  spirv-binary "), HasSubstr("\n  d3dbc "), testing::Not(HasSubstr("dxbc-tpf"))));
    EXPECT_EQ(run({"-x", "dxbc-dxil", "-o", "-"}, {.words = {D3DSPV_COMPILER}, .input = path("tint.dxil")}).output,
              translated("tint.dxil"));
    EXPECT_EQ(output_of({"--buffer-uav=storage-buffer", "--", "flow.dxil"}), translated("flow.dxil"));
    EXPECT_THAT(output_of({"--buffer-uav=buffer-texture", "flow.dxil", "-b", "reflection"}),
                HasSubstr("storage_texel_buffer"));
}

TEST_F(Compiler, OverridesTheDenormalMode) {
    const auto reflection = [&](const char* mode) {
        return output_of(
            {"tint.dxil", "-b", "reflection", "--denormals", mode, "--features", "shaderDenormPreserveFloat32"});
    };
    EXPECT_THAT(reflection("preserve"), HasSubstr("shaderDenormPreserveFloat32"));
    EXPECT_THAT(reflection("any"), testing::Not(HasSubstr("shaderDenorm")));
}

TEST_F(Compiler, WithoutSpirvToolsRefusesItsJobsByName) {
    const Command bare{{D3DSPV_COMPILER_WITHOUT_SPIRV_TOOLS}};
    EXPECT_EQ(run({"tint.dxil"}, bare).output, translated("tint.dxil"));
    for (const char* job : {"--validate", "-bspirv-text"}) {
        const Exit exit = run({"tint.dxil", job}, bare);
        EXPECT_EQ(exit.status, 1);
        EXPECT_THAT(exit.errors, HasSubstr("needs SPIRV-Tools"));
        EXPECT_EQ(exit.output, "");
    }
}

} // namespace
} // namespace d3dspv::test
