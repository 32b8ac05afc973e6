// What the branches on the way to a block say of integers, as `if (thread < 32)` does.
#pragma once

#include "passes/value_range.h"
#include "vsir/flow_graph.h"

#include <optional>

namespace d3dspv::passes {

/// It costs nothing until it is asked. The blocks and their edges must not change after that.
class BranchBounds {
public:
    explicit BranchBounds(const vsir::Module& module) : module_(module) {}

    /// Those of the nearest branches. They last until the next call.
    std::span<const TestedBound> at(vsir::BlockId block);

private:
    void add(vsir::ValueId condition, bool holds, uint32_t depth);

    const vsir::Module& module_;
    std::optional<vsir::FlowGraph> graph_;
    vsir::BlockId block_ = vsir::BlockId::none;
    std::vector<TestedBound> bounds_;
};

} // namespace d3dspv::passes
