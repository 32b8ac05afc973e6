#pragma once

#include "bench/summary.h"

namespace d3dspv::bench {

void print(const Summary& summary);
void print(const Throughput& throughput);

/// Returns an SVG chart with a bar for each peer's time relative to d3dspv's.
std::string chart_of(std::span<const Summary> summaries);

} // namespace d3dspv::bench
