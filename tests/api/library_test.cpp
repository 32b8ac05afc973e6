// The shared library as a program in C meets it.
#include "d3dspv.h"

#include "support/files.h"
#include "support/programs.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace d3dspv::test {
namespace {

/// For each line that has `before`, what lies between it and `after`, or the line's end.
std::set<std::string> words_between(const std::string& text, const std::string& before, char after) {
    std::set<std::string> words;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (const size_t start = line.find(before); start != std::string::npos) {
            line.erase(0, start + before.size());
            words.insert(line.substr(0, line.find(after)));
        }
    }
    return words;
}

TEST(SharedLibrary, NeedsOnlyTheCAndCxxRuntimes) {
    const std::set<std::string> needed =
        words_between(run_program({{"readelf", "--dynamic", D3DSPV_SHARED_LIBRARY}}).output, "(NEEDED)", ']');
    EXPECT_FALSE(needed.empty());
    EXPECT_THAT(needed, testing::Each(testing::ContainsRegex(
                            R"(\[(libc|libm|libgcc_s|lib(std)?c\+\+(abi)?|lib(a|ub)san|libclang_rt.*|ld-.*)\.so)")));
}

TEST(SharedLibrary, GivesItsRelease) {
    EXPECT_STREQ(d3dspv_version(), D3DSPV_RELEASE);
}

TEST(Example, ListsTheBindingsOfTheExampleShader) {
    const Exit exit = run_program({{D3DSPV_EXAMPLE, source_path("doc/examples/tint.dxil")}});
    EXPECT_EQ(exit.status, 0) << exit.errors;
    EXPECT_THAT(exit.output, testing::StartsWith("SPIR-V 1."));
    for (const char* line :
         {"b0, space 0: set 1, binding ., VkDescriptorType 6\n", "t0, space 0: set 1, binding ., VkDescriptorType 2\n",
          "s0, space 0: set 1, binding ., VkDescriptorType 0\n"})
        EXPECT_THAT(exit.output, testing::ContainsRegex(line));
}

TEST(Example, PassesOnARefusal) {
    const Exit exit = run_program({{D3DSPV_EXAMPLE, source_path("doc/examples/tint.hlsl")}});
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, testing::HasSubstr("tint.hlsl"));
}

} // namespace
} // namespace d3dspv::test
