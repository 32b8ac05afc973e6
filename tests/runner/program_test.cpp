// d3dspv-shader-runner, run as a user would.
#include "support/files.h"
#include "support/programs.h"
#include "support/vulkan/run.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <png.h>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr const char* doubling_code = R"(cs_5_0
      dcl_uav_raw u0
      dcl_temps 1
      dcl_thread_group 1, 1, 1
      ld_raw r0.xy, l(0), u0.xyxx
      add r0.xy, r0.xyxx, r0.xyxx
      store_raw u0.xy, l(0), r0.xyxx
      ret
)";

/// Leaves 3 and 0.5 in Data. `more` may go on with the shader's keys.
std::string doubling(const std::string& more) {
    return std::string(R"(Buffers: [{Name: Data, Format: Float32, Stride: 4, Data: [1.5, 0.25]}]
DescriptorSets: [{Resources: [{Name: Data, Kind: RWByteAddressBuffer, DirectXBinding: {Register: 0}}]}]
Shaders:
  - Stage: Compute
    Assembly: |
      )") + doubling_code +
           more;
}

const std::string right = "Results: [{Actual: Data, Expected: [3, 0.5]}]\n";

class Program : public testing::Test {
protected:
    /// Runs it in a folder that holds the test as a.test.
    Exit run(const std::string& test, const std::vector<std::string>& arguments = {"a.test"},
             const std::string& device = device_choice()) const {
        driver();
        write("a.test", test);
        // The driver leaks, and the pinned layer is found by its name alone.
        Command command{{"env", "LSAN_OPTIONS=detect_leaks=0", library_path_setting(), built_path(D3DSPV_SHADER_RUNNER),
                         "--device", device},
                        folder_.path()};
        command.words.insert(command.words.end(), arguments.begin(), arguments.end());
        return run_program(command);
    }

    std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
    void write(const std::string& name, const std::string& bytes) const { write_file(path(name), bytes); }

private:
    ScratchFolder folder_;
};

TEST_F(Program, TakesTheValidationLayerWithOneDashToo) {
    const Exit exit = run(doubling(right), {"a.test", "-validation-layer"});
    EXPECT_NE(exit.status, 2);
    EXPECT_EQ(exit.errors, run(doubling(right), {"a.test", "--validation-layer"}).errors);
}

TEST_F(Program, PrintsFaultsAndFailsOnlyIfTheTestExpectsOthers) {
    if (driver().limits().maxBoundDescriptorSets <= 5)
        GTEST_SKIP() << "the device has no descriptor set 5, which holds the reports";
    std::string overflowing = doubling("Results: {Actual: Data, Expected: [inf, 0.5]}\n");
    overflowing.replace(overflowing.find("1.5"), 3, "3.0e38");
    const Exit printed = run(overflowing, {"a.test", "--instrument", "nan,descriptor-index"});
    EXPECT_EQ(printed.status, 0);
    EXPECT_THAT(printed.errors, testing::ContainsRegex("^a.test.cs.: fault: infinity in shader [0-9a-f]{16} at "
                                                       "0x[0-9a-f]{8}: add r0.xy"));
    const Exit failed = run(overflowing + "Target: {Instrument: NaN}\nFaults: [NaN]\n");
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.errors, AllOf(HasSubstr("no fault matches 'NaN'"), HasSubstr("this fault is not expected")));
    EXPECT_THAT(run(overflowing + "Faults: []\n").errors, HasSubstr("each Target has Instrument"));
}

TEST_F(Program, PrintsTheBuffersAndTheVerdict) {
    std::vector<std::string> arguments = {"a.test"};
    if (has_validation_layer())
        arguments.emplace_back("--validation-layer");
    const Exit exit = run(doubling(right), arguments);
    EXPECT_EQ(exit.status, 0);
    EXPECT_EQ(exit.errors, "a.test: passed\n1 passed, 0 failed, 0 skipped\n");
    EXPECT_EQ(exit.output, R"(---
Buffers:
  - Name:            Data
    Format:          Float32
    Stride:          4
    Data:            [ 3, 0.5 ]
    OutputProps:
      Height:          0
      Width:           0
      Depth:           0
...
)");
}

TEST_F(Program, ReportsExpectedAgainstActual) {
    const Exit exit = run(doubling("Results: [{Result: Twice, Actual: Data, Expected: [_, 0.75]}]"), {"-q", "a.test"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.output, "");
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("Test failed: Twice\nComparison Rule: BufferExact\nValues that differ: 1\n"
                                             "  value 1 should be 0.75 (0x3f400000) but is 0.5 (0x3f000000)\n"),
                                   HasSubstr("Actual Buffer Values:\n[ 0x40400000, 0x3f000000 ]\n"),
                                   EndsWith("0 passed, 1 failed, 0 skipped\n")));
}

TEST_F(Program, EachRuleHasItsLimit) {
    const Exit exit = run(doubling(R"(Cases:
  - {Name: 2 ulps, Results: {Actual: Data, Expected: [0x1.800004p1, 0.5], Rule: BufferFloatULP, ULPT: 2}}
  - {Name: 3 ulps, Results: {Actual: Data, Expected: [0x1.800006p1, 0.5], Rule: BufferFloatULP, ULPT: 2}}
  - {Name: near, Results: {Actual: Data, Expected: [3.09, 0.5], Rule: BufferFloatEpsilon, Epsilon: 0.1}}
  - {Name: far, Results: {Actual: Data, Expected: [3.11, 0.5], Rule: BufferFloatEpsilon, Epsilon: 0.1}}
  - {Name: nan, Results: {Actual: Data, Expected: [nan, 0.5], Rule: BufferFloatEpsilon, Epsilon: 9}}
  - {Name: small, Results: {Actual: Data, Expected: [3, -0.5], Rule: BufferFloatULP, ULPT: 0, ZeroTolerance: 0.5}}
  - {Name: short, Buffers: {Name: One, Format: Float32, Data: 3}, Results: {Actual: Data, Expected: One}}
)"));
    for (const char* verdict : {"2 ulps: passed", "3 ulps: failed", "near: passed", "far: failed", "nan: failed",
                                "small: passed", "The sizes differ", "3 passed, 4 failed"})
        EXPECT_THAT(exit.errors, HasSubstr(verdict));
}

TEST_F(Program, ChecksOfModulesAndRefusalsCanFail) {
    const Exit exit = run(doubling(R"(Cases:
  - {Name: right, Shaders: {Stage: Compute, Matches: 'OpFAdd %v2float', Lacks: OpFMul}}
  - {Name: absent, Shaders: {Stage: Compute, Matches: OpFMul}}
  - {Name: present, Shaders: {Stage: Compute, Lacks: 'OpF[A-Z]dd'}}
  - {Name: unclosed, Shaders: {Stage: Compute, Lacks: '('}}
  - {Name: accepted, Shaders: {Stage: Compute, Refusal: anything}}
Target: {Features: []}
)"));
    for (const char* verdict : {"right: passed", "should match 'OpFMul'", "should not match 'OpF[A-Z]dd'",
                                "expression '(' is wrong", "but was translated", "1 passed, 4 failed"})
        EXPECT_THAT(exit.errors, HasSubstr(verdict));
}

TEST_F(Program, SkipsWhatComparesNothingOrCannotRun) {
    write("b.YAML", doubling(right + "Requires: {WaveSize: 3}"));
    const Exit exit = run(doubling(""), {"a.test", "b.YAML"});
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.output, HasSubstr("[ 3, 0.5 ]"));
    EXPECT_EQ(exit.errors, "a.test: skipped: nothing is compared\n"
                           "b.YAML: skipped: the device's waves do not have 3 lanes\n0 passed, 0 failed, 2 skipped\n");
}

TEST_F(Program, SkipsATestThatNeedsWiderWaves) {
    const uint32_t lanes = driver().properties_1_3().minSubgroupSize;
    const auto needing = [&](uint32_t least) {
        return run(doubling(right + "Requires: {MinWaveSize: " + std::to_string(least) + "}")).errors;
    };
    EXPECT_THAT(needing(lanes), HasSubstr("a.test: passed"));
    EXPECT_THAT(needing(lanes + 1), HasSubstr("skipped: the device's waves may have fewer than"));
}

TEST_F(Program, SkipsATestWithMoreDescriptorsThanAStageMayHave) {
    constexpr uint32_t range = 1 << 16;
    const uint32_t range_count = driver().limits().maxPerStageDescriptorStorageBuffers / range + 1;
    if (range_count > 100)
        GTEST_SKIP() << "the device's limit is too high to reach";
    std::string declarations;
    std::string stores;
    for (uint32_t i = 0; i < range_count; ++i) {
        declarations += fmt::format("      dcl_uav_raw U{0}[0:{1}], space={0}\n", i, range - 1);
        stores += fmt::format("      store_raw U{}[0].x, l(0), l(1)\n", i);
    }
    const std::string test = "Shaders:\n  - Stage: Compute\n    Assembly: |\n      cs_5_1\n" + declarations +
                             "      dcl_thread_group 1, 1, 1\n" + stores + "      ret\n";
    EXPECT_THAT(run(test).errors,
                HasSubstr(fmt::format("skipped: the device has no room for {} storage buffers", range_count * range)));
}

TEST_F(Program, CarriesOnPastABadFileAndFilters) {
    const Exit exit =
        run(doubling(right + "Cases: [{Name: one}, {Name: two}]"), {"--filter=two", "absent.test", "a.test"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("absent.test: error: No such file"), Not(HasSubstr("one")),
                                   EndsWith("a.test:two: passed\n1 passed, 1 failed, 0 skipped\n")));
    EXPECT_THAT(run(doubling(right), {"--filter=three", "a.test"}).errors,
                HasSubstr("no test's name contains 'three'"));
}

TEST_F(Program, NoNameDrivesTheTerminal) {
    write("wrong\x1b.test", "Frob: 1");
    write("failing\x1b.test", doubling(R"(Cases:
  - {Name: "one\u009b", Shaders: {Stage: Compute, Matches: OpFMul, Warning: anything}}
  - {Name: two, Shaders: {Stage: Compute, Refusal: anything}}
Target: {Features: []}
)"));
    EXPECT_THAT(run("", {"wrong\x1b.test", "failing\x1b.test"}).errors,
                AllOf(HasSubstr(R"(wrong\x1b.test:1: error)"), HasSubstr(R"(failing\x1b.test:one\xc2\x9b: failed)"),
                      Not(HasSubstr("\x1b")), EndsWith("0 passed, 3 failed, 0 skipped\n")));
}

TEST_F(Program, TheValidationLayerFailsATest) {
    require_validation_layer();
    const std::string unfed =
        R"(Shaders: {Stage: Vertex, Assembly: "vs_5_0\ndcl_input v0\ndcl_output_siv o0, position\nmov o0, v0\nret"})";
    const Exit exit = run(unfed, {"--validation-layer", "a.test"});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors,
                AllOf(HasSubstr("validation layer: "), HasSubstr("failed: the validation layer objected")));
}

TEST_F(Program, ListsAndChoosesDevices) {
    const std::string name = runner::properties_of(driver().physical_device()).deviceName;
    const std::string devices = run("", {"--list-devices"}).output;
    EXPECT_THAT(devices, AllOf(testing::StartsWith("0: "), HasSubstr(": " + name + ", Vulkan 1.")));
    const Exit exit = run(doubling(right), {"a.test"}, "99");
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, HasSubstr("no device with Vulkan 1.3 is '99'; the devices are:\n" + devices));
}

TEST_F(Program, WrongUsageIsStatusTwo) {
    const std::vector<std::string> rows[] = {{},
                                             {"--frob", "a.test"},
                                             {"-r", "Data", "a.test"},
                                             {"--layout=Frob", "a.test"},
                                             {"a.test", "a.test", "a.dxil"}};
    for (const std::vector<std::string>& arguments : rows)
        EXPECT_EQ(run(doubling(right), arguments).status, 2) << testing::PrintToString(arguments);
}

TEST_F(Program, CompilesHlslWithTheProgramThatIsNamed) {
    write("blob",
          translate({doubling_code, D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text());
    write("compiler", "#!/bin/sh\nprintf '%s|' \"$@\" >arguments\ncp blob \"$7\"\n");
    std::filesystem::permissions(path("compiler"), std::filesystem::perms::owner_all);
    const std::string test = doubling("    Entry: twice\n    Profile: cs_6_2\n" + right);
    EXPECT_EQ(run(test, {"--dxc=./compiler", "--dxc-argument=-O0", "a.test", "a $(b).hlsl"}).status, 0);
    EXPECT_THAT(read_file(path("arguments")),
                AllOf(testing::StartsWith("-O0|-T|cs_6_2|-E|twice|-Fo|"), EndsWith("/a $(b).hlsl|")));
    EXPECT_THAT(run(test, {"--dxc=false", "a.test", "a.hlsl"}).errors, HasSubstr("false did not compile a.hlsl"));
    EXPECT_THAT(run(test, {"a.test", "blob", "blob"}).errors, HasSubstr("has 1 shaders, but the command line names 2"));
}

Words read_png(const std::filesystem::path& file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_file(&image, file.c_str()));
    image.format = PNG_FORMAT_RGBA;
    Words pixels(image.width * image.height);
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
    return pixels;
}

TEST_F(Program, DrawsTheReadmesPicture) {
    require(D3DSPV_FEATURE_DRAW_PARAMETERS);
    EXPECT_EQ(run(read_file(source_path("doc/examples/julia.test")), {"a.test", "-r", "Picture", "-o", "a.png"}).status,
              0);
    const Words drawn = read_png(path("a.png")), shown = read_png(source_path("doc/examples/julia.png"));
    ASSERT_EQ(drawn.size(), shown.size());
    size_t different = 0;
    for (size_t i = 0; i < drawn.size(); ++i)
        different += std::abs(static_cast<uint8_t>(drawn[i]) - static_cast<uint8_t>(shown[i])) > 16;
    // Along the set's edge, another driver's rounding changes the result.
    EXPECT_LT(different, drawn.size() / 50);
}

TEST_F(Program, SavesATargetAsAPicture) {
    require(D3DSPV_FEATURE_DRAW_PARAMETERS);
    write("vertex.asm", read_source("tests/support/whole_target.asm").bytes);
    const std::string test = R"(Shaders:
  - {Stage: Vertex, File: vertex.asm}
  - {Stage: Pixel, Assembly: "ps_5_0\ndcl_input_ps linear v1\ndcl_output o0\nround_ne o0, v1\nret"}
Buffers: {Name: Target, Format: Float32, Channels: 4, FillSize: 64, OutputProps: {Width: 2, Height: 2}}
Bindings: {RenderTarget: Target})";
    EXPECT_EQ(run(test, {"a.test", "-r", "Target", "-o", "a.png"}).output, "");

    EXPECT_EQ(read_png(path("a.png")), (Words{0xff000000, 0xff0000ff, 0xff00ff00, 0xff00ffff}))
        << "red grows rightwards, green downwards";

    EXPECT_THAT(run(test, {"a.test", "-r", "Other", "-o", "a.png"}).errors, HasSubstr("no buffer 'Other'"));
    EXPECT_THAT(run(test, {"a.test", "-r", "Target", "-o", "absent/a.png"}).errors,
                HasSubstr("cannot write absent/a.png"));
}

} // namespace
} // namespace d3dspv::test
