#pragma once

#include <filesystem>

namespace d3dspv::test {

/// Makes a GoogleTest case, FILE.NAME, of each run of each *.test file in or below a folder. Returns how many files.
size_t register_test_files(const std::filesystem::path& folder) noexcept;

} // namespace d3dspv::test
