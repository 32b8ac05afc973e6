#include "driver-cost/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace d3dspv::driver_cost {
namespace {

constexpr std::array<const char*, Cost::figure_count> figure_names = {
    "instructions",  "compile time, ms",       "vector registers",       "scalar registers", "spilled registers",
    "scratch bytes", "vector memory accesses", "scalar memory accesses", "module bytes",     "bytecode to code, ms"};

struct Pair {
    std::string shader;
    Stage stage;
    Cost ours, peer;

    double ratio(Cost::Figure figure) const { return ours.figures[figure] / peer.figures[figure]; }
};

std::vector<Pair> pairs_of(const Translator& ours, const Translator& peer) {
    std::vector<Pair> pairs;
    for (const auto& [shader, own] : ours.shaders) {
        if (const auto other = peer.shaders.find(shader); own.cost && other != peer.shaders.end() && other->second.cost)
            pairs.push_back({shader, own.stage, *own.cost, *other->second.cost});
    }
    return pairs;
}

void print_totals(const std::string& title, const std::vector<Pair>& pairs) {
    if (pairs.empty())
        return;
    fmt::print("  {:24} {:>10} {:>10} {:>7}\n", fmt::format("{} {}", pairs.size(), title), "ours", "theirs", "ratio");
    for (size_t figure = 0; figure < Cost::figure_count; ++figure) {
        double ours = 0;
        double peer = 0;
        for (const Pair& pair : pairs) {
            ours += pair.ours.figures[figure];
            peer += pair.peer.figures[figure];
        }
        if (ours != 0 || peer != 0)
            fmt::print("    {:22} {:10.0f} {:10.0f} {:>7}\n", figure_names[figure], ours, peer,
                       peer == 0 ? "-" : fmt::format("{:.3f}", ours / peer));
    }
}

/// Lists the shaders whose figure is more than `least` times the peer's.
void print_worst(std::vector<Pair> pairs, Cost::Figure figure, double least, size_t worst_count) {
    std::erase_if(pairs, [&](const Pair& pair) { return !(pair.ratio(figure) > least); });
    std::stable_sort(pairs.begin(), pairs.end(),
                     [&](const Pair& a, const Pair& b) { return a.ratio(figure) > b.ratio(figure); });
    fmt::print("  {} shaders have more than {} times the peer's {}\n", pairs.size(), least, figure_names[figure]);
    pairs.resize(std::min(pairs.size(), worst_count));
    for (const Pair& pair : pairs)
        fmt::print("    {:5.2f} times {:6.0f}: {}\n", pair.ratio(figure), pair.peer.figures[figure], pair.shader);
}

} // namespace

bool print_outcome(const Translator& translator) {
    size_t compiled = 0;
    for (const auto& [shader, measured] : translator.shaders) {
        compiled += measured.cost ? 1 : 0;
        if (!measured.cost)
            fmt::print("{}: the driver fails on {}\n", translator.name, shader);
    }
    fmt::print("{}: {} of {} shaders compile\n", translator.name, compiled, translator.shaders.size());
    return compiled == translator.shaders.size();
}

void print_comparison(const Translator& ours, const Translator& peer, size_t worst_count) {
    constexpr double notable_instructions = 1.25;
    constexpr double notable_time = 2;
    const std::vector<Pair> pairs = pairs_of(ours, peer);
    fmt::print("\nBeside {}, on {} shaders:\n", peer.name, pairs.size());
    for (size_t stage = 0; stage < stage_names.size(); ++stage) {
        std::vector<Pair> of_stage = pairs;
        std::erase_if(of_stage, [&](const Pair& pair) { return pair.stage != static_cast<Stage>(stage); });
        print_totals(fmt::format("{} shaders", stage_names[stage]), of_stage);
    }
    print_totals("shaders in all", pairs);
    for (const Pair& pair : pairs) {
        if (pair.ours.figures[Cost::spills] > 0 && pair.peer.figures[Cost::spills] == 0)
            fmt::print("  only ours spills: {}\n", pair.shader);
    }
    print_worst(pairs, Cost::instructions, notable_instructions, worst_count);
    print_worst(pairs, Cost::compile_milliseconds, notable_time, worst_count);
}

} // namespace d3dspv::driver_cost
