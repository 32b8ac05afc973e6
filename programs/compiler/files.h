// Whole files in and out. A failure is a Refusal that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3dspv::compiler {

/// Stands for standard input or output.
inline constexpr const char* standard_stream = "-";

std::string read_file(const std::filesystem::path& path);

/// A plain file appears whole or not at all. A device, pipe or link is written in place.
void write_file(const std::filesystem::path& path, std::string_view bytes);

void create_folder(const std::filesystem::path& path);

/// Whether standard input is a file or a pipe, and not a terminal or the like.
bool has_piped_input();

bool is_terminal(const std::filesystem::path& output);

} // namespace d3dspv::compiler
