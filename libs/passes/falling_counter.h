#pragma once

#include "passes/origin.h"
#include "passes/value_range.h"

namespace d3dspv::passes {

/// Whether `next` may be computed by making a loop's counter smaller.
inline bool may_step_down(const vsir::Module& module, vsir::Component counter, vsir::Component next) {
    using vsir::Op;
    const Op op = module.values[next.value].op;
    if (op != Op::iadd && op != Op::isub && op != Op::ushr && op != Op::sshr && op != Op::udiv && op != Op::sdiv)
        return false;
    const bool is_left = operand_origin(module, next, 0) == counter;
    if (!is_left && operand_origin(module, next, 1) != counter)
        return false;
    return op != Op::iadd || upper_bound(module, operand_origin(module, next, is_left ? 1 : 0).value) > INT32_MAX;
}

} // namespace d3dspv::passes
