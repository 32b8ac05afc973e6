#pragma once

#include "vsir/type.h"

#include <optional>

namespace d3dspv::passes {

/// A loop's counter that is a half or a 32-bit float. The numbers are the bits of that type.
struct FloatCounter {
    vsir::Type type;
    uint64_t start;
    uint64_t step;
    std::optional<uint64_t> limit;
};

/// Whether the counter may come so close to its limit that rounding decides on which side of it the counter is.
bool may_end_by_rounding(const FloatCounter& counter);

} // namespace d3dspv::passes
