#pragma once

#include "support/files.h"
#include "support/programs.h"
#include "support/translate.h"

#include <gmock/gmock.h>

#include <set>

namespace d3dspv::test {

inline constexpr bool has_spirv_tools = D3DSPV_COMPILER_HAS_SPIRV_TOOLS;

/// Runs d3dspv-compiler in a folder of its own, which starts with tint.dxil and flow.dxil.
class Compiler : public testing::Test {
protected:
    Compiler() {
        add_shader("tint.dxil");
        add_shader("flow.dxil");
    }

    Exit run(std::vector<std::string> arguments, Command command = {{D3DSPV_COMPILER}}) const {
        command.words.insert(command.words.end(), arguments.begin(), arguments.end());
        command.folder = folder_.path();
        return run_program(command);
    }

    /// For `run`: the script starts the compiler, which is its "$@".
    static Command in_shell(const std::string& script) { return {{"sh", "-c", script, "sh", D3DSPV_COMPILER}}; }

    /// Expects success and silence, and returns standard output.
    std::string output_of(const std::vector<std::string>& arguments) const {
        const Exit exit = run(arguments);
        EXPECT_EQ(exit.status, 0);
        EXPECT_EQ(exit.errors, "");
        return exit.output;
    }

    /// Expects this status and no output of any kind, and returns the message.
    std::string failure_of(int status, const std::vector<std::string>& arguments) const {
        const std::set<std::string> before = files();
        const Exit exit = run(arguments);
        EXPECT_EQ(exit.status, status) << exit.errors;
        EXPECT_EQ(exit.output, "");
        EXPECT_EQ(files(), before);
        return exit.errors;
    }

    std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
    std::string read(const std::string& name) const { return read_file(path(name)); }
    void write(const std::string& name, const std::string& bytes) const { write_file(path(name), bytes); }
    void add_shader(const std::string& name) const {
        write(name, read_source("tests/behaviour/shaders/" + name).bytes);
    }

    /// What the library makes of a source, with the debug information that the compiler asks for by default.
    static std::string translated_source(const Source& source, Options options = {}) {
        options.flags |= D3DSPV_COMPILE_DEBUG_INFO;
        return translate(source, options).text();
    }
    /// The same for a file in the folder.
    std::string translated(const std::string& name, const Options& options = {}) const {
        return translated_source({read(name)}, options);
    }

    std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_.path()))
            names.insert(entry.path().lexically_relative(folder_.path()));
        return names;
    }

private:
    ScratchFolder folder_;
};

} // namespace d3dspv::test
