#include "bench/summary.h"

#include <algorithm>
#include <numeric>

namespace d3dspv::bench {
namespace {

using Selection = std::vector<const Measurement*>;

Standing standing_of(const Selection& measurements, size_t translator) {
    Standing standing;
    std::vector<double> times;
    Timing own_total{};
    for (const Measurement* each : measurements) {
        const std::optional<Timing>& timing = each->timings[translator];
        if (!timing)
            continue;
        const Timing& own = *each->timings[0];
        times.push_back(timing->seconds);
        standing.module_bytes += timing->module_bytes;
        own_total = {own_total.seconds + own.seconds, own_total.module_bytes + own.module_bytes};
        if (timing->seconds < own.seconds)
            standing.wins.push_back(each->shader);
    }
    if (times.empty())
        return standing;
    std::sort(times.begin(), times.end());
    standing.shader_count = times.size();
    standing.total_seconds = std::accumulate(times.begin(), times.end(), 0.0);
    standing.median_seconds = times[times.size() / 2];
    standing.percentile_99_seconds = times[times.size() * 99 / 100];
    standing.slowest_seconds = times.back();
    standing.speed_up = standing.total_seconds / own_total.seconds;
    standing.size_ratio = static_cast<double>(own_total.module_bytes) / static_cast<double>(standing.module_bytes);
    return standing;
}

size_t memory_budget(const Shader& shader) {
    return (size_t{1} << 20) + 40 * shader.bytes.size();
}

void add_own_costs(Summary& summary, const Measurement& measurement) {
    for (const PhaseTime& phase : measurement.phases) {
        const auto known = std::find_if(summary.phases.begin(), summary.phases.end(),
                                        [&](const PhaseTime& other) { return other.name == phase.name; });
        if (known == summary.phases.end())
            summary.phases.push_back(phase);
        else
            known->seconds += phase.seconds;
    }
    summary.allocations += measurement.allocations;
    summary.peak_bytes = std::max(summary.peak_bytes, measurement.peak_bytes);
    const double share =
        static_cast<double>(measurement.peak_bytes) / static_cast<double>(memory_budget(*measurement.shader));
    if (share >= summary.budget_share) {
        summary.budget_share = share;
        summary.hungriest = measurement.shader;
    }
}

} // namespace

std::vector<Summary> summarise(std::span<const Measurement> measurements, std::span<const Translator> translators) {
    std::vector<Summary> summaries;
    for (const Format format : all_formats) {
        Summary summary{format};
        Selection selection;
        for (const Measurement& each : measurements) {
            if (each.shader->format == format) {
                selection.push_back(&each);
                add_own_costs(summary, each);
            }
        }
        for (size_t i = 0; i < translators.size(); ++i) {
            Standing standing = standing_of(selection, i);
            standing.name = translators[i].name;
            if (standing.shader_count != 0)
                summary.standings.push_back(std::move(standing));
        }
        if (!selection.empty())
            summaries.push_back(std::move(summary));
    }
    return summaries;
}

} // namespace d3dspv::bench
