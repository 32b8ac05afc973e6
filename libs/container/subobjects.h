// The subobjects of a DXIL library, from its part RDAT.
#pragma once

#include "container/container.h"
#include "d3dspv.h"

#include <memory>

namespace d3dspv::container {

/// It refers to the container's bytes.
struct Subobjects {
    std::vector<d3dspv_subobject> list;
    /// Holds the lists of exports.
    std::vector<std::unique_ptr<const char*[]>> exports;
};

/// Kinds that are unknown are passed over, as the format asks.
Subobjects read_subobjects(const Container& container);

} // namespace d3dspv::container
