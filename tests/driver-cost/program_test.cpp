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
        save_assembly(name, code);
    }

    void save_assembly(const std::string& name, const std::string& code) {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        write_file(folder.path() / name, translate({code, D3DSPV_SOURCE_TYPE_D3D_ASM}).text());
    }

    Exit run(std::vector<std::string> words) const {
        // RADV does not free all its memory before it is unloaded.
        words.insert(words.begin(), {"env", "-u", "VK_DRIVER_FILES", "LSAN_OPTIONS=detect_leaks=0",
                                     "VK_LOADER_DRIVERS_SELECT=radeon*", D3DSPV_DRIVER_COST});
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

TEST_F(DriverCost, ReadsUnknownCapabilitiesAndRefusesACutModule) {
    const std::string hull = "hs_5_0\nhs_decls\ndcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
                             "dcl_tessellator_domain domain_tri\ndcl_tessellator_partitioning partitioning_integer\n"
                             "dcl_tessellator_output_primitive output_point\nhs_fork_phase\nret";
    save("ours/known.spv", cheap);
    // The driver never sees a hull shader, so only the program reads this capability.
    std::string module{translate({hull, D3DSPV_SOURCE_TYPE_D3D_ASM}).text()};
    constexpr size_t first_capability = 6 * sizeof(uint32_t);
    module[first_capability + 2] = 0x7f;
    write_file(folder.path() / "ours/newer.spv", module);
    const Exit exit = run({"ours"});
    if (exit.errors.find("mesa-vulkan-drivers") != std::string::npos)
        GTEST_SKIP() << exit.errors;
    EXPECT_THAT(exit.output, HasSubstr("ours: 1 of 1 shaders compile")) << exit.errors;

    write_file(folder.path() / "ours/newer.spv", module.substr(0, first_capability));
    EXPECT_THAT(run({"ours"}).errors, HasSubstr("newer.spv: it ends before its first function"));
}

TEST_F(DriverCost, CompilesEachStageAndAddsTheTranslationTime) {
    const std::string vertex = "vs_5_0\ndcl_input v0.xyzw\ndcl_output_siv o0.xyzw, position\nmov o0.xyzw, v0.xyzw\nret";
    const std::string pixel = "ps_5_0\ndcl_input_ps linear v0.xyzw\ndcl_output o0.xyzw\nmov o0.xyzw, v0.xyzw\nret";
    for (const std::string side : {"ours", "peer"}) {
        save_assembly(side + "/vertex.spv", vertex);
        save_assembly(side + "/pixel.spv", pixel);
        write_file(folder.path() / side / "pixel.ms", side == "ours" ? "5000000" : "1");
    }
    const Exit exit = run({"ours", "peer"});
    if (exit.errors.find("mesa-vulkan-drivers") != std::string::npos)
        GTEST_SKIP() << exit.errors;
    EXPECT_EQ(exit.status, 0) << exit.output << exit.errors;
    EXPECT_THAT(exit.output, ContainsRegex("1 pixel shaders[^\n]*\n +instructions +[1-9]"));
    EXPECT_THAT(exit.output, ContainsRegex("1 vertex shaders[^\n]*\n +instructions +[1-9]"));
    EXPECT_THAT(exit.output, ContainsRegex("bytecode to code, ms +50[0-9]{5} "));
}

} // namespace
} // namespace d3dspv::test
