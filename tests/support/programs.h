// Runs programs as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3dspv::test {

/// An empty folder that is removed with its contents.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

struct Command {
    /// The program, which is looked for on PATH, and its arguments.
    std::vector<std::string> words;
    std::filesystem::path folder = ".";
    std::filesystem::path input = "/dev/null";
    /// Where standard output is appended, if it is not to be captured.
    std::filesystem::path output;
};

struct Exit {
    int status;
    std::string output;
    std::string errors;
};

/// Ends the test if the program does not start, or dies of a signal.
Exit run_program(Command command);

} // namespace d3dspv::test
