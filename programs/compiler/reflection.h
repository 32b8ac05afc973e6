#pragma once

#include "call.h"

#include <string>

namespace d3dspv::compiler {

/// JSON: what a shader declares and what its module needs, or a root signature and its layout.
std::string reflect(const Call& call);

} // namespace d3dspv::compiler
