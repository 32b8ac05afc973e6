#pragma once

#include "bench/summary.h"

namespace d3dspv::bench {

void print(const Summary& summary);
void print(const Throughput& throughput);

/// An SVG picture with a bar for each peer's speed-up.
std::string chart_of(std::span<const Summary> summaries);

} // namespace d3dspv::bench
