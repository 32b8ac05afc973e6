#pragma once

#include "vsir/module.h"

namespace d3dspv::vsir {

/// What a shader, as its reader left it, does with a resource.
struct ResourceUses {
    /// By anything but an operation on its counter.
    bool is_used = false;
    bool is_read = false;
    bool is_written = false;
    bool has_atomics = false;
    bool has_counter = false;
    /// The code asks whether its tiles are mapped.
    bool has_status = false;
    /// Of a texture or a sampler.
    bool is_compared = false;
};

IdVector<ResourceId, ResourceUses> find_uses(const Module& module);

} // namespace d3dspv::vsir
