// Whole files in and out. A failure is a Refusal that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3dspv::compiler {

/// Stands for standard input or output.
inline constexpr const char* standard_stream = "-";

/// On Windows, a path's own conversions may use a code page. Ours is UTF-8 there, and any bytes elsewhere.
std::filesystem::path to_path(std::string_view text);
std::string to_text(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Up to `size` bytes.
std::string read_start(const std::filesystem::path& path, size_t size);

/// A plain file appears whole or not at all, through a link too. A device or pipe is written in place.
void write_file(const std::filesystem::path& path, std::string_view bytes);

void create_folder(const std::filesystem::path& path);

bool is_folder(const std::filesystem::path& path);

bool is_standard_output(const std::filesystem::path& path);

/// In lower case, since some file systems ignore case.
std::string folded(const std::filesystem::path& path);

} // namespace d3dspv::compiler
