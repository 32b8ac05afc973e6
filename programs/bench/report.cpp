#include "bench/report.h"

#include <fmt/format.h>

namespace d3dspv::bench {
namespace {

void print_standings(const Summary& summary) {
    fmt::print("{:14} {:>7} {:>10} {:>10} {:>10} {:>11} {:>10} {:>9} {:>8} {:>9}\n", name_of(summary.format), "shaders",
               "total ms", "median us", "99th us", "slowest us", "SPIR-V kB", "speed-up", "our size", "beats us");
    for (const Standing& each : summary.standings)
        fmt::print("  {:12} {:7} {:10.1f} {:10.1f} {:10.0f} {:11.0f} {:10} {:9.2f} {:8.2f} {:9}\n", each.name,
                   each.shader_count, each.total_seconds * 1e3, each.median_seconds * 1e6,
                   each.percentile_99_seconds * 1e6, each.slowest_seconds * 1e6, each.module_bytes / 1000,
                   each.speed_up, each.size_ratio, each.wins.size());
    constexpr size_t most_listed = 5;
    for (const Standing& each : summary.standings) {
        for (const Shader* shader : std::span(each.wins).first(std::min(each.wins.size(), most_listed)))
            fmt::print("  {} is faster on {}\n", each.name, shader->name);
    }
}

void print_phases(const Summary& summary) {
    double total = 0;
    for (const PhaseTime& phase : summary.phases)
        total += phase.seconds;
    for (const PhaseTime& phase : summary.phases)
        fmt::print("  phase {:18} {:8.2f} ms {:5.1f}%\n", phase.name, phase.seconds * 1e3, 100 * phase.seconds / total);
}

} // namespace

void print(const Summary& summary) {
    print_standings(summary);
    print_phases(summary);
    fmt::print("  {} allocations a shader; peak memory {} KiB\n",
               summary.allocations / summary.standings[0].shader_count, summary.peak_bytes / 1024);
    fmt::print("  at most {:.0f}% of 1 MiB and 40 times the input, for {}\n\n", 100 * summary.budget_share,
               summary.hungriest->name);
}

void print(const Throughput& throughput) {
    fmt::print("{:.0f} shaders a second on one thread, {:.0f} on {}: {:.2f} times as many\n", throughput.on_one_thread,
               throughput.on_all_threads, throughput.thread_count,
               throughput.on_all_threads / throughput.on_one_thread);
}

} // namespace d3dspv::bench
