#pragma once

#include "d3dspv.h"

#include <string>

namespace d3dspv::compiler {

/// The properties, bindings and features of a SPIR-V module, as JSON.
std::string reflect(const d3dspv_module& module);

} // namespace d3dspv::compiler
