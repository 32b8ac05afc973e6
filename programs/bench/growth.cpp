// Shows how time, memory and output grow with the input, for generated shapes or for pairs of files.
#include "bench/allocations.h"
#include "bench/clock.h"
#include "bench/shaders.h"
#include "bench/shapes.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

using namespace d3dspv::bench;

namespace {

struct Cost {
    double seconds = 1e9;
    size_t memory = 0;
    size_t output = 0;
};

/// Translates the shader once more, and keeps the best time so far.
void measure_again(Cost& cost, const Job& job) {
    const AllocationCounter counter;
    const double start = cpu_seconds();
    size_t output = 0;
    job.run([&](std::string_view module) { output += module.size(); });
    cost = {std::min(cost.seconds, cpu_seconds() - start), counter.peak_bytes(), output};
}

double ratio(size_t large, size_t small) {
    return static_cast<double>(large) / static_cast<double>(small);
}

struct Comparer {
    int rounds = 20;
    bool lowers_all = false;

    /// The two shaders alternate, so that neither finds the caches and branch predictors trained on itself.
    void compare(const std::string& name, Job small_job, Job large_job) const try {
        for (Job* job : {&small_job, &large_job}) {
            job->options.flags |= lowers_all ? uint32_t{D3DSPV_COMPILE_LOWER_SWITCH} : 0;
            job->options.materialise = lowers_all ? D3DSPV_MATERIALISE_ALL : D3DSPV_MATERIALISE_MINIMAL;
        }
        Cost small;
        Cost large;
        for (int round = 0; round < rounds; ++round) {
            measure_again(small, small_job);
            measure_again(large, large_job);
        }
        fmt::print("{:5.1f}x time ({:7.2f} ms) {:5.1f}x memory ({:6} KiB) {:5.1f}x output ({:5} KiB)  {}\n",
                   large.seconds / small.seconds, large.seconds * 1e3, ratio(large.memory, small.memory),
                   large.memory / 1024, ratio(large.output, small.output), large.output / 1024, name);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{}: {}", name, error.what()));
    }
};

} // namespace

int main(int argc, char** argv) try {
    CLI::App app("Prints how much more time, memory and output the large shader of each pair takes than the small one. "
                 "Without files, it generates each of its shapes at one size and at ten times that size.");
    std::vector<std::string> paths;
    std::string filter;
    Comparer comparer;
    auto* files = app.add_option("shaders", paths, "[SMALL LARGE]...")->check(CLI::ExistingFile);
    app.add_option("--filter", filter, "Measure only the shapes whose name holds this text")->excludes(files);
    app.add_option("--runs", comparer.rounds, "Keep the best of this many times")->check(CLI::PositiveNumber);
    app.add_flag("--lower-all", comparer.lowers_all, "Lower every switch and materialise every value");
    CLI11_PARSE(app, argc, argv);
    if (paths.size() % 2 != 0)
        throw std::runtime_error("the shaders must come in pairs");

    for (size_t i = 0; i < paths.size(); i += 2) {
        const Shader large = load_shader(paths[i + 1]);
        comparer.compare(large.name, {load_shader(paths[i]).bytes}, {large.bytes});
    }
    if (!paths.empty())
        return 0;
    std::vector<Shape> shapes = all_shapes();
    std::erase_if(shapes, [&](const Shape& shape) { return shape.name.find(filter) == std::string::npos; });
    if (shapes.empty())
        throw std::runtime_error("no shape has the filter's text in its name");
    for (const Shape& shape : shapes)
        comparer.compare(shape.name, shape.make(shape.size), shape.make(10 * shape.size));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
