#pragma once

#include "container/container.h"
#include "d3dasm/assembler.h"

#include <string>

namespace d3dspv::d3dasm {

/// Refuses assembled text that has lost a part: its end, a declaration or a row of a signature table. Such code would
/// translate, but to another shader. Text that is no listing may lack its last ret, and the result is then a warning.
std::string check_completeness(const container::Container& container, const container::Part& code,
                               const Assembly& assembly);

} // namespace d3dspv::d3dasm
