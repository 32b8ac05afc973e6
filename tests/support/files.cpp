#include "support/files.h"

#include "support/settings.h"
#include "support/stop.h"

#include <fstream>
#include <iterator>

namespace d3dspv::test {

std::filesystem::path source_path(const std::string& relative_path) {
    const std::optional<std::filesystem::path> bundle = bundle_folder();
    return (bundle ? *bundle / "data" : D3DSPV_SOURCE_ROOT) / relative_path;
}

std::filesystem::path built_path(const std::filesystem::path& path_from_meson) {
    const std::optional<std::filesystem::path> bundle = bundle_folder();
    return bundle ? *bundle / "programs" / path_from_meson.lexically_relative(D3DSPV_BUILD_ROOT) : path_from_meson;
}

std::string read_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file)
        fail_test("cannot read " + path.string());
    return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        fail_test("cannot write " + path.string());
}

} // namespace d3dspv::test
