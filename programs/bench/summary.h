// What the measurements of one format come to.
#pragma once

#include "bench/measure.h"

namespace d3dspv::bench {

/// One translator, on the shaders that it and d3dspv both translate.
struct Standing {
    std::string name;
    size_t shader_count = 0;
    double total_seconds = 0;
    double median_seconds = 0;
    double percentile_99_seconds = 0;
    double slowest_seconds = 0;
    size_t module_bytes = 0;
    /// Its time over d3dspv's, and d3dspv's size over its.
    double speed_up = 0;
    double size_ratio = 0;
    /// Those on which it is faster than d3dspv.
    std::vector<const Shader*> wins;
};

struct Summary {
    Format format;
    /// d3dspv's, then those of the peers that translate any.
    std::vector<Standing> standings;
    std::vector<PhaseTime> phases;
    size_t allocations = 0;
    size_t peak_bytes = 0;
    /// The shader that comes closest to the budget of 1 MiB and 40 times its size, and how much of it that takes.
    const Shader* hungriest = nullptr;
    double budget_share = 0;
};

/// One for each format that has shaders.
std::vector<Summary> summarise(std::span<const Measurement> measurements, std::span<const Translator> translators);

} // namespace d3dspv::bench
