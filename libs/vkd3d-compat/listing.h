#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

/// Returns the shader as assembly, in the syntax of FXC's listings.
std::string listing_of(Call& call, const d3dspv_source_info& source, const CompileInfo& info);

} // namespace d3dspv::vkd3d
