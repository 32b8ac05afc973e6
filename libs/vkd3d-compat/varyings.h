// In the ABI, a stage reads its inputs at their registers, and a map tells the stage before to write them there.
#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// The register that the ABI gives to a semantic between the stages of shader models 1 and 2.
uint32_t fixed_register(const SignatureElement& element);

/// For shader models 1 to 3.
std::vector<d3dspv_usage_location> usage_locations(const Shader& shader, const CompileInfo& info);

/// For later models, whose outputs stay at their registers: refuses a map that moves one.
void check_varying_map(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
