#pragma once

#include "call.h"

#include <string>

namespace d3dspv::compiler {

/// Returns the summary of the reflection that --info prints.
std::string summarise(const Call& call);

} // namespace d3dspv::compiler
