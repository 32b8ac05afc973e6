#pragma once

#include "options.h"

namespace d3dspv::compiler {

/// Returns the bytes of the output, and prints the library's warnings.
std::string translate_file(const std::filesystem::path& input, const Options& options);

} // namespace d3dspv::compiler
