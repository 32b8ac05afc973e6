#pragma once

#include "options.h"

namespace d3dspv::compiler {

/// Translates each input, and continues after one that is refused. Returns true if none was refused.
bool translate_all(const Options& options);

} // namespace d3dspv::compiler
