// Test files as people save them, and as they get them wrong.
#include "shader-runner/execute.h"
#include "support/files.h"
#include "support/programs.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

const std::string compute = "Shaders: [{Stage: Compute, Assembly: \"cs_5_0\\ndcl_thread_group 1, 1, 1\\nret\"}]\n";
const std::string buffer = compute + "Buffers: [{Name: A, Format: Int32, Data: [1, 2]}]\n";
const std::string vertex = "Shaders: [{Stage: Vertex, Assembly: \"vs_5_0\\nret\"}]\n";

std::vector<runner::Test> read(const std::string& text) {
    const ScratchFolder folder;
    write_file(folder.path() / "a.test", text);
    return runner::read_tests(folder.path() / "a.test");
}

std::string mistake_in(const std::string& text, bool is_run = false) {
    try {
        const std::vector<runner::Test> tests = read(text);
        if (is_run)
            execute(driver(), tests[0], variants_of(tests[0])[0], {});
    } catch (const runner::Failure& mistake) {
        return mistake.what();
    } catch (const runner::Unavailable& reason) {
        skip_test(reason.what());
    }
    return "no mistake";
}

std::string with_buffer(const std::string& keys) {
    return compute + "Buffers: [{Name: A, " + keys + "}]\n";
}

std::string with_view(const std::string& keys) {
    return buffer + "DescriptorSets: [{Resources: [{" + keys + "}]}]\n";
}

TEST(TestFiles, AMistakeIsNamedWithItsLine) {
    const std::pair<std::string, std::string> rows[] = {
        {"", "a.test: error: the file holds no test"},
        {",", "a.test:1: error: not valid YAML: unexpected punctuation"},
        {"Shaders: [", "a.test:1: error: not valid YAML: end of sequence flow not found"},
        {std::string(100000, '['), "a.test:1: error:"},
        {"Shaders:\n\t- Stage: Compute", "the file has tabs"},
        {"Shaders:\r  - Stage: Compute\r    Entry: main\r", "a carriage return alone"},
        {"- 1", ":1: error: expected keys with values"},
        {"Buffers: []", "the key 'Shaders' is missing"},
        {compute + "Bufers: []", ":2: error: unknown key 'Bufers'; the choices are Name, Run, Cases, Shaders"},
        {compute + "\"\\e[2J\": 1", "unknown key '\\x1b[2J'"},
        {compute + compute, ":2: error: the key 'Shaders' is given twice"},
        {compute + "---\n" + compute, ":3: error: each test in a file needs a Name of its own"},
        {compute + "Cases: [{Cases: []}]", "a case cannot have cases"},
        {"Shaders: {Stage: RayGeneration}", "the key 'ShaderBindingTable' is missing"},
        {"Shaders: {Stage: Miss}\nShaderBindingTable: {RayGen: {ShaderName: main}}",
         "no shader of the right Stage has the Entry 'main'"},
        {buffer + "AccelerationStructures: {BLAS: {Name: B, Triangles: {VertexBuffer: A}}}", "the buffer is too short"},
        {buffer + "AccelerationStructures: {TLAS: {Name: T, Instances: {BLAS: B}}}", "there is no BLAS 'B'"},
        {compute + "Run: perhaps", "expected true or false"},
        {compute + "Target: {Without: shaderInt46}", "unknown value 'shaderInt46'; the choices are shaderFloat16"},
        {compute + "DispatchParameters: {DispatchGroupCount: [1, -1, 1]}",
         "'-1' is not a whole number from 0 to 65535"},
        {"Shaders: &self [*self]", "expected keys with values"},
        {"Shaders: [{Stage: Fragment}]", "unknown value 'Fragment'; the choices are Vertex, Hull"},
        {"Shaders: [{Stage: Pixel}]", "a draw needs a vertex shader"},
        {"Shaders: [{Stage: Vertex}, {Stage: Vertex}]", "a stage is given twice"},
        {"Shaders: [{Stage: Vertex}, {Stage: Compute}]", "these stages do not make one pipeline"},
        {"Shaders: [{Stage: Vertex}, {Stage: Hull}]", "hull and domain shaders go together"},
        {vertex + "Bindings: {Topology: PatchList}", "PatchControlPoints go together"},
        {vertex + "RenderState: {ViewMask: 2}", "'2' is not a whole number from 0 to 1"},
        {vertex + "RenderState: {Viewports: [0, 0, 1, 1]}", "a viewport is [x, y, width, height]"},
        {with_buffer("Format: Int32"), "a buffer needs Data or FillSize"},
        {with_buffer("Format: Int32, Data: []"), "Data must not be empty"},
        {with_buffer("Format: Int16, Data: [65536]"), "'65536' is not a value of format Int16"},
        {with_buffer("Format: Int32, Data: [1.5]"), "'1.5' is not a value of format Int32"},
        {with_buffer("Format: Float32, Data: [1 2]"), "'1 2' is not a value of format Float32"},
        {with_buffer("Format: Float16, Data: [1.5]"), "'1.5' is not a value of format Float16"},
        {with_buffer("Format: Int32, Data: [[1], [2]]"), "Data has 2 lists, but ArraySize is 1"},
        {with_buffer("Format: Int32, FillSize: 4000000000"), "the buffers take more than 1024 MiB"},
        {with_buffer("Format: Int32, FillSize: 4, OutputProps: {Width: 2}"),
         "size (4) does not match OutputProps dimensions (8)"},
        {with_buffer("Format: Int32, FillSize: 4, OutputProps: {MipLevels: 2}"),
         "'2' is not a whole number from 1 to 1"},
        {with_view("Name: B, Kind: Buffer"), ":3: error: there is no buffer 'B'"},
        {with_view("Name: A, Kind: Sampler"), "there is no sampler 'A'"},
        {with_view("Name: A, Kind: Buffer"), "the key 'DirectXBinding' is missing"},
        {with_view("Name: A, Kind: Texture2D"), "needs OutputProps that suit a Texture2D"},
        {buffer + "Bindings: {RenderTarget: A}", "an attachment needs OutputProps"},
        {buffer + "Results: [{Actual: A, Expected: [1]}]", "the list has 1 values, but 'A' has 2"},
        {buffer + "Results: [{Actual: A, Expected: A, Rule: BufferFloatULP}]", "this rule is for buffers of floats"},
    };
    for (const auto& [text, message] : rows)
        EXPECT_THAT(mistake_in(text), HasSubstr(message)) << text.substr(0, 200);
}

TEST(TestFiles, SomeMistakesShowWhenTheTestRuns) {
    const std::string view = "Name: A, Kind: RWBuffer, DirectXBinding: {Register: 3}";
    const std::pair<std::string, std::string> rows[] = {
        {"Shaders: [{Stage: Compute}]", "a shader has no Assembly or File"},
        {"Shaders: [{Stage: Compute, File: absent.dxil}]", "absent.dxil: error: No such file"},
        {"Shaders: [{Stage: Compute, File: a.hlsl}]", "name a compiler with --dxc"},
        {"Shaders: [{Stage: Compute, Assembly: \"cs_5_0\\nfrob\"}]", "frob"},
        {"Shaders: [{Stage: Compute, Assembly: \"vs_5_0\\nret\"}]", "is not of the Stage that the test gives"},
        {with_view(view + "}, {" + view), "two resources have register u3 of space 0"},
        {buffer + "RuntimeSettings: {DirectX: {RootParameters: [{Kind: Constant, Name: A}]}}",
         "the test sets 1 root parameters, but there are 0"},
    };
    for (const auto& [text, message] : rows)
        EXPECT_THAT(mistake_in(text, true), HasSubstr(message)) << text;
}

TEST(TestFiles, HowAFileWasSavedDoesNotMatter) {
    const std::string plain = "Shaders:\n  - Stage: Compute\n    Assembly: |\n      cs_5_0\n      ret\n"
                              "Buffers:\n  - Name: A\n    Format: Hex32\n    Data: [1,\n\t2.0,, -1]\n";
    std::string windows = "\xef\xbb\xbf", wide = "\xff\xfe";
    for (const char letter : plain) {
        windows += letter == '\n' ? "\r\n" : std::string(1, letter);
        wide += {letter, '\0'};
    }
    for (const std::string& text : {plain, windows, wide}) {
        const runner::Test test = read(text).at(0);
        EXPECT_EQ(test.shaders[0].forms[0].assembly, "cs_5_0\nret\n");
        EXPECT_EQ(test.buffers[0].elements[0].bytes, std::string("\1\0\0\0\0\0\0\x40\xff\xff\xff\xff", 12));
    }
}

TEST(TestFiles, EachFormRunsOnEachTarget) {
    const std::vector<runner::Test> tests = read("Shaders: [{Stage: Compute, Assembly: a, File: [b.dxil, c.dxil]}]\n"
                                                 "Cases: [{Name: one, Target: [{Name: old}, {}]}, {Name: two}]");
    std::vector<std::string> names;
    for (const runner::Test& test : tests) {
        for (const runner::Variant& variant : variants_of(test))
            names.push_back(variant.name);
    }
    EXPECT_THAT(names, testing::ElementsAre("one/asm/old", "one/asm/target2", "one/dxil2/old", "one/dxil2/target2",
                                            "one/dxil3/old", "one/dxil3/target2", "two/asm", "two/dxil2", "two/dxil3"));
}

} // namespace
} // namespace d3dspv::test
