// The adapter in a process: its symbols, the library behind it, and the environment's variables.
#include "preload.h"
#include "request.h"

#include "support/files.h"
#include "support/programs.h"
#include "support/stop.h"
#include "support/translate.h"

#include <gmock/gmock.h>

#include <sstream>

namespace d3dspv::test {
namespace {

using namespace vkd3d;
using testing::HasSubstr;

const char* const handed_on = "stand-in scans\nstand-in compiles\n0 0\n";

std::string dxil() {
    return read_file(source_path("doc/examples/tint.dxil"));
}

std::string run_client(const std::string& source, SourceType source_type, TargetType target_type,
                       SpirvEnvironment environment = {}, const std::string& preload = preload_adapter()) {
    const ScratchFolder folder;
    write_file(folder.path() / "source", source);
    const auto number = [](auto value) { return std::to_string(static_cast<int>(value)); };
    return run_program({.words = {"env", preload, built_path(D3DSPV_CLIENT), number(source_type), number(target_type),
                                  number(environment)},
                        .input = folder.path() / "source"})
        .output;
}

class Variable {
public:
    Variable(const char* name, const std::filesystem::path& value) : name_(name) { setenv(name, value.c_str(), 1); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { unsetenv(name_); }

private:
    const char* name_;
};

TEST(Symbols, AreTheInterfacesUnderItsVersion) {
    if (run_program({{"sh", "-c", "command -v nm"}}).status != 0)
        skip_test("this needs nm, from the package binutils");
    std::istringstream lines(
        run_program({{"nm", "--dynamic", "--defined-only", "--portability", built_path(D3DSPV_ADAPTER)}}).output);
    const std::string header = read_file(source_path("libs/vkd3d-compat/abi.h"));
    size_t count = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("VKD3D_1_0"))
            continue;
        EXPECT_THAT(line, HasSubstr("@@VKD3D_1_0 "));
        EXPECT_THAT(header, HasSubstr(' ' + line.substr(0, line.find('@')) + '('));
        ++count;
    }
    EXPECT_EQ(count, 23);
}

TEST(RealLibrary, NeverGetsBytecodeForVulkanEvenAfterAFailure) {
    EXPECT_EQ(run_client(dxil(), SourceType::dxbc_dxil, TargetType::spirv_binary, {}, "LD_PRELOAD="), handed_on);
    for (const std::string& shader : {dxil(), assemble("vs_4_0\nret"), assemble("vs_1_1")}) {
        const SourceType type = Request(shader).source_type;
        for (const auto environment :
             {SpirvEnvironment::none, SpirvEnvironment::vulkan_1_0, SpirvEnvironment::vulkan_1_1}) {
            EXPECT_EQ(run_client(shader, type, TargetType::spirv_binary, environment), "0 0\n");
            EXPECT_EQ(run_client(shader.substr(0, 4), type, TargetType::spirv_binary, environment),
                      type == SourceType::d3d_bytecode ? "-4 -4\n" : "-3 -3\n");
        }
        EXPECT_EQ(run_client(shader, type, TargetType::spirv_text), D3DSPV_HAS_SPIRV_TEXT ? "0 0\n" : "0 -5\n");
        EXPECT_EQ(run_client(shader, type, TargetType::d3d_asm), "0 0\n");
    }
    const std::string unsupported = read_file(source_path("doc/examples/bindless.pixel.dxil"));
    EXPECT_EQ(run_client(unsupported, SourceType::dxbc_dxil, TargetType::spirv_binary), "0 -5\n");
}

TEST(RealLibrary, GetsWhatIsNotOurs) {
    EXPECT_EQ(run_client("", SourceType::hlsl, TargetType::dxbc_tpf), handed_on);
    EXPECT_EQ(run_client("", SourceType::fx, TargetType::d3d_asm), handed_on);
    EXPECT_EQ(run_client(dxil(), SourceType::dxbc_dxil, TargetType::glsl), handed_on);
    EXPECT_EQ(run_client(dxil(), SourceType::dxbc_dxil, TargetType::msl), handed_on);
    EXPECT_EQ(run_client(dxil(), SourceType::dxbc_dxil, TargetType::spirv_binary, SpirvEnvironment::opengl_4_5),
              handed_on);
}

TEST(RealLibrary, IsMissedByNameUntilAPlugInLoadsIt) {
    Request request("float4 main() : SV_Target { return 0; }");
    request.source_type = SourceType::hlsl;
    const CompileInfo info = request.info();
    Code code{};
    EXPECT_EQ(request.compile().result, Result::not_implemented);
    EXPECT_THAT(request.compile().messages, HasSubstr("compiling HLSL needs libvkd3d-shader"));
    EXPECT_EQ(vkd3d_shader_preprocess(&info, &code, nullptr), Result::not_implemented);
    uint32_t count = 0;
    const SourceType* types = vkd3d_shader_get_supported_source_types(&count);
    EXPECT_THAT(std::vector(types, types + count),
                testing::ElementsAre(SourceType::dxbc_tpf, SourceType::d3d_bytecode, SourceType::dxbc_dxil));

    void* library = dlopen(built_path(D3DSPV_STAND_IN).c_str(), RTLD_NOW | RTLD_LOCAL);
    ASSERT_TRUE(library);
    EXPECT_EQ(request.compile().result, Result::ok);
    EXPECT_EQ(vkd3d_shader_preprocess(&info, &code, nullptr), Result::ok);
    dlclose(library);
}

TEST(Dumps, HoldTheInputAndEachVariantWithAReplayThatRemakesIt) {
    const ScratchFolder scratch;
    const std::filesystem::path folder = scratch.path() / "new";
    const Variable dump("D3DSPV_DUMP_PATH", folder);
    const std::string module = Request(dxil()).compile().code;
    ASSERT_EQ(files_in(folder, ".spv").size(), 1);
    EXPECT_EQ(read_file(*files_in(folder, ".spv").begin()), module);
    EXPECT_EQ(read_file(*files_in(folder, ".dxil").begin()), dxil());

    const Source file{read_file(*files_in(folder, ".replay").begin())};
    const d3dspv_source_info file_info = file.info();
    const auto replay = runner::make(d3dspv_replay_parse, d3dspv_replay_free, &file_info);
    const auto remade = runner::make(d3dspv_translate, d3dspv_module_free, d3dspv_replay_get_source(replay.get()),
                                     d3dspv_replay_get_compile_info(replay.get()));
    size_t size = 0;
    const void* code = d3dspv_module_get_code(remade.get(), &size);
    EXPECT_EQ(std::string(static_cast<const char*>(code), size), module);

    Request(dxil()).with(OptionName::typed_uav, 1).compile();
    EXPECT_EQ(files_in(folder, ".dxil").size(), 1);
    EXPECT_EQ(files_in(folder, ".spv").size(), 2);
}

TEST(Dumps, AFolderThatCannotBeWrittenFailsNothing) {
    const Variable dump("D3DSPV_DUMP_PATH", "/dev/null/folder");
    EXPECT_EQ(Request(dxil()).compile().result, Result::ok);
}

TEST(Overrides, GoByTheHashOfTheBytecodeAndMustBeSpirv) {
    const ScratchFolder folder;
    const Request request(std::string("\x01\x01\xfe\xff\xff\xff\x00\x00", 8));
    const std::string own = request.compile().code;
    const std::string other = Request(dxil()).compile().code;
    const std::filesystem::path file = folder.path() / "7c30af8380d78202.spv";
    const Variable override("D3DSPV_OVERRIDE_PATH", folder.path());
    write_file(file, other);
    EXPECT_EQ(request.compile().code, other);
    write_file(file, "; SPIR-V as text, by mistake\n");
    EXPECT_EQ(request.compile().code, own);
}

} // namespace
} // namespace d3dspv::test
