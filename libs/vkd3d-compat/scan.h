#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// Empties the chain's scan structures, so that they can be freed whatever happens next.
void clear_scans(const CompileInfo& info);

bool has_scans(const CompileInfo& info);

void fill_scans(const Shader& shader, const CompileInfo& info);

/// Calls note_real_block() for the lists that the real library has put in the scan structures.
void note_real_scans(const CompileInfo& info);

/// Frees the scan structures of a request that fails after it has filled them.
void free_scans(const CompileInfo& info);

} // namespace d3dspv::vkd3d
