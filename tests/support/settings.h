// The environment variables that configure the test programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace d3dspv::test {

/// D3DSPV_TEST_DEVICE: the number of the device that runs the shaders, or part of its name. The default is lavapipe.
std::optional<std::string> named_device();

/// D3DSPV_TEST_BUNDLE: a folder made by tests/bundle/make.py, which takes the place of the source and build folders.
std::optional<std::filesystem::path> bundle_folder();

/// Returns the folder of the pinned lavapipe and validation layer, or nothing if the system's are used.
std::optional<std::filesystem::path> pinned_prefix();

} // namespace d3dspv::test
