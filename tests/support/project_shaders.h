// Lists every shader under tests, for the tests that need a wide range of inputs.
#pragma once

#include "support/translate.h"

namespace d3dspv::test {

/// Returns the compiled shaders, the root signatures, and the assembly in .asm and .test files, in a fixed order.
const std::vector<Source>& project_shaders();

/// Assembles a source of any shader model, or returns nothing if it is refused. Bytecode is returned as it is.
std::optional<Source> assembled(const Source& source);

/// Returns the names of a library's entry points. For any other shader it returns one empty name.
std::vector<std::string> entry_names(const Source& source);

} // namespace d3dspv::test
