// Compares what a driver's compiler makes of several translators' modules; see doc/benchmarks.md.
#include "driver-cost/driver.h"
#include "driver-cost/report.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace d3dspv::driver_cost {
namespace {

namespace fs = std::filesystem;

struct Modules {
    std::vector<Translator> translators;
    /// For each shader, the file of each translator that has one.
    std::map<std::string, std::map<size_t, fs::path>> files;
};

/// Finds the modules in one folder for each translator, or in a single folder of files named ROW.LIBRARY.spv.
Modules find_modules(const std::vector<std::string>& folders, bool is_from_race) {
    Modules modules;
    for (const std::string& folder : folders) {
        if (!is_from_race)
            modules.translators.push_back({folder});
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (file.extension() != ".spv")
                continue;
            if (!is_from_race) {
                modules.files[file.stem()][modules.translators.size() - 1] = file;
                continue;
            }
            const std::string library = file.stem().extension();
            if (library.size() != 2 || library[1] < '0' || library[1] > '9')
                throw std::runtime_error(file.string() + " is not named ROW.LIBRARY.spv");
            const auto index = static_cast<size_t>(library[1] - '0');
            while (modules.translators.size() <= index)
                modules.translators.push_back({fmt::format("library {}", modules.translators.size())});
            modules.files[file.stem().stem()][index] = file;
        }
    }
    if (modules.files.empty())
        throw std::runtime_error("there is no .spv file to measure");
    return modules;
}

std::vector<uint32_t> read_words(const fs::path& file) {
    std::vector<uint32_t> words(fs::file_size(file) / sizeof(uint32_t));
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    return words;
}

/// Returns the driver's figures. `kept` is the file that holds them between runs, or is empty.
std::optional<Cost> ask_driver(const Driver& driver, const fs::path& file, const fs::path& kept,
                               std::span<const uint32_t> words, const Interface& interface) {
    if (!kept.empty() && fs::exists(kept) && fs::last_write_time(kept) > fs::last_write_time(file)) {
        const std::vector<double> figures = nlohmann::json::parse(std::ifstream(kept));
        Cost cost;
        std::copy_n(figures.begin(), std::min(figures.size(), cost.figures.size()), cost.figures.begin());
        return cost;
    }
    const std::optional<Cost> cost = driver.measure(words, interface);
    if (cost && !kept.empty())
        std::ofstream(kept) << nlohmann::json(cost->figures) << '\n';
    return cost;
}

void measure(const Driver& driver, const fs::path& file, const fs::path& kept, const std::string& shader,
             Translator& translator) try {
    const std::vector<uint32_t> words = read_words(file);
    const Interface interface = interface_of(words);
    if (!interface.stage)
        return;
    std::optional<Cost> cost = ask_driver(driver, file, kept, words, interface);
    if (cost) {
        cost->figures[Cost::module_bytes] = static_cast<double>(std::span(words).size_bytes());
        if (double translation = 0; std::ifstream(fs::path(file).replace_extension("ms")) >> translation)
            cost->figures[Cost::total_milliseconds] = translation + cost->figures[Cost::compile_milliseconds];
    }
    translator.shaders[shader] = {*interface.stage, cost};
} catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}: {}", file.string(), error.what()));
}

int run(int argc, char** argv) {
    CLI::App app("Compiles each compute, pixel and vertex module with a Mesa driver, and compares the first folder's "
                 "instructions, compile time, registers and spills with each other's.");
    std::vector<std::string> folders;
    std::string family = "navi21";
    size_t worst_count = 10;
    bool is_from_race = false;
    bool keeps = false;
    app.add_option("folders", folders, "d3dspv's folder, then each peer's; a shader has the same NAME.spv in each")
        ->required()
        ->check(CLI::ExistingDirectory);
    app.add_flag("--race", is_from_race, "Read one folder of files named ROW.LIBRARY.spv, where library 0 is d3dspv");
    app.add_flag("--keep", keeps,
                 "Keep each result beside its module, and reuse results that are newer than their modules");
    app.add_option("--family", family,
                   fmt::format("RADV's name for the null device's chip, or '{}' for any driver's GPU or DRM shim",
                               Driver::present_device))
        ->capture_default_str();
    app.add_option("--worst", worst_count, "How many of the worst shaders to list")->capture_default_str();
    CLI11_PARSE(app, argc, argv);

    Modules modules = find_modules(folders, is_from_race);
    const Driver driver(family);
    // The translators alternate, so that slow periods of the machine affect them all.
    for (const auto& [shader, files] : modules.files) {
        for (const auto& [index, file] : files)
            measure(driver, file, keeps ? fs::path(file).replace_extension(family) : fs::path(), shader,
                    modules.translators[index]);
    }
    const Translator& ours = modules.translators.front();
    const bool all_compile = print_outcome(ours);
    for (const Translator& peer : std::span(modules.translators).subspan(1))
        print_outcome(peer);
    for (const Translator& peer : std::span(modules.translators).subspan(1))
        print_comparison(ours, peer, worst_count);
    return all_compile ? 0 : 1;
}

} // namespace
} // namespace d3dspv::driver_cost

int main(int argc, char** argv) try {
    return d3dspv::driver_cost::run(argc, argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
