// In the ABI, a stage reads its inputs at their registers, and a map tells the stage before to write them there.
#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// The register that the ABI gives to a semantic between the stages of shader models 1 and 2.
uint32_t fixed_register(const SignatureElement& element);

/// For shader models 1 to 3.
std::vector<d3dspv_usage_location> usage_locations(const Shader& shader, const CompileInfo& info);

/// For later models: the inputs of the next stage that the map stands for. Empty if the outputs may stay where they
/// are.
std::vector<d3dspv_signature_element> mapped_inputs(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
