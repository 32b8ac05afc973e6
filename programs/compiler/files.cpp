#include "files.h"

#include "interrupts.h"
#include "refusal.h"
#include "system.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

namespace d3dspv::compiler {
namespace {

namespace fs = std::filesystem;

/// This is the library's own limit. Checking it here keeps a huge or endless input from filling memory first.
constexpr size_t most_input_bytes = size_t{256} << 20;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

Refusal system_refusal(const fs::path& path, const char* action) {
    return {path, fmt::format("cannot {} the file: {}", action, std::strerror(errno))};
}

void check_size(const fs::path& path, uintmax_t size) {
    if (size > most_input_bytes)
        throw Refusal(path, fmt::format("the file is over the limit of {} MiB", most_input_bytes >> 20));
}

std::string read_stream(std::FILE* stream, const fs::path& path) {
    std::string bytes;
    std::array<char, 1 << 16> chunk;
    while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), stream)) {
        check_size(path, bytes.size() + count);
        bytes.append(chunk.data(), count);
    }
    if (std::ferror(stream))
        throw system_refusal(path, "read");
    return bytes;
}

void write_stream(std::FILE* stream, const fs::path& path, std::string_view bytes) {
    if (!stream || std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0)
        throw system_refusal(path, "write");
}

/// Some file systems report a full disk only on closing.
void write_and_close(File file, const fs::path& path, std::string_view bytes) {
    write_stream(file.get(), path, bytes);
    if (std::fclose(file.release()) != 0)
        throw system_refusal(path, "write");
}

void replace_file(const fs::path& path, std::string_view bytes) {
    thread_local std::mt19937_64 random{std::random_device()()};
    const fs::path temporary = path.parent_path() / fmt::format(".d3dspv-{:016x}.tmp", random());
    const InterruptsDeferred until_renamed;
    File file(open_stream(temporary, Access::create_new));
    if (!file)
        throw system_refusal(path, "write");
    std::error_code error;
    // Some file systems have no permissions, so a failure to copy them is ignored.
    if (const fs::file_status earlier = fs::status(path, error); fs::exists(earlier))
        fs::permissions(temporary, earlier.permissions() & fs::perms::all, error);
    try {
        write_and_close(std::move(file), path, bytes);
        fs::rename(temporary, path, error);
        if (error)
            throw Refusal(path, "cannot write the file: " + error.message());
    } catch (const Refusal&) {
        fs::remove(temporary, error);
        throw;
    }
}

/// A link in /dev or /proc does not count. It stands for an open file, whose holder would not see a replacement.
bool is_link_to_regular_file(const fs::path& path) {
    const std::string name = to_text(path);
    std::error_code is_not;
    return fs::is_symlink(path, is_not) && fs::is_regular_file(path, is_not) && !name.starts_with("/dev/") &&
           !name.starts_with("/proc/");
}

File open_to_read(const fs::path& path) {
    File file(open_stream(path, Access::read));
    if (!file)
        throw system_refusal(path, "read");
    return file;
}

} // namespace

fs::path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_text(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string read_file(const fs::path& path) {
    if (path == standard_stream)
        return read_stream(stdin, path);
    const File file = open_to_read(path);
    if (fs::is_regular_file(path))
        check_size(path, fs::file_size(path));
    return read_stream(file.get(), path);
}

std::string read_start(const fs::path& path, size_t size) {
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, open_to_read(path).get()));
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::error_code opening_reports_it;
    const fs::file_status status = fs::symlink_status(path, opening_reports_it);
    if (is_standard_output(path))
        write_stream(stdout, path, bytes);
    else if (fs::is_directory(status) || !path.has_filename())
        throw Refusal(path, "cannot write the file: this names a folder; use --output-dir for that");
    else if (is_link_to_regular_file(path))
        replace_file(fs::canonical(path), bytes);
    else if (fs::exists(status) && !fs::is_regular_file(status))
        write_and_close(File(open_stream(path, Access::write)), path, bytes);
    else
        replace_file(path, bytes);
}

void create_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
        throw Refusal(path, "cannot create the folder: " + error.message());
}

bool is_folder(const fs::path& path) {
    std::error_code reading_reports_it;
    return path != standard_stream && fs::is_directory(path, reading_reports_it);
}

bool is_standard_output(const fs::path& path) {
    // Opening /dev/stdout again would truncate a file that the shell is appending to.
    return path == standard_stream || path == "/dev/stdout";
}

std::string folded(const fs::path& path) {
    std::string text = to_text(path.lexically_normal());
    for (char& letter : text)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

} // namespace d3dspv::compiler
