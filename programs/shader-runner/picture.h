#pragma once

#include "shader-runner/test.h"

#include <filesystem>

namespace d3dspv::runner {

/// Writes the first level and layer of a texture with 16 bits a channel. Floats span 0 to 1, and integers their range.
void save_png(const HostBuffer& buffer, const std::filesystem::path& path);

} // namespace d3dspv::runner
