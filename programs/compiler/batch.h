#pragma once

#include "options.h"

namespace d3dspv::compiler {

/// Takes each input to its output, and carries on past one that is refused. Returns whether none was.
bool translate_all(const Options& options);

} // namespace d3dspv::compiler
