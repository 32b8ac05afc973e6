// d3dspv-shader-runner runs each test, and continues after one that fails.
#include "common/escape.h"
#include "shader-runner/command_line.h"
#include "shader-runner/disassemble.h"
#include "shader-runner/errors.h"
#include "shader-runner/execute.h"
#include "shader-runner/picture.h"
#include "shader-runner/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdio>

namespace d3dspv::runner {
namespace {

void replace_shaders(Test& test, const std::vector<std::filesystem::path>& files) {
    if (files.empty())
        return;
    const bool is_one_library = files.size() == 1 && test.pipeline() == Pipeline::rays;
    if (files.size() != test.shaders.size() && !is_one_library) {
        throw Failure(fmt::format("{}: error: the test has {} shaders, but the command line names {}",
                                  escaped(test.file.string()), test.shaders.size(), files.size()));
    }
    for (size_t i = 0; i < test.shaders.size(); ++i)
        test.shaders[i].forms = {{files[is_one_library ? 0 : i]}};
}

class Batch {
public:
    explicit Batch(const CommandLine& line)
        : line_(line), instance_(listener()), driver_(instance_, line.device), tools_{line.dxc, disassemble} {}

    /// Returns true if no test failed.
    bool run_all();

private:
    Instance::Listener listener();
    void run_file(const std::filesystem::path& file);
    void run(const Test& test, const Variant& variant);
    void show(const std::vector<HostBuffer>& buffers) const;

    const CommandLine& line_;
    std::atomic<size_t> layer_message_count_ = 0;
    Instance instance_;
    Driver driver_;
    Tools tools_;
    size_t passed_ = 0, failed_ = 0, skipped_ = 0;
};

Instance::Listener Batch::listener() {
    if (!line_.validates)
        return nullptr;
    return [this](const char* message) {
        fmt::print(stderr, "validation layer: {}\n", message);
        ++layer_message_count_;
    };
}

void Batch::show(const std::vector<HostBuffer>& buffers) const {
    if (line_.picture_buffer) {
        const auto found = std::ranges::find(buffers, *line_.picture_buffer, &HostBuffer::name);
        if (found == buffers.end())
            throw Failure("there is no buffer '" + escaped(*line_.picture_buffer) + "' to save");
        save_png(*found, line_.picture_file);
    } else if (!line_.is_quiet && !buffers.empty()) {
        fmt::print("{}", to_yaml(buffers));
        if (std::fflush(stdout) != 0)
            throw Failure("cannot write to standard output");
    }
}

void Batch::run(const Test& test, const Variant& variant) {
    const std::string name = escaped(test.file.string() + (variant.name.empty() ? "" : ":" + variant.name));
    if (name.find(line_.filter) == std::string::npos)
        return;
    try {
        const Outcome outcome = execute(driver_, test, variant, tools_);
        show(outcome.buffers);
        fmt::print(stderr, "{}", outcome.warnings);
        for (const std::string& fault : outcome.faults)
            fmt::print(stderr, "{}\n", fault);
        for (const std::string& report : outcome.failures)
            fmt::print(stderr, "{}", report);
        if (!outcome.failures.empty())
            throw Failure(fmt::format("{} of {} checks", outcome.failures.size(), outcome.check_count));
        if (layer_message_count_ > 0)
            throw Failure("the validation layer objected");
        if (outcome.check_count == 0)
            throw Unavailable("nothing is compared");
        fmt::print(stderr, "{}: passed\n", name);
        ++passed_;
    } catch (const Unavailable& reason) {
        fmt::print(stderr, "{}: skipped: {}\n", name, reason.what());
        ++skipped_;
    } catch (const Failure& reason) {
        fmt::print(stderr, "{}: failed: {}\n", name, reason.what());
        ++failed_;
    }
    layer_message_count_ = 0;
}

void Batch::run_file(const std::filesystem::path& file) {
    try {
        for (Test& test : read_tests(file)) {
            replace_shaders(test, line_.shaders);
            for (Target& target : test.targets) {
                target.layout_flags = line_.layout_flags ? line_.layout_flags : target.layout_flags;
                target.checks |= line_.checks;
            }
            for (const Variant& variant : variants_of(test))
                run(test, variant);
        }
    } catch (const Failure& mistake) {
        fmt::print(stderr, "{}\n", mistake.what());
        ++failed_;
    }
}

bool Batch::run_all() {
    for (const std::filesystem::path& file : line_.tests)
        run_file(file);
    if (passed_ + failed_ + skipped_ == 0)
        throw Failure("no test's name contains '" + escaped(line_.filter) + "'");
    fmt::print(stderr, "{} passed, {} failed, {} skipped\n", passed_, failed_, skipped_);
    return failed_ == 0;
}

} // namespace
} // namespace d3dspv::runner

int main(int count, char** arguments) try {
    using namespace d3dspv::runner;
    const std::variant<CommandLine, int> parsed = parse_command_line(count, arguments);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    const auto& line = std::get<CommandLine>(parsed);
    if (line.lists_devices)
        fmt::print("{}", Instance(nullptr).list_devices());
    return line.tests.empty() || Batch(line).run_all() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "d3dspv-shader-runner: %s\n", error.what());
    return 1;
}
