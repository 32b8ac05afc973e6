#pragma once

#include <filesystem>
#include <string>

namespace d3dspv::test {

/// Returns the path of a file of the repository, such as "tests/api/shaders/fill.dxil".
std::filesystem::path source_path(const std::string& relative_path);

/// Returns the path of a built program or library. The full path that Meson gives is wrong inside a bundle.
std::filesystem::path built_path(const std::filesystem::path& path_from_meson);

/// Ends the test if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

void write_file(const std::filesystem::path& path, const std::string& bytes);

} // namespace d3dspv::test
