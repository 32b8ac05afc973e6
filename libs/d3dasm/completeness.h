#pragma once

#include "container/container.h"
#include "d3dasm/assembler.h"

#include <string>

namespace d3dspv::d3dasm {

/// Refuses assembled text that has lost its end, a declaration or a row of a signature table, because it would
/// translate to a different shader. Hand-written text may lack its final ret, and this then returns a warning.
std::string check_completeness(const container::Container& container, const container::Part& code,
                               const Assembly& assembly);

} // namespace d3dspv::d3dasm
