#pragma once

#include "d3dspv_root_signature.h"

#include <nlohmann/json_fwd.hpp>

namespace d3dspv::compiler {

/// Parses a root signature, and describes it.
nlohmann::ordered_json describe_root_signature(const d3dspv_source_info& source);

nlohmann::ordered_json describe_layout(const d3dspv_layout_properties& layout);

} // namespace d3dspv::compiler
