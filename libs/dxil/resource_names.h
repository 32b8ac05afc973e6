#pragma once

#include "base/bytes.h"
#include "vsir/debug_info.h"

namespace d3dspv::dxil {

/// Returns the names that the metadata of a DXIL, ILDB or STAT part gives its resources. It reads no code.
std::map<vsir::RangeKey, std::string> read_resource_names(Bytes part);

} // namespace d3dspv::dxil
