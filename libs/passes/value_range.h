#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

inline constexpr uint32_t widest_wave = 128;

/// What a branch has shown: a 32-bit integer is at most this.
struct TestedBound {
    vsir::ValueId value;
    uint32_t bound;
    /// It may then be negative.
    bool is_signed;
};

/// A number that no component of an integer value exceeds, from a short look at how it is computed.
/// It lets a lowering leave out a guard.
uint64_t upper_bound(const vsir::Module& module, vsir::ValueId value);

/// The same from a longer look, at a place where these bounds hold.
uint64_t close_upper_bound(const vsir::Module& module, vsir::ValueId value, std::span<const TestedBound> tested);

} // namespace d3dspv::passes
