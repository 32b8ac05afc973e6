#pragma once

#include "bench/measure.h"

#include <filesystem>

namespace d3dspv::bench {

/// Writes a folder for each translator, as d3dspv-driver-cost reads them. Each module is a file SHADER.spv, and the
/// milliseconds that it took to translate are in SHADER.ms.
void save_modules(const std::filesystem::path& folder, std::span<const Measurement> measurements,
                  std::span<const Translator> translators);

} // namespace d3dspv::bench
