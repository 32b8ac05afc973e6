#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

struct Bindings {
    std::vector<d3dspv_mapping> mappings;
    std::vector<d3dspv_combined_sampler> combined_samplers;
};

/// The ABI's lists may overlap, and the first entry that fits counts. So each of the shader's ranges is looked up, and
/// gets a mapping of its own.
Bindings bindings_of(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
