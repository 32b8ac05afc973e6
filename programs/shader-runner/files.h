#pragma once

#include <filesystem>
#include <string>

namespace d3dspv::runner {

std::string read_file(const std::filesystem::path& path);

} // namespace d3dspv::runner
