#pragma once

#include "passes/flow_facts.h"

namespace d3dspv::passes {

/// If a store in `block` is part of a loop that writes the first `length` elements of an array, as in
/// `for (i = 0; i < length; ++i) a[i] = x`, returns a block that runs only after it has done so. Otherwise returns
/// BlockId::none.
vsir::BlockId block_after_filling(const vsir::Module& module, FlowFacts& facts, vsir::BlockId block,
                                  vsir::ValueId index, uint32_t length);

} // namespace d3dspv::passes
