#include "base/error.h"
#include "vsir/loop_forest.h"
#include "vsir/validator.h"

namespace d3dspv::vsir {

void validate_interlock(const Module& module) {
    BlockId start = BlockId::none;
    BlockId end = BlockId::none;
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            const Op op = module.values[value].op;
            if (op != Op::begin_interlock && op != Op::end_interlock)
                continue;
            if (op == Op::begin_interlock && end == block)
                malformed("the interlock ends before it begins");
            if (std::exchange(op == Op::begin_interlock ? start : end, block) != BlockId::none)
                malformed("there is more than one {}", info(op).name);
        }
    }
    if (start == BlockId::none && end == BlockId::none)
        return;

    const FlowGraph graph(module);
    // A shader that never returns does not need to end the interlock.
    const bool ends = end != BlockId::none && graph.is_reachable(end);
    if (start == BlockId::none || !graph.is_reachable(start) || (ends && !graph.dominates(start, end)))
        malformed("the interlock ends before it begins");
    const LoopForest loops(module, graph);
    if (loops.loop_of(start) != BlockId::none || (ends && loops.loop_of(end) != BlockId::none))
        malformed("the interlock begins or ends in a loop");
    for (const BlockId block : graph.order()) {
        if (module.blocks[block].terminator.exit == Exit::return_ && !(ends && graph.dominates(end, block)))
            malformed("the shader can return before the interlock ends");
    }
}

} // namespace d3dspv::vsir
