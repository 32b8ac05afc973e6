#pragma once

#include <cstddef>

namespace d3dspv::test {

/// Makes a GoogleTest case, FILE.NAME, of each run of each *.test file in or below a folder. Returns how many files.
size_t register_test_files(const char* path_from_meson) noexcept;

} // namespace d3dspv::test
