#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3dspv::runner {

std::string read_file(const std::filesystem::path& path);

/// Text from a file, made safe for one line of a terminal.
std::string printable(std::string_view text);

} // namespace d3dspv::runner
