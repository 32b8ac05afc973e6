// Every shader that the tests have, for those that want breadth.
#pragma once

#include "support/translate.h"

namespace d3dspv::test {

/// The compiled shaders and root signatures, and the assembly of files and of test files, in a fixed order.
const std::vector<Source>& project_shaders();

/// Assembly of any model as bytecode, or nothing if it is refused. Bytecode stays as it is.
std::optional<Source> assembled(const Source& source);

/// The names to compile it by: those of a library's entry points, and otherwise one that is empty.
std::vector<std::string> entry_names(const Source& source);

} // namespace d3dspv::test
