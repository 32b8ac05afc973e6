// In the ABI, a stage reads its inputs at their registers, and a varying map tells the previous stage to write there.
#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// Returns the register that the ABI gives to a semantic between the stages of shader models 1 and 2.
uint32_t fixed_register(const SignatureElement& element);

/// Converts the varying map for shader models 1 to 3.
std::vector<d3dspv_usage_location> usage_locations(const Shader& shader, const CompileInfo& info);

/// Converts the varying map for later models, to the inputs of the next stage. The result is empty if the outputs can
/// stay where they are.
std::vector<d3dspv_signature_element> mapped_inputs(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
