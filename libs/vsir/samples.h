#pragma once

#include "vsir/resource.h"

namespace d3dspv::vsir {

/// The kind of an SRV that is declared with this many samples, or 0 for any number. To Vulkan, an image with one sample
/// is not multisampled.
constexpr ResourceKind with_samples(ResourceKind kind, uint32_t count) {
    if (count == 1 && kind == ResourceKind::texture_2d_ms)
        return ResourceKind::texture_2d;
    return count == 1 && kind == ResourceKind::texture_2d_ms_array ? ResourceKind::texture_2d_array : kind;
}

} // namespace d3dspv::vsir
