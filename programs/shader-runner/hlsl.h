#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3dspv::runner {

/// Compiles HLSL, and returns the DXIL. `dxc` is the program and the user's arguments. Its messages go to stderr.
std::string compile_hlsl(std::vector<std::string> dxc, const std::filesystem::path& source, const std::string& profile,
                         const std::string& entry);

} // namespace d3dspv::runner
