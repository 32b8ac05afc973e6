#include "support/test_files.h"

#include "shader-runner/execute.h"
#include "support/files.h"
#include "support/spirv.h"
#include "support/vulkan/run.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;

class FileTest : public testing::Test {
public:
    explicit FileTest(std::function<void()> body) : body_(std::move(body)) {}
    void TestBody() override { body_(); }

private:
    std::function<void()> body_;
};

/// Turns text into a test's name. Punctuation is replaced, because it has a meaning in GoogleTest's filters.
std::string to_identifier(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return !std::isalnum(letter) && letter != '/'; }, '_');
    return name.empty() ? "test" : name;
}

void add(const std::string& suite, const std::string& name, const fs::path& file, const std::function<void()>& body) {
    testing::RegisterTest(to_identifier(suite).c_str(), to_identifier(name).c_str(), nullptr, nullptr, file.c_str(), 1,
                          [body] { return new FileTest(body); });
}

void check(const runner::Test& test, const runner::Variant& variant) {
    const runner::Tools tools{.disassemble = disassemble, .inspect = check_validity};
    const runner::Outcome outcome = end_test_on_error([&] { return execute(driver(), test, variant, tools); });
    for (const std::string& report : outcome.failures)
        ADD_FAILURE_AT(test.file.c_str(), 1) << report;
    EXPECT_GT(outcome.check_count, 0U) << test.file << " compares nothing";
}

void register_file(const std::string& suite, const fs::path& file) {
    try {
        for (runner::Test& read : runner::read_tests(file)) {
            const auto test = std::make_shared<const runner::Test>(std::move(read));
            for (const runner::Variant& variant : variants_of(*test))
                add(suite, variant.name, file, [test, variant] { check(*test, variant); });
        }
    } catch (const runner::Failure& mistake) {
        add(suite, "can_be_read", file, [mistake] { fail_test(mistake.what()); });
    }
}

} // namespace

size_t register_test_files(const char* path_from_meson) noexcept {
    const fs::path folder = source_path(fs::path(path_from_meson).lexically_relative(D3DSPV_SOURCE_ROOT));
    std::set<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (file.extension() == ".test")
            files.insert(file);
    }
    for (const fs::path& file : files)
        register_file(file.lexically_relative(folder).replace_extension(), file);
    return files.size();
}

} // namespace d3dspv::test
