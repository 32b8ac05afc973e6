// Control-flow graphs, and programs made of them whose result depends on every step that a lane takes.
#pragma once

#include "vsir/module.h"

#include <random>
#include <set>

namespace d3dspv::test {

/// The distinct targets of each block. A block returns if it has none, jumps to one, branches to two, or switches.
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

/// Parses text such as "1,2 3 3 -", which gives each block's targets in turn.
Graph parse_graph(std::string_view text);
Graph random_graph(Random& random, bool may_be_irreducible);

/// A block, or a cycle with all that is in it.
struct Region {
    /// The entry of the region. If a cycle has several entries, this is any one of them.
    uint32_t header;
    BlockSet blocks;
    bool is_cycle = false;
    bool has_several_entries = false;
    /// The regions inside a cycle, ordered so that only the edges to the header go backward.
    std::vector<Region> parts;
};

/// Splits the reachable blocks into strongly connected components, recursively. It is slow, but easy to check.
std::vector<Region> decompose(const Graph& graph);

Graph graph_of(const vsir::Module& module);

inline constexpr uint32_t lane_count = 8;

enum class Layout {
    /// Each loop's blocks are adjacent, and come before the code that follows the loop, as in a compiler's output.
    loops_together,
    /// The order is random. It affects which lanes meet, so the wave operations used do not depend on that.
    shuffled,
};

/// Each lane writes one word. Wave operations are left out of cycles with several entries, where nothing defines
/// which lanes meet. No lane goes where it cannot return from.
vsir::Module make_program(const Graph& graph, Random& random, Layout layout = Layout::loops_together);

} // namespace d3dspv::test
