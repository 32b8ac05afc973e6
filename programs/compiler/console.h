// Prints messages from any thread to standard error, above a progress bar.
#pragma once

#include <cstdio>
#include <string_view>

namespace d3dspv::compiler {

/// Whether the stream can show colour, and NO_COLOR is not set.
bool wants_colour(std::FILE* stream);

enum class Severity { note, warning, error };

/// Prints whole lines.
void report(Severity severity, std::string_view lines);

/// Draws the progress bar if standard error is a terminal, and removes it when `done` reaches `total`.
void show_progress(size_t done, size_t total);

} // namespace d3dspv::compiler
