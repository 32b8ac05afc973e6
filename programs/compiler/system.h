// What differs between POSIX and Windows. Each has its own main(), which readies the standard streams.
#pragma once

#include <cstdio>
#include <filesystem>

namespace d3dspv::compiler {

/// The program itself, in main.cpp. The arguments are UTF-8 on Windows too.
int run(int count, const char* const* arguments);

enum class Access { read, write, create_new };

/// For bytes. Null, with errno set, on failure.
std::FILE* open_stream(const std::filesystem::path& path, Access access);

bool is_terminal(std::FILE* stream);

/// Whether it is a terminal that obeys escape sequences.
bool takes_escapes(std::FILE* stream);

/// Whether standard input is a file or a pipe, and not a terminal or the like.
bool has_piped_input();

} // namespace d3dspv::compiler
