#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3dspv::runner {

/// Returns the DXIL. `dxc` is the program and then any arguments of the user's. Its messages go to standard error.
std::string compile_hlsl(std::vector<std::string> dxc, const std::filesystem::path& source, const std::string& profile,
                         const std::string& entry);

} // namespace d3dspv::runner
