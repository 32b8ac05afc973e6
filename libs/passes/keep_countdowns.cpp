// Mesa 26 may unroll a loop as if its limit had its largest value. That gives the most iterations if the counter rises.
// If it falls, as in `for (i = 8; i >= thread; --i)`, that gives the fewest, and the others are lost.
#include "passes/falling_counter.h"
#include "passes/passes.h"

#include <map>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The header of the loop for each component that is a falling counter, before or after its step.
using FallingCounters = std::map<std::pair<ValueId, uint32_t>, BlockId>;

void add_falling_counters(FallingCounters& counters, const Module& module, BlockId header) {
    const Block& block = module.blocks[header];
    const Slice next_values = module.edges[module.blocks[block.continue_target].terminator.edges[0]].arguments;
    for (uint32_t i = 0; i < block.phis.count; ++i) {
        const ValueId phi = module.item(block.phis, i);
        for (uint32_t index = 0; index < module.type_of(phi).count(); ++index) {
            const Component next = origin_of(module, {module.item(next_values, i), index});
            if (may_step_down(module, {phi, index}, next))
                counters[{phi, index}] = counters[{next.value, next.index}] = header;
        }
    }
}

/// Marks the loop if a comparison is `counter < limit`, or its opposite `limit <= counter`.
void check_comparison(Module& module, const FallingCounters& counters, ValueId comparison, uint32_t counter_side) {
    for (uint32_t index = 0; index < module.type_of(comparison).count(); ++index) {
        const Component counter = operand_origin(module, {comparison, index}, counter_side);
        const Component limit = operand_origin(module, {comparison, index}, 1 - counter_side);
        const auto found = counters.find({counter.value, counter.index});
        if (found != counters.end() && !module.values[limit.value].is_constant())
            module.blocks[found->second].terminator.loop_hint = LoopHint::dont_unroll;
    }
}

} // namespace

void keep_countdowns(Module& module) {
    FallingCounters counters;
    for (const BlockId block : module.layout) {
        if (module.blocks[block].is_loop_header())
            add_falling_counters(counters, module, block);
    }
    if (counters.empty())
        return;
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            const Op op = module.values[value].op;
            if (op == Op::ult || op == Op::slt)
                check_comparison(module, counters, value, 0);
            else if (op == Op::ule || op == Op::sle)
                check_comparison(module, counters, value, 1);
        }
    }
}

} // namespace d3dspv::passes
