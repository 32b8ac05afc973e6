// The subobjects of a DXIL library, from its part RDAT.
#pragma once

#include "container/container.h"
#include "d3dspv.h"

#include <memory>

namespace d3dspv::container {

/// The subobjects point into the container's bytes.
struct Subobjects {
    std::vector<d3dspv_subobject> list;
    /// The storage for the lists of exports.
    std::vector<std::unique_ptr<const char*[]>> exports;
};

/// Reads the subobjects. Unknown kinds are skipped, as the format requires.
Subobjects read_subobjects(const Container& container);

} // namespace d3dspv::container
