// Summarises the measurements of one bytecode format.
#pragma once

#include "bench/measure.h"

namespace d3dspv::bench {

/// The results of one translator, on the shaders that both it and d3dspv translate.
struct Standing {
    std::string name;
    size_t shader_count = 0;
    double total_seconds = 0;
    double median_seconds = 0;
    double percentile_99_seconds = 0;
    double slowest_seconds = 0;
    size_t module_bytes = 0;
    /// Its time divided by d3dspv's, and d3dspv's output size divided by its own.
    double speed_up = 0;
    double size_ratio = 0;
    /// The shaders on which it is faster than d3dspv.
    std::vector<const Shader*> wins;
};

struct Summary {
    Format format;
    /// d3dspv comes first, followed by each peer that translates at least one shader.
    std::vector<Standing> standings;
    std::vector<PhaseTime> phases;
    size_t allocations = 0;
    size_t peak_bytes = 0;
    /// The shader that comes closest to the memory budget of 1 MiB plus 40 times its size, and the share that it uses.
    const Shader* hungriest = nullptr;
    double budget_share = 0;
};

/// Returns a summary for each format that has shaders.
std::vector<Summary> summarise(std::span<const Measurement> measurements, std::span<const Translator> translators);

} // namespace d3dspv::bench
