// Control-flow graphs, and programs made of them whose result depends on every step that a lane takes.
#pragma once

#include "vsir/module.h"

#include <random>
#include <set>

namespace d3dspv::test {

/// Per block, its different targets. One is a jump, two a branch and more a switch; a block with none returns.
using Graph = std::vector<std::vector<uint32_t>>;
using BlockSet = std::set<uint32_t>;

/// The standard's distributions differ between libraries, so they are not used.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}
    uint32_t below(size_t end) { return static_cast<uint32_t>(engine_() % end); }
    bool one_in(uint32_t count) { return below(count) == 0; }

private:
    std::mt19937 engine_;
};

/// From text such as "1,2 3 3 -", which gives each block's targets in turn.
Graph parse_graph(std::string_view text);
Graph random_graph(Random& random, bool may_be_irreducible);

/// A block, or a cycle with all that is in it.
struct Region {
    /// For a cycle with several entries, any of them.
    uint32_t header;
    BlockSet blocks;
    bool is_cycle = false;
    bool has_several_entries = false;
    /// In an order in which only edges to the header go backwards.
    std::vector<Region> parts;
};

/// Slow and obvious: by strongly connected components, again and again. It gives the reachable blocks only.
std::vector<Region> decompose(const Graph& graph);

Graph graph_of(const vsir::Module& module);

inline constexpr uint32_t lane_count = 8;

enum class Layout {
    /// As a compiler lays out code that follows its loops.
    loops_together,
    /// Wave operations give the same whichever lanes run them, since the layout then decides about that.
    shuffled,
};

/// Each lane writes one word. Wave operations are left out of cycles with several entries, where nothing defines
/// which lanes meet. No lane goes where it cannot return from.
vsir::Module make_program(const Graph& graph, Random& random, Layout layout = Layout::loops_together);

} // namespace d3dspv::test
