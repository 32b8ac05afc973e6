// The functions that need SPIRV-Tools. A failure, or a build without it, throws a std::runtime_error with the cause.
#pragma once

#include "call.h"

#include <string>

namespace d3dspv::compiler {

void validate(const d3dspv_module& module, d3dspv_environment environment);

std::string disassemble(const d3dspv_module& module, const Formatting& formatting);

} // namespace d3dspv::compiler
