// What the shared library exports.
#include "dxil_spirv_c.h"
#include "support/files.h"
#include "support/programs.h"
#include "support/stop.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace d3dspv::test {
namespace {

TEST(Symbols, AreTheFunctionsOfTheHeader) {
    if (run_program({{"sh", "-c", "command -v nm"}}).status != 0)
        skip_test("this needs nm, from the package binutils");
    std::set<std::string> exported;
    std::istringstream lines(
        run_program({{"nm", "--dynamic", "--defined-only", "--portability", built_path(D3DSPV_ADAPTER)}}).output);
    for (std::string line; std::getline(lines, line);)
        exported.insert(line.substr(0, line.find(' ')));

    std::set<std::string> declared;
    std::istringstream words(read_file(source_path("libs/dxil-spirv-compat/include/dxil_spirv_c.h")));
    for (std::string word; words >> word;) {
        if (word.starts_with("dxil_spv_") && word.find('(') != std::string::npos)
            declared.insert(word.substr(0, word.find('(')));
    }
    EXPECT_GT(declared.size(), 60);
    EXPECT_EQ(exported, declared);
}

TEST(Version, IsThatOfTheInterface) {
    std::array<unsigned, 3> version{};
    dxil_spv_get_version(&version[0], &version[1], &version[2]);
    EXPECT_THAT(version, testing::ElementsAre(2, 68, 0));
}

} // namespace
} // namespace d3dspv::test
