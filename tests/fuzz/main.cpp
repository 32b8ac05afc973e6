// What libFuzzer calls. It passes over arguments that start with two dashes, so those are ours.
#include "fuzz/targets.h"
#include "support/files.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <span>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);
int LLVMFuzzerInitialize(const int* count, char*** arguments);
int LLVMFuzzerTestOneInput(const char* data, size_t size);
size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const char* data, size_t size, const char* donor, size_t donor_size, char* result,
                                 size_t most, unsigned seed);
}
// NOLINTEND(readability-identifier-naming)

namespace {

using namespace d3dspv;
namespace fs = std::filesystem;

const fuzz::Target* target;
fs::path findings_folder;

std::string option(std::span<char*> arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix))
            return std::string(argument.substr(prefix.size()));
    }
    return {};
}

[[noreturn]] void print_usage() {
    std::cerr << "usage: d3dspv-fuzz --target=NAME [--write-seeds=FOLDER] [--findings=FOLDER] LIBFUZZER_ARGUMENTS...\n"
                 "targets:";
    for (const fuzz::Target& each : fuzz::targets)
        std::cerr << ' ' << each.name;
    std::cerr << '\n';
    std::exit(2);
}

/// Keeps the smallest input for each message, in a file that is named after it.
void keep_finding(std::string name, std::string_view input) {
    name = name.substr(0, name.find('\n'));
    std::replace(name.begin(), name.end(), ' ', '_');
    std::erase_if(name, [](unsigned char letter) { return !std::isalpha(letter) && letter != '_'; });
    const fs::path file = findings_folder / name.substr(0, 150);
    if (!exists(file) || file_size(file) > input.size())
        test::write_file(file, std::string(input));
}

} // namespace

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::span all(*arguments, *count);
    const std::string name = option(all, "--target=");
    target = std::find_if(std::begin(fuzz::targets), std::end(fuzz::targets),
                          [&](const fuzz::Target& each) { return each.name == name; });
    if (target == std::end(fuzz::targets))
        print_usage();
    findings_folder = option(all, "--findings=");
    if (const fs::path folder = option(all, "--write-seeds="); !folder.empty()) {
        size_t number = 0;
        for (const std::string& seed : target->seeds())
            test::write_file(folder / ("seed-" + std::to_string(number++)), seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    try {
        target->check({data, size});
    } catch (const fuzz::Finding& finding) {
        if (findings_folder.empty()) {
            std::cerr << "finding: " << finding.what() << '\n';
            std::abort();
        }
        keep_finding(finding.what(), {data, size});
    }
    return 0;
}

size_t LLVMFuzzerCustomCrossOver(const char* data, size_t size, const char* donor, size_t donor_size, char* result,
                                 size_t most, unsigned seed) {
    fuzz::Mutator mutator(seed, LLVMFuzzerMutate);
    return (mutator.*target->mutate)({data, size}, {donor, donor_size}).copy(result, most);
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most, unsigned seed) {
    return LLVMFuzzerCustomCrossOver(data, size, nullptr, 0, data, most, seed);
}
