#pragma once

#include "d3dspv.h"

#include <string>

namespace d3dspv::compiler {

/// Returns the name that the shader's compiler recorded in it, or nothing if that was stripped or is damaged.
std::string producer_of(const d3dspv_source_info& source);

} // namespace d3dspv::compiler
