#pragma once

#include "d3dspv.h"

#include <nlohmann/json_fwd.hpp>

namespace d3dspv::compiler {

/// Describes the entry points and subobjects of a DXIL library, which was parsed from `source`.
nlohmann::ordered_json describe_library(const d3dspv_shader& library, const d3dspv_source_info& source);

} // namespace d3dspv::compiler
