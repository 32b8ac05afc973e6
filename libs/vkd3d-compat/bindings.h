#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

struct Bindings {
    std::vector<d3dspv_mapping> mappings;
    std::vector<d3dspv_combined_sampler> combined_samplers;
};

/// Makes one mapping for each of the shader's ranges. The ABI's lists cannot be converted directly, because their
/// entries may overlap and the first match wins.
Bindings bindings_of(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
