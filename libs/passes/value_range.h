// Bounds on integers, from a short search of how they are computed. A lowering uses them to omit a check.
#pragma once

#include "passes/flow_facts.h"

namespace d3dspv::passes {

inline constexpr uint32_t widest_wave = 128;

/// Bounds that hold for every component of a value, read as unsigned.
struct UnsignedRange {
    uint64_t least;
    uint64_t most;
};

UnsignedRange range_of(const vsir::Module& module, vsir::ValueId value);

/// Does the same with a longer search, which also follows loop counters and uses the branches that lead to `block`.
UnsignedRange range_in_block(const vsir::Module& module, vsir::ValueId value, FlowFacts& facts, vsir::BlockId block);

inline uint64_t upper_bound(const vsir::Module& module, vsir::ValueId value) {
    return range_of(module, value).most;
}

/// Returns a power of two, up to 16, that a u32 is a multiple of.
uint32_t alignment_of(const vsir::Module& module, vsir::ValueId value);

} // namespace d3dspv::passes
