// Reads and writes whole files. A failure throws a Refusal that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3dspv::compiler {

/// The file name that stands for standard input or output.
inline constexpr const char* standard_stream = "-";

/// These convert between paths and text, which is UTF-8 on Windows and any bytes elsewhere. std::filesystem's own
/// conversions may use a code page.
std::filesystem::path to_path(std::string_view text);
std::string to_text(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Reads at most `size` bytes from the start of a file.
std::string read_start(const std::filesystem::path& path, size_t size);

/// Replaces a regular file atomically, even through a link. A device or pipe is written in place.
void write_file(const std::filesystem::path& path, std::string_view bytes);

void create_folder(const std::filesystem::path& path);

bool is_folder(const std::filesystem::path& path);

bool is_standard_output(const std::filesystem::path& path);

/// Returns a path in lower case, because some file systems ignore case.
std::string folded(const std::filesystem::path& path);

} // namespace d3dspv::compiler
