#pragma once

#include "base/bytes.h"
#include "vsir/debug_info.h"

namespace d3dspv::tpf {

/// Returns the names that an RDEF part, FXC's reflection data, gives the shader's resources.
std::map<vsir::RangeKey, std::string> read_resource_names(Bytes part);

} // namespace d3dspv::tpf
