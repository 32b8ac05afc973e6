#include "support/files.h"
#include "support/programs.h"
#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::ContainsRegex, testing::HasSubstr, testing::Not;

class DriverCost : public testing::Test {
protected:
    /// Two shaders that differ in this one instruction.
    void save(const std::string& name, const std::string& instruction) {
        const std::string code = "cs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\ndcl_temps 1\n"
                                 "dcl_thread_group 64, 1, 1\nld_raw r0.xy, vThreadID.x, u0.xyxx\n" +
                                 instruction + "\nstore_raw u0.x, vThreadID.x, r0.x\nret";
        std::filesystem::create_directories((folder.path() / name).parent_path());
        write_file(folder.path() / name, translate({code, D3DSPV_SOURCE_TYPE_D3D_ASM}).text());
    }

    Exit run(std::vector<std::string> words) const {
        words.insert(words.begin(),
                     {"env", "-u", "VK_DRIVER_FILES", "VK_LOADER_DRIVERS_SELECT=radeon*", D3DSPV_DRIVER_COST});
        return run_program({words, folder.path()});
    }

    ScratchFolder folder;
};

constexpr const char* dear = "udiv r0.x, null, r0.x, r0.y";
constexpr const char* cheap = "iadd r0.x, r0.x, r0.y";

TEST_F(DriverCost, ListsTheShadersOnWhichOursIsLonger) {
    save("ours/loses.spv", dear);
    save("peer/loses.spv", cheap);
    save("ours/wins.spv", cheap);
    save("peer/wins.spv", dear);
    save("ours/alone.spv", cheap);
    const Exit first = run({"--keep", "ours", "peer"});
    if (first.errors.find("mesa-vulkan-drivers") != std::string::npos)
        GTEST_SKIP() << first.errors;
    EXPECT_EQ(first.status, 0) << first.errors;
    EXPECT_THAT(first.output, HasSubstr("ours: 3 of 3 shaders compile"));
    EXPECT_THAT(first.output, HasSubstr("Beside peer, on 2 shaders"));
    EXPECT_THAT(first.output, ContainsRegex("instructions +[0-9]+ +[0-9]+ +1.000\n"));
    EXPECT_THAT(first.output, testing::AllOf(HasSubstr(": loses\n"), Not(HasSubstr("wins"))));

    write_file(folder.path() / "ours/wins.navi21", "[900, 1, 8, 8, 4, 0]");
    EXPECT_THAT(run({"--keep", "ours", "peer"}).output, HasSubstr("only ours spills: wins"));

    save("race/7.0.spv", dear);
    save("race/7.1.spv", cheap);
    EXPECT_THAT(run({"--race", "race"}).output, ContainsRegex("Beside library 1, on 1 shaders.*: 7\n"));

    write_file(folder.path() / "peer/wins.spv", "text");
    EXPECT_THAT(run({"ours", "peer"}).errors, HasSubstr("peer/wins.spv: it is not SPIR-V"));
}

} // namespace
} // namespace d3dspv::test
