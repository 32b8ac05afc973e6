#include "shader-runner/files.h"

#include "common/escape.h"
#include "shader-runner/errors.h"

#include <fmt/core.h>

#include <fstream>

namespace d3dspv::runner {

std::string read_file(const std::filesystem::path& path) {
    constexpr uintmax_t max_mebibytes = 64;
    const auto failure = [&](const std::string& cause) {
        return Failure(fmt::format("{}: error: {}", escaped(path.string()), cause));
    };
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        throw failure(error.message());
    if (size > max_mebibytes << 20)
        throw failure(fmt::format("the file is over {} MiB", max_mebibytes));
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        throw failure("the file cannot be read");
    return bytes;
}

} // namespace d3dspv::runner
