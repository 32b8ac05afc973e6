#pragma once

#include "vsir/module.h"

#include <optional>

namespace d3dspv::spirv {

/// What the writer must know about the whole code before it writes the first instruction that depends on it.
struct Usage {
    explicit Usage(const vsir::Module& module);

    /// Returns the start of the row that holds a word, if that row is loaded as a vector.
    std::optional<uint32_t> root_row_of(uint32_t immediate) const;

    /// The loads whose residency is_mapped asks for, in ascending order.
    std::vector<vsir::ValueId> sparse_loads;
    /// The members of the push constants and the shader record, as immediates of load_word in ascending order. A member
    /// is one word, unless it is also in `root_rows`.
    std::vector<uint32_t> root_members;
    std::vector<uint32_t> root_rows;
    /// Whether an instruction names a ray query, or a hit object, by a number that is not a constant.
    bool computes_queries = false;
    bool computes_hit_objects = false;
    bool has_hit_objects = false;
    bool has_matrices = false;
    bool has_streams = false;
    bool demotes = false;
};

} // namespace d3dspv::spirv
