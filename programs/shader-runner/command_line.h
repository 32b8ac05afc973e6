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
    /// In place of those that the one test names.
    std::vector<std::filesystem::path> shaders;
    bool lists_devices = false, validates = false, is_quiet = false;
    std::string device, filter;
    /// Replaces that of each target.
    std::optional<uint32_t> layout_flags;
    std::vector<std::string> dxc;
    std::optional<std::string> picture_buffer;
    std::filesystem::path picture_file;
};

/// Returns an exit status if there is nothing more to do, having printed the help or the mistake.
std::variant<CommandLine, int> parse_command_line(int count, char** arguments);

} // namespace d3dspv::runner
