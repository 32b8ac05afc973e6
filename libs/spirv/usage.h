#pragma once

#include "vsir/module.h"

namespace d3dspv::spirv {

/// What the code does with a resource. A variable's type and decorations depend on it.
struct ResourceUsage {
    bool is_used = false;
    bool is_read = false;
    bool is_written = false;
    bool has_atomics = false;
    bool has_counter = false;
    /// A buffer is seen as arrays of several types, or a heap's descriptor through several declarations.
    bool is_aliased = false;
    vsir::Type element;
    /// Of a constant buffer: how many rows the module must declare.
    uint32_t rows = 0;
};

struct Usage {
    explicit Usage(const vsir::Module& module);

    IdVector<vsir::ResourceId, ResourceUsage> resources;
    bool has_uav_barrier = false;
    bool demotes = false;
    bool has_convergent_operations = false;
};

} // namespace d3dspv::spirv
