#include "bench/modules.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace d3dspv::bench {
namespace {

void save_file(const std::filesystem::path& path, const std::string& bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error(fmt::format("cannot write {:?}", path.string()));
}

} // namespace

void save_modules(const std::filesystem::path& folder, std::span<const Measurement> measurements,
                  std::span<const Translator> translators) {
    for (size_t i = 0; i < translators.size(); ++i) {
        const std::filesystem::path own_folder = folder / translators[i].name;
        std::filesystem::create_directories(own_folder);
        for (const Measurement& measurement : measurements) {
            const std::optional<Timing>& timing = measurement.timings[i];
            std::string code;
            if (!timing || !translators[i].translate(*measurement.shader, &code))
                continue;
            // Shaders in different folders often have the same file name.
            std::string name = std::filesystem::path(measurement.shader->path).lexically_normal().relative_path();
            std::replace(name.begin(), name.end(), '/', '-');
            save_file(own_folder / (name + ".spv"), code);
            save_file(own_folder / (name + ".ms"), fmt::format("{}\n", 1e3 * timing->seconds));
        }
    }
}

} // namespace d3dspv::bench
