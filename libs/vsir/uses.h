#pragma once

#include "vsir/module.h"

namespace d3dspv::vsir {

/// What a shader does with one resource. It can be found only before the level `bound`.
struct ResourceUses {
    /// Whether any instruction refers to the resource, not counting operations on its counter.
    bool is_used = false;
    bool is_read = false;
    bool is_written = false;
    bool has_atomics = false;
    bool has_counter = false;
    /// Whether the code asks if the resource's tiles are mapped.
    bool has_status = false;
    /// Whether the texture or sampler is used in a depth comparison.
    bool is_compared = false;
};

IdVector<ResourceId, ResourceUses> find_uses(const Module& module);

} // namespace d3dspv::vsir
