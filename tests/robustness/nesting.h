// Shaders that nest one thing to a given depth.
#pragma once

#include "support/translate.h"

namespace d3dspv::test {

struct Nesting {
    const char* what;
    Source (*shader)(size_t depth);
    /// The greatest depth that is permitted.
    size_t most;
};

std::vector<Nesting> nestings();

} // namespace d3dspv::test
