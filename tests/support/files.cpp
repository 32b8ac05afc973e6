#include "support/files.h"

#include "support/stop.h"

#include <fstream>
#include <iterator>

namespace d3dspv::test {

std::filesystem::path source_path(const std::string& relative_path) {
    return std::filesystem::path(D3DSPV_SOURCE_ROOT) / relative_path;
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
