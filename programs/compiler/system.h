// The functions that differ between POSIX and Windows. Each system has its own main(), which sets up the streams.
#pragma once

#include <cstdio>
#include <filesystem>

namespace d3dspv::compiler {

/// Runs the compiler; main.cpp defines it. The arguments are UTF-8 on Windows too.
int run(int count, const char* const* arguments);

enum class Access { read, write, create_new };

/// Opens a file in binary mode. On failure it returns null and sets errno.
std::FILE* open_stream(const std::filesystem::path& path, Access access);

bool is_terminal(std::FILE* stream);

/// Whether the stream is a terminal that supports escape sequences.
bool takes_escapes(std::FILE* stream);

/// Whether standard input is a file or a pipe, as opposed to a terminal or another device.
bool has_piped_input();

} // namespace d3dspv::compiler
