#include "passes/branch_bounds.h"

#include "vsir/constants.h"

namespace d3dspv::passes {

using namespace vsir;

std::span<const TestedBound> BranchBounds::at(BlockId block) {
    constexpr uint32_t most_dominators = 16;
    constexpr size_t most_bounds = 8;
    constexpr uint32_t condition_depth = 2;
    if (std::exchange(block_, block) == block)
        return bounds_;
    bounds_.clear();
    if (block == BlockId::entry)
        return bounds_;
    if (!graph_)
        graph_.emplace(module_);
    for (uint32_t i = 0; i < most_dominators && block != BlockId::none && bounds_.size() < most_bounds; ++i) {
        if (const auto ways_in = graph_->predecessors(block); ways_in.size() == 1 && block != BlockId::entry) {
            const Terminator& before = module_.blocks[ways_in[0].block].terminator;
            if (before.exit == Exit::branch)
                add(before.condition, ways_in[0].edge == *before.edges.begin(), condition_depth);
        }
        block = graph_->dominator(block);
    }
    return bounds_;
}

void BranchBounds::add(ValueId condition, bool holds, uint32_t depth) {
    condition = module_.resolve(condition);
    const Op op = module_.values[condition].op;
    if (depth != 0 && (op == Op::logical_not || op == (holds ? Op::logical_and : Op::logical_or))) {
        for (const ValueId part : module_.operands(condition))
            add(part, holds != (op == Op::logical_not), depth - 1);
    }
    const bool is_equal = op == (holds ? Op::ieq : Op::ine);
    const bool is_signed = op == Op::slt || op == Op::sle;
    if (!is_equal && !is_signed && op != Op::ult && op != Op::ule)
        return;
    // Where a < b fails, b <= a holds.
    const uint32_t lesser = holds || is_equal ? 0 : 1;
    const uint32_t gap = !is_equal && holds == (op == Op::ult || op == Op::slt) ? 1 : 0;
    const ValueId value = module_.operand(condition, lesser);
    const std::optional<uint64_t> limit = known_bits(module_, module_.operand(condition, 1 - lesser));
    if (limit && module_.type_of(value) == u32 && *limit >= gap && *limit <= INT32_MAX)
        bounds_.push_back({value, static_cast<uint32_t>(*limit) - gap, is_signed});
}

} // namespace d3dspv::passes
