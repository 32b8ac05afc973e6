// Shows how time and memory grow with the input: d3dspv-growth SMALL LARGE [SMALL LARGE]...
#include "bench/allocations.h"
#include "bench/clock.h"
#include "bench/translators.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

using namespace d3dspv::bench;

namespace {

struct Cost {
    double seconds = 1e9;
    size_t bytes = 0;
};

/// Translates the shader once more, and keeps the best time so far.
void measure_again(Cost& cost, const Shader& shader, const d3dspv_compile_info& options) {
    const AllocationCounter counter;
    const double start = cpu_seconds();
    if (!translate(shader, &options))
        throw std::runtime_error(shader.name + " is refused; d3dspv-compiler says why");
    cost = {std::min(cost.seconds, cpu_seconds() - start), counter.peak_bytes()};
}

/// The two shaders alternate, so that neither finds the caches and branch predictors trained on itself.
void compare(const Shader& small_shader, const Shader& large_shader, const d3dspv_compile_info& options) {
    constexpr int rounds = 50;
    Cost small;
    Cost large;
    for (int round = 0; round < rounds; ++round) {
        measure_again(small, small_shader, options);
        measure_again(large, large_shader, options);
    }
    fmt::print("{:5.1f}x time ({:6.2f} ms) {:5.1f}x memory ({:5} KiB)  {}\n", large.seconds / small.seconds,
               large.seconds * 1e3, static_cast<double>(large.bytes) / static_cast<double>(small.bytes),
               large.bytes / 1024, large_shader.name);
}

} // namespace

int main(int argc, char** argv) try {
    CLI::App app("Prints how much more time and memory the large shader of each pair takes than the small one.");
    std::vector<std::string> paths;
    bool lowers_all = false;
    app.add_option("shaders", paths, "SMALL LARGE [SMALL LARGE]...")->required()->check(CLI::ExistingFile);
    app.add_flag("--lower-all", lowers_all, "Lower every switch and materialise every value");
    CLI11_PARSE(app, argc, argv);
    if (paths.size() % 2 != 0)
        throw std::runtime_error("the shaders must come in pairs");

    const d3dspv_compile_info options = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                         .flags = lowers_all ? uint32_t{D3DSPV_COMPILE_LOWER_SWITCH} : 0,
                                         .materialise =
                                             lowers_all ? D3DSPV_MATERIALISE_ALL : D3DSPV_MATERIALISE_MINIMAL};
    for (size_t i = 0; i < paths.size(); i += 2)
        compare(load_shader(paths[i]), load_shader(paths[i + 1]), options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
