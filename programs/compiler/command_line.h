#pragma once

#include "options.h"

#include <variant>

namespace d3dspv::compiler {

enum class ExitStatus { done = 0, refused = 1, wrong_usage = 2 };

/// Returns the options, or an exit status if it has already printed the help, the version or an error.
std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv);

} // namespace d3dspv::compiler
