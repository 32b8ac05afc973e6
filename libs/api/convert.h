// Converts between bytecode and assembly. It does not use VSIR, so it also works for shaders that cannot be translated.
#pragma once

#include "api/compile.h"

namespace d3dspv::api {

bool is_conversion(d3dspv_output_type output_type);

std::unique_ptr<d3dspv_module> convert(const d3dspv_source_info& source, const d3dspv_compile_info& info,
                                       std::string& warnings);

} // namespace d3dspv::api
