#pragma once

#include "d3dspv.h"

#include <string>

namespace d3dspv::compiler {

/// The compiler that made a shader, as it names itself. Empty if that was stripped, or is damaged.
std::string producer_of(const d3dspv_source_info& source);

} // namespace d3dspv::compiler
