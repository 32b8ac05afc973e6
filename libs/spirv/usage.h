#pragma once

#include "vsir/module.h"

namespace d3dspv::spirv {

/// What the writer must know about the whole code before it writes the first instruction that depends on it.
struct Usage {
    explicit Usage(const vsir::Module& module);

    /// The loads whose residency is_mapped asks for, in ascending order.
    std::vector<vsir::ValueId> sparse_loads;
    /// The distinct immediates of load_word, in ascending order.
    std::vector<uint32_t> root_words;
    /// Whether an instruction names a ray query, or a hit object, by a number that is not a constant.
    bool computes_queries = false;
    bool computes_hit_objects = false;
    bool has_hit_objects = false;
    bool has_streams = false;
    bool demotes = false;
};

} // namespace d3dspv::spirv
