#pragma once

#include "shader-runner/test.h"

#include <filesystem>

namespace d3dspv::runner {

/// Saves the first level and layer of a texture, with 16 bits per channel. Floats map from [0, 1], and integers from
/// their whole range.
void save_png(const HostBuffer& buffer, const std::filesystem::path& path);

} // namespace d3dspv::runner
