#include "files.h"

#include "refusal.h"

#include <fmt/core.h>

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

namespace d3dspv::compiler {
namespace {

namespace fs = std::filesystem;

/// The library's own limit. Checking it here keeps a huge or endless input from filling memory first.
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

void replace_file(const fs::path& path, std::string_view bytes) {
    const fs::path temporary = path.parent_path() / fmt::format(".d3dspv-{:08x}.tmp", std::random_device()());
    const File file(std::fopen(temporary.c_str(), "wbx"));
    try {
        write_stream(file.get(), path, bytes);
        if (std::rename(temporary.c_str(), path.c_str()) != 0)
            throw system_refusal(path, "write");
    } catch (const Refusal&) {
        if (file)
            std::remove(temporary.c_str());
        throw;
    }
}

/// Opening /dev/stdout anew would empty a file that the shell is appending to.
bool is_standard_output(const fs::path& path) {
    return path == standard_stream || path == "/dev/stdout";
}

} // namespace

std::string read_file(const fs::path& path) {
    if (path == standard_stream)
        return read_stream(stdin, path);
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file)
        throw system_refusal(path, "read");
    if (fs::is_regular_file(path))
        check_size(path, fs::file_size(path));
    return read_stream(file.get(), path);
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::error_code opening_reports_it;
    const fs::file_status status = fs::symlink_status(path, opening_reports_it);
    if (is_standard_output(path))
        write_stream(stdout, path, bytes);
    else if (fs::exists(status) && !fs::is_regular_file(status))
        write_stream(File(std::fopen(path.c_str(), "wb")).get(), path, bytes);
    else
        replace_file(path, bytes);
}

void create_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
        throw Refusal(path, "cannot create the folder: " + error.message());
}

bool has_piped_input() {
    struct stat status {};
    return fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode);
}

bool is_terminal(const fs::path& output) {
    return is_standard_output(output) && isatty(STDOUT_FILENO);
}

} // namespace d3dspv::compiler
