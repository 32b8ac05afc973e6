// Shows how time and memory grow with the input: d3dspv-growth SMALL LARGE [SMALL LARGE]...
#include <d3dspv.h>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <new>

namespace {

size_t bytes_held = 0;
size_t most_bytes_held = 0;

struct Cost {
    double seconds = 1e9;
    size_t bytes = 0;
};

double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

class Shader {
public:
    explicit Shader(const std::string& path) : path_(path) {
        std::ifstream file(path, std::ios::binary);
        bytes_.assign(std::istreambuf_iterator<char>(file), {});
    }

    /// Keeps the best time so far.
    void measure(const d3dspv_compile_info& options) {
        const d3dspv_source_info source = {
            .type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = bytes_.data(), .size = bytes_.size()};
        const size_t held_before = most_bytes_held = bytes_held;
        const double start = cpu_seconds();
        d3dspv_module* module = nullptr;
        if (d3dspv_translate(&source, &options, &module, nullptr) != D3DSPV_OK)
            throw std::runtime_error(path_ + " is refused; d3dspv-compiler says why");
        d3dspv_module_free(module);
        cost = {std::min(cost.seconds, cpu_seconds() - start), most_bytes_held - held_before};
    }

    Cost cost;

private:
    std::string path_;
    std::string bytes_;
};

/// The two take turns, so that neither finds the caches and branch predictors trained on itself.
void compare(const std::string& small_path, const std::string& large_path, const d3dspv_compile_info& options) {
    constexpr int rounds = 50;
    Shader small(small_path);
    Shader large(large_path);
    for (int round = 0; round < rounds; ++round) {
        small.measure(options);
        large.measure(options);
    }
    fmt::print("{:5.1f}x time ({:6.2f} ms) {:5.1f}x memory ({:5} KiB)  {}\n", large.cost.seconds / small.cost.seconds,
               large.cost.seconds * 1e3, static_cast<double>(large.cost.bytes) / static_cast<double>(small.cost.bytes),
               large.cost.bytes / 1024, large_path);
}

} // namespace

void* operator new(size_t size) {
    void* memory = std::malloc(size);
    if (!memory)
        throw std::bad_alloc();
    most_bytes_held = std::max(most_bytes_held, bytes_held += malloc_usable_size(memory));
    return memory;
}

void operator delete(void* memory) noexcept {
    bytes_held -= malloc_usable_size(memory);
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}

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
        compare(paths[i], paths[i + 1], options);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
