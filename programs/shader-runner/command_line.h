#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace d3dspv::runner {

struct CommandLine {
    std::vector<std::filesystem::path> tests;
    /// These replace the shaders that the test names. There must be only one test.
    std::vector<std::filesystem::path> shaders;
    bool lists_devices = false, validates = false, is_quiet = false;
    std::string device, filter;
    /// This replaces the layout flags of each target.
    std::optional<uint32_t> layout_flags;
    /// These d3dspv_check flags are added to each target's.
    uint32_t checks = 0;
    std::vector<std::string> dxc;
    std::optional<std::string> picture_buffer;
    std::filesystem::path picture_file;
};

/// Returns the options, or an exit status if it has already printed the help or an error.
std::variant<CommandLine, int> parse_command_line(int count, char** arguments);

} // namespace d3dspv::runner
