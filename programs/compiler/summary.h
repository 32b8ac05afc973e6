#pragma once

#include "call.h"

#include <string>

namespace d3dspv::compiler {

/// For --info: the gist of the reflection, for a person to read.
std::string summarise(const Call& call);

} // namespace d3dspv::compiler
