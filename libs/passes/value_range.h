#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

inline constexpr uint32_t widest_wave = 128;

/// An upper bound on a 32-bit integer, which a branch has tested.
struct TestedBound {
    vsir::ValueId value;
    uint32_t bound;
    /// Whether the test was signed, in which case the value may be negative.
    bool is_signed;
};

/// Returns a number that no component of an integer value exceeds, from a short search of how it is computed. A
/// lowering uses it to omit a check.
uint64_t upper_bound(const vsir::Module& module, vsir::ValueId value);

/// Does the same with a longer search, and also uses the bounds that branches have tested.
uint64_t close_upper_bound(const vsir::Module& module, vsir::ValueId value, std::span<const TestedBound> tested);

} // namespace d3dspv::passes
