// What control flow says about values: the comparisons that hold in a block, and where a phi's operands come from.
#pragma once

#include "passes/interval.h"
#include "vsir/builder.h"
#include "vsir/flow_graph.h"

#include <map>

namespace d3dspv::passes {

/// A comparison of two 32-bit integers that is known to be true. The operation is ieq, ine, ult, ule, slt or sle. The
/// sides are the origins of components, because FXC joins several comparisons into one of vectors.
struct TrueComparison {
    vsir::Op op;
    vsir::Component left;
    vsir::Component right;
};

struct TrueComparisons {
    std::array<TrueComparison, 8> items{};
    uint32_t count = 0;

    const TrueComparison* begin() const { return items.data(); }
    const TrueComparison* end() const { return items.data() + count; }
};

/// The flow graph is built on the first query that needs it, so the blocks and their edges must not change after that.
class FlowFacts {
public:
    struct PhiSource {
        vsir::FlowGraph::Predecessor predecessor;
        vsir::ValueId value;
        bool is_back_edge;
    };

    struct PhiSources {
        std::array<PhiSource, 4> items;
        uint32_t count = 0;

        const PhiSource* begin() const { return items.data(); }
        const PhiSource* end() const { return items.data() + count; }
    };

    explicit FlowFacts(vsir::Module& module) : module_(module) {}

    const vsir::FlowGraph& graph();

    /// Returns what the nearest branches on the way to a block have tested, as `if (thread < 32)` does.
    TrueComparisons in_block(vsir::BlockId block);
    /// Returns the same for the lanes that take an edge.
    TrueComparisons on_edge(vsir::FlowGraph::Predecessor edge);
    /// Returns only what the edge's own branch has tested.
    TrueComparisons tested_by(vsir::FlowGraph::Predecessor edge) const;

    /// Returns the operands of a phi, or nothing if it has more than a search can afford to visit.
    PhiSources sources_of(vsir::ValueId phi);

    /// The intervals of the scalar phis that a search has followed to the end. Many array indices share a loop counter.
    std::map<vsir::ValueId, Interval> phi_intervals;

private:
    void add_edge(TrueComparisons& found, vsir::FlowGraph::Predecessor edge) const;
    void add_dominating_edges(TrueComparisons& found, vsir::BlockId block);
    void add(TrueComparisons& found, vsir::Component condition, bool holds, uint32_t depth) const;

    struct PhiPlace {
        vsir::BlockId block = vsir::BlockId::none;
        uint32_t index = 0;
    };

    vsir::Module& module_;
    const vsir::FlowGraph* graph_ = nullptr;
    IdVector<vsir::ValueId, PhiPlace> phi_places_;
    /// The last answer of in_block(), which is usually asked many times for one block.
    vsir::BlockId last_block_ = vsir::BlockId::entry;
    TrueComparisons last_answer_;
};

} // namespace d3dspv::passes
