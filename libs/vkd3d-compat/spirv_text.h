// SPIR-V as text, in a build that has SPIRV-Tools.
#pragma once

#include "vkd3d-compat/call.h"

namespace d3dspv::vkd3d {

bool can_write_spirv_text();

/// `formatting` is a combination of Formatting.
std::string spirv_text_of(std::string_view module, uint32_t formatting);

} // namespace d3dspv::vkd3d
