#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Whether an instruction takes derivatives across its quad, explicitly or to choose a level of detail.
inline bool takes_derivatives(const vsir::Module& module, vsir::ValueId value) {
    using namespace vsir;
    const Op op = module.values[value].op;
    return family_of(op) == Family::derivative || op == Op::query_lod ||
           (op == Op::sample && module.operand(value, SampleOperand::lod) == ValueId::none &&
            module.operand(value, SampleOperand::ddx) == ValueId::none);
}

} // namespace d3dspv::passes
