#include "bench/measure.h"

#include "bench/allocations.h"
#include "bench/clock.h"

#include <algorithm>
#include <limits>
#include <thread>

namespace d3dspv::bench {
namespace {

Timing best_timing(const Translator& translator, const Shader& shader, int runs) {
    Timing best = {std::numeric_limits<double>::max(), 0};
    for (int run = 0; run < runs; ++run) {
        const double start = cpu_seconds();
        const size_t size = translator.translate(shader, nullptr).value_or(0);
        best = {std::min(best.seconds, cpu_seconds() - start), size};
    }
    return best;
}

/// Keeps each phase's best time. The first run only collects the names of the phases.
class PhaseTimer {
public:
    std::vector<PhaseTime> run(const Shader& shader, int runs) {
        const auto phase_ended = [](void* timer, const char* phase) { static_cast<PhaseTimer*>(timer)->end(phase); };
        const d3dspv_trace_info trace = {D3DSPV_STRUCTURE_TYPE_TRACE_INFO, nullptr, phase_ended, this};
        const d3dspv_compile_info options = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .next = &trace};
        for (int run = 0; run <= runs; ++run) {
            next_ = 0;
            start_ = wall_seconds();
            translate(shader, &options);
        }
        return phases_;
    }

private:
    void end(const char* phase) {
        const double now = wall_seconds();
        if (next_ == phases_.size())
            phases_.push_back({phase, std::numeric_limits<double>::max()});
        else
            phases_[next_].seconds = std::min(phases_[next_].seconds, now - start_);
        ++next_;
        start_ = now;
    }

    std::vector<PhaseTime> phases_;
    size_t next_ = 0;
    double start_ = 0;
};

double shaders_per_second(std::span<const Measurement> measurements, unsigned thread_count) {
    const double start = wall_seconds();
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (unsigned i = 0; i < thread_count; ++i) {
        threads.emplace_back([&] {
            for (const Measurement& each : measurements)
                translate(*each.shader);
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    return static_cast<double>(thread_count * measurements.size()) / (wall_seconds() - start);
}

} // namespace

std::vector<Measurement> measure(std::span<const Shader> shaders, std::span<const Translator> translators, int runs) {
    std::vector<Measurement> measurements;
    for (const Shader& shader : shaders) {
        Measurement measurement{&shader};
        {
            const AllocationCounter counter;
            if (!translate(shader))
                continue;
            measurement.allocations = counter.count();
            measurement.peak_bytes = counter.peak_bytes();
        }
        measurement.timings.resize(translators.size());
        for (size_t i = 0; i < translators.size(); ++i) {
            if (i == 0 || can_translate(translators[i], shader))
                measurement.timings[i].emplace();
        }
        measurements.push_back(std::move(measurement));
    }
    // This is done last, because each fork makes this process copy its pages again.
    for (Measurement& measurement : measurements) {
        for (size_t i = 0; i < translators.size(); ++i) {
            if (measurement.timings[i])
                measurement.timings[i] = best_timing(translators[i], *measurement.shader, runs);
        }
        measurement.phases = PhaseTimer().run(*measurement.shader, runs);
    }
    return measurements;
}

Throughput measure_throughput(std::span<const Measurement> measurements, unsigned thread_count, int runs) {
    Throughput best{thread_count};
    for (int run = 0; run < runs; ++run) {
        best.on_one_thread = std::max(best.on_one_thread, shaders_per_second(measurements, 1));
        best.on_all_threads = std::max(best.on_all_threads, shaders_per_second(measurements, thread_count));
    }
    return best;
}

} // namespace d3dspv::bench
