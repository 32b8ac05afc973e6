// Runs the examples of the manual's pages. A page's blocks run in order, in one folder.
#include "support/files.h"
#include "support/programs.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

namespace d3dspv::test {
namespace {

struct CodeBlock {
    std::string language, text;
};

/// Leaves out each block that comes after a comment, which says why it cannot run here.
std::vector<CodeBlock> blocks_of(const std::string& page) {
    std::vector<CodeBlock> blocks;
    std::istringstream lines(read_file(source_path("doc/" + page + ".md")));
    bool is_excused = false;
    for (std::string line; std::getline(lines, line); is_excused = line.starts_with("<!-- Not tested here")) {
        if (!line.starts_with("```"))
            continue;
        CodeBlock block{line.substr(3)};
        while (std::getline(lines, line) && line != "```")
            block.text += line + "\n";
        if (!is_excused)
            blocks.push_back(block);
    }
    return blocks;
}

std::vector<std::string> pages_with_commands() {
    std::vector<std::string> pages;
    for (const auto& file : std::filesystem::directory_iterator(source_path("doc"))) {
        const auto is_command = [](const CodeBlock& block) { return block.language == "sh"; };
        if (file.path().extension() == ".md" && std::ranges::any_of(blocks_of(file.path().stem()), is_command))
            pages.push_back(file.path().stem());
    }
    std::ranges::sort(pages);
    return pages;
}

class Page : public testing::TestWithParam<std::string> {
protected:
    Page() {
        std::filesystem::create_directory_symlink(source_path("doc"), folder_.path() / "doc");
        std::filesystem::create_symlink(D3DSPV_COMPILER, folder_.path() / "d3dspv-compiler");
        std::filesystem::create_symlink(D3DSPV_SHADER_RUNNER, folder_.path() / "d3dspv-shader-runner");
        std::filesystem::create_directory_symlink(D3DSPV_BUILD_ROOT, folder_.path() / "build");
        // This stands for an installation. The suite `install` tests the real file.
        write("d3dspv.pc", "Name: d3dspv\nDescription: The build\nVersion: 0\nCflags: -I" +
                               std::string(source_path("include")) +
                               "\nLibs: -Lbuild/libs -Wl,-rpath,build/libs -ld3dspv\n");
    }

    /// Returns all that the commands print.
    std::string run(const std::string& commands) const {
        // A client must be compiled as the library was, which may be with sanitizers.
        const std::string setup = "export PATH=$PWD:$PATH PKG_CONFIG_PATH=$PWD:$PKG_CONFIG_PATH\n"
                                  "cc() { command " D3DSPV_C_COMPILER " \"$@\"; }\n";
        // The driver leaks.
        const Exit exit = run_program(
            {{"env", "LSAN_OPTIONS=detect_leaks=0", library_path_setting(), "bash", "-ec", setup + commands},
             folder_.path()});
        EXPECT_EQ(exit.status, 0) << commands << exit.errors;
        return exit.output + exit.errors;
    }

    void write(const std::string& name, const std::string& text) const { write_file(folder_.path() / name, text); }

private:
    ScratchFolder folder_;
};

// `sh` is run, and each line of `text` must be in what the last commands printed. `asm` is saved as shader.asm,
// `yaml` that is a whole test is run, and `vsir` and `c` that has its own includes are compiled.
TEST_P(Page, HasExamplesThatRun) {
    driver();
    // The example of a whole draw needs more than an old lavapipe has.
    if (GetParam() == "integration") {
        require(D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY);
        require(D3DSPV_FEATURE_NULL_DESCRIPTOR);
    }
    std::string printed;
    for (const auto& [language, text] : blocks_of(GetParam())) {
        if (language == "sh") {
            printed = run(text);
        } else if (language == "asm") {
            write("shader.asm", text);
        } else if (language == "yaml" && text.starts_with("Shaders:")) {
            write("example.test", text);
            EXPECT_THAT(run("d3dspv-shader-runner example.test"), testing::HasSubstr("1 passed"));
        } else if (language == "vsir") {
            write("example.vsir", text);
            run("d3dspv-compiler -x vsir example.vsir --validate -o example.spv");
        } else if (language == "c" && text.starts_with("#include")) {
            write("example.c", text);
            run("cc -std=c99 -Wall example.c $(pkg-config --cflags d3dspv) -c");
        } else if (language == "text") {
            std::istringstream lines(text);
            for (std::string line; std::getline(lines, line);)
                EXPECT_THAT(printed, testing::HasSubstr(line));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(pages_with_commands()));

} // namespace
} // namespace d3dspv::test
