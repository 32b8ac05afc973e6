// Measures translation in process, beside other translators: d3dspv-bench [--peer NAME LIBRARY]... SHADERS...
#include "bench/modules.h"
#include "bench/report.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <fstream>
#include <thread>

using namespace d3dspv::bench;

namespace {

void check_peer_name(const std::string& name) {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) ||
               std::string_view(" .+-_").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!std::all_of(name.begin(), name.end(), is_allowed))
        throw std::runtime_error("a peer's name may hold only letters, digits, spaces and the marks . + - _");
    // The name is also that of a folder of modules.
    if (name.starts_with('.'))
        throw std::runtime_error("a peer's name may not start with a full stop");
}

void write_chart(const std::string& path, std::span<const Summary> summaries) {
    if (!(std::ofstream(path) << chart_of(summaries) << std::flush))
        throw std::runtime_error(fmt::format("cannot write {:?}", path));
}

} // namespace

int main(int argc, char** argv) try {
    CLI::App app("Measures the time, memory and output size of d3dspv_translate(), beside other translators.");
    std::vector<std::string> paths;
    std::vector<std::pair<std::string, std::string>> peers;
    std::string chart_path;
    std::string module_folder;
    std::string bindings = "tables";
    Setup setup;
    int runs = 10;
    unsigned thread_count = std::max(1U, std::thread::hardware_concurrency());
    app.add_option("shaders", paths, "Files, or folders of them")->required()->check(CLI::ExistingPath);
    app.add_option(
           "--peer", peers,
           "A name, and a library that exports translate_shader, or has the interface of vkd3d-shader or dxil-spirv")
        ->type_name("NAME LIBRARY")
        ->allow_extra_args(false);
    app.add_option("--runs", runs, "How many times each shader is translated; the best time counts")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("-j,--threads", thread_count,
                   "The number of threads for measuring throughput; by default one for each core")
        ->check(CLI::Range(1, 1024));
    app.add_option("--chart", chart_path, "Draw the peers' times in this SVG file");
    const std::map<std::string, Bindings> binding_names = {
        {"plain", Bindings::plain}, {"tables", Bindings::tables}, {"root-buffers", Bindings::root_buffers}};
    app.add_option("--bindings", bindings, "Where a peer with dxil-spirv's interface puts the registers")
        ->check(CLI::IsMember(binding_names))
        ->capture_default_str();
    CLI::Option* radv = app.add_flag_callback(
        "--radv", [&] { setup.device = Device::radv; },
        "Set d3dspv, and peers with dxil-spirv's interface, up for RADV");
    app.add_flag_callback(
           "--nvidia", [&] { setup.device = Device::nvidia; }, "Set them up for NVIDIA's driver")
        ->excludes(radv);
    app.add_option("--modules", module_folder, "Save each translator's modules in this folder, for d3dspv-driver-cost");
    CLI11_PARSE(app, argc, argv);
    setup.bindings = binding_names.at(bindings);

    std::vector<Translator> translators = {own_translator(setup)};
    for (const auto& [name, library] : peers) {
        check_peer_name(name);
        translators.push_back(load_peer(name, library, setup));
    }
    const std::vector<Shader> shaders = load_shaders(paths);
    const std::vector<Measurement> measurements = measure(shaders, translators, runs);
    if (measurements.empty())
        throw std::runtime_error("d3dspv translates none of these files; d3dspv-compiler says why");
    fmt::print("d3dspv translates {} of {} files\n\n", measurements.size(), shaders.size());
    const std::vector<Summary> summaries = summarise(measurements, translators);
    for (const Summary& summary : summaries)
        print(summary);
    print(measure_throughput(measurements, thread_count, runs));
    if (!chart_path.empty())
        write_chart(chart_path, summaries);
    if (!module_folder.empty())
        save_modules(module_folder, measurements, translators);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "d3dspv-bench: %s\n", error.what());
    return 1;
}
