// Runs the examples of the manual's pages about the programs. A page's blocks run in order, in one folder.
#include "support/files.h"
#include "support/programs.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <sstream>

namespace d3dspv::test {
namespace {

struct CodeBlock {
    std::string language, text;
};

std::vector<CodeBlock> blocks_of(const std::string& page) {
    std::vector<CodeBlock> blocks;
    std::istringstream lines(page);
    bool is_inside = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```") && (is_inside = !is_inside))
            blocks.push_back({line.substr(3)});
        else if (is_inside)
            blocks.back().text += line + "\n";
    }
    return blocks;
}

class Page : public testing::TestWithParam<const char*> {
protected:
    Page() {
        std::filesystem::create_directory_symlink(source_path("doc"), folder_.path() / "doc");
        std::filesystem::create_symlink(D3DSPV_COMPILER, folder_.path() / "d3dspv-compiler");
        std::filesystem::create_symlink(D3DSPV_SHADER_RUNNER, folder_.path() / "d3dspv-shader-runner");
    }

    /// Returns all that the commands print.
    std::string run(const std::string& commands) const {
        // The driver leaks.
        const Exit exit = run_program({{"env", "LSAN_OPTIONS=detect_leaks=0", library_path_setting(), "sh", "-ec",
                                        "PATH=$PWD:$PATH\n" + commands},
                                       folder_.path()});
        EXPECT_EQ(exit.status, 0) << commands << exit.errors;
        return exit.output + exit.errors;
    }

    void write(const std::string& name, const std::string& text) const { write_file(folder_.path() / name, text); }

private:
    ScratchFolder folder_;
};

// `sh` is run, and each line of `text` must be in what the last commands printed. `asm` is saved as shader.asm, and
// `yaml` that is a whole test is run.
TEST_P(Page, HasExamplesThatRun) {
    driver();
    std::string printed;
    int run_count = 0;
    for (const auto& [language, text] : blocks_of(read_file(source_path(std::string("doc/") + GetParam() + ".md")))) {
        if (language == "sh") {
            printed = run(text);
            ++run_count;
        } else if (language == "asm") {
            write("shader.asm", text);
        } else if (language == "yaml" && text.starts_with("Shaders:")) {
            write("example.test", text);
            EXPECT_THAT(run("d3dspv-shader-runner example.test"), testing::HasSubstr("1 passed"));
        } else if (language == "text") {
            std::istringstream lines(text);
            for (std::string line; std::getline(lines, line);)
                EXPECT_THAT(printed, testing::HasSubstr(line));
        }
    }
    EXPECT_GT(run_count, 0);
}

INSTANTIATE_TEST_SUITE_P(Manual, Page,
                         testing::Values("assembly", "compiler", "debugging", "json-formats", "shader-runner"));

} // namespace
} // namespace d3dspv::test
