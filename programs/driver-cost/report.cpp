#include "driver-cost/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace d3dspv::driver_cost {
namespace {

constexpr std::array<const char*, Cost::figure_count> figure_names = {
    "instructions", "compile time, ms", "vector registers", "scalar registers", "spilled registers", "scratch bytes"};

struct Pair {
    std::string shader;
    Cost ours, peer;

    double excess(Cost::Figure figure) const { return ours.figures[figure] - peer.figures[figure]; }
};

std::vector<Pair> pairs_of(const Translator& ours, const Translator& peer) {
    std::vector<Pair> pairs;
    for (const auto& [shader, cost] : ours.costs) {
        if (const auto other = peer.costs.find(shader); cost && other != peer.costs.end() && other->second)
            pairs.push_back({shader, *cost, *other->second});
    }
    return pairs;
}

void print_totals(const std::vector<Pair>& pairs) {
    fmt::print("  {:18} {:>10} {:>10} {:>7}\n", "", "ours", "theirs", "ratio");
    for (size_t figure = 0; figure < Cost::figure_count; ++figure) {
        double ours = 0;
        double peer = 0;
        for (const Pair& pair : pairs) {
            ours += pair.ours.figures[figure];
            peer += pair.peer.figures[figure];
        }
        fmt::print("  {:18} {:10.0f} {:10.0f} {:>7}\n", figure_names[figure], ours, peer,
                   peer == 0 ? "-" : fmt::format("{:.3f}", ours / peer));
    }
}

} // namespace

bool print_outcome(const Translator& translator) {
    size_t compiled = 0;
    for (const auto& [shader, cost] : translator.costs) {
        compiled += cost ? 1 : 0;
        if (!cost)
            fmt::print("{}: the driver fails on {}\n", translator.name, shader);
    }
    fmt::print("{}: {} of {} compute shaders compile\n", translator.name, compiled, translator.costs.size());
    return compiled == translator.costs.size();
}

void print_comparison(const Translator& ours, const Translator& peer, size_t worst_count) {
    std::vector<Pair> pairs = pairs_of(ours, peer);
    fmt::print("\nBeside {}, on {} shaders:\n", peer.name, pairs.size());
    print_totals(pairs);
    for (const Pair& pair : pairs) {
        if (pair.ours.figures[Cost::spills] > 0 && pair.peer.figures[Cost::spills] == 0)
            fmt::print("  only ours spills: {}\n", pair.shader);
    }
    std::stable_sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) {
        return a.excess(Cost::instructions) > b.excess(Cost::instructions);
    });
    for (size_t i = 0; i < std::min(worst_count, pairs.size()) && pairs[i].excess(Cost::instructions) > 0; ++i)
        fmt::print("  {:+6.0f} instructions on {:6.0f}: {}\n", pairs[i].excess(Cost::instructions),
                   pairs[i].peer.figures[Cost::instructions], pairs[i].shader);
}

} // namespace d3dspv::driver_cost
