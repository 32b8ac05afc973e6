#pragma once

#include "options.h"

#include <variant>

namespace d3dspv::compiler {

enum class ExitStatus { done = 0, refused = 1, wrong_usage = 2 };

/// Gives a status when nothing is left to do: it has printed the help, the version or what is wrong.
std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv);

} // namespace d3dspv::compiler
