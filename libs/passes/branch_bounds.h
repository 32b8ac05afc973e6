// Finds the upper bounds on integers that the branches leading to a block imply, as `if (thread < 32)` does.
#pragma once

#include "passes/value_range.h"
#include "vsir/flow_graph.h"

#include <optional>

namespace d3dspv::passes {

/// The flow graph is built on the first query, so the blocks and their edges must not change after that.
class BranchBounds {
public:
    explicit BranchBounds(const vsir::Module& module) : module_(module) {}

    /// Returns the bounds from the nearest branches. They stay valid until the next call.
    std::span<const TestedBound> at(vsir::BlockId block);

private:
    void add(vsir::ValueId condition, bool holds, uint32_t depth);

    const vsir::Module& module_;
    std::optional<vsir::FlowGraph> graph_;
    vsir::BlockId block_ = vsir::BlockId::none;
    std::vector<TestedBound> bounds_;
};

} // namespace d3dspv::passes
