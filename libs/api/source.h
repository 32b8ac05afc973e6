#pragma once

#include "d3dspv.h"
#include "vsir/module.h"

namespace d3dspv::api {

/// Checks the structure, recognises the format, and hands the bytes to its reader.
vsir::Module read_source(const d3dspv_source_info& source);

} // namespace d3dspv::api
