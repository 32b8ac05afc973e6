#pragma once

#include "bench/translators.h"

#include <span>

namespace d3dspv::bench {

struct Timing {
    /// The least CPU time of any run.
    double seconds;
    size_t module_bytes;
};

struct PhaseTime {
    std::string name;
    double seconds;
};

/// The measurements of one shader that d3dspv translates.
struct Measurement {
    const Shader* shader;
    /// A timing for each translator, starting with d3dspv. It is empty where the translator fails.
    std::vector<std::optional<Timing>> timings;
    std::vector<PhaseTime> phases;
    size_t allocations;
    size_t peak_bytes;
};

/// The translators take turns on each shader, so that a change in the machine's speed affects them alike.
/// Shaders that d3dspv refuses are left out.
std::vector<Measurement> measure(std::span<const Shader> shaders, std::span<const Translator> translators, int runs);

struct Throughput {
    unsigned thread_count;
    /// These are in shaders per second of wall time.
    double on_one_thread = 0;
    double on_all_threads = 0;
};

/// Each thread translates every shader. The best of the runs counts.
Throughput measure_throughput(std::span<const Measurement> measurements, unsigned thread_count, int runs);

} // namespace d3dspv::bench
