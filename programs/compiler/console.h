// Standard error: messages from any thread, above a progress bar.
#pragma once

#include <cstdio>
#include <string_view>

namespace d3dspv::compiler {

/// Whether the stream can show colour, and NO_COLOR is not set.
bool wants_colour(std::FILE* stream);

enum class Severity { note, warning, error };

/// Prints whole lines.
void report(Severity severity, std::string_view lines);

/// Draws the bar, if standard error is a terminal. It is removed when all is done.
void show_progress(size_t done, size_t total);

} // namespace d3dspv::compiler
