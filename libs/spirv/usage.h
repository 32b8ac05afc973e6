#pragma once

#include "vsir/module.h"

namespace d3dspv::spirv {

/// What the code does with a resource. A variable's type and decorations depend on it.
struct ResourceUsage {
    bool is_read = false;
    bool is_written = false;
    bool has_atomics = false;
    /// It has a precise load, which must not be answered from an earlier store.
    bool is_volatile = false;
    /// A buffer is seen as arrays of several types, or a heap's descriptor through several declarations.
    bool is_aliased = false;
    vsir::Type element;
    /// Of a constant buffer: how many rows the module must declare.
    uint32_t rows = 0;
};

struct Usage {
    explicit Usage(const vsir::Module& module);

    IdVector<vsir::ResourceId, ResourceUsage> resources;
    /// The loads that is_mapped asks about, in order.
    std::vector<vsir::ValueId> sparse_loads;
    /// The immediates of load_word, once each and in order.
    std::vector<uint32_t> root_words;
    /// Whether an instruction names one by a number that is not a constant.
    bool computes_queries = false;
    bool computes_hit_objects = false;
    bool has_hit_objects = false;
    bool has_streams = false;
    bool has_uav_barrier = false;
    bool demotes = false;
    bool has_convergent_operations = false;
    bool has_wave_operations = false;
    /// The driver may then deal the lanes out to other waves.
    bool repacks = false;
};

} // namespace d3dspv::spirv
