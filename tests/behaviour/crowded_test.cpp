// DXBC with so many edges and registers that the reader keeps the registers in variables instead of phis.
#include "behaviour/shaders.h"
#include "support/spirv.h"

#include <fmt/format.h>

#include <numeric>

namespace d3dspv::test {
namespace {

/// Lavapipe turns conditional breaks into nested ifs, and gives wrong results from 80 levels on.
constexpr uint32_t crowded_steps = 64;
constexpr uint32_t crowded_threads = 72;

/// Step i adds three times register i - 1 to register i, and its test is true for thread i. r0.x is the thread's
/// number. Every other register starts at that number plus its own, apart from the last, which is never initialised.
struct CrowdedCode {
    const char* start;
    /// In this, {0} is the step's number, {1} is its addition and {2} is its test, which sets r0.y.
    const char* step;
    const char* end;
    bool is_subroutine = false;
};

Source crowded_shader(const CrowdedCode& code) {
    std::string before;
    std::string steps = code.start;
    std::string after;
    for (uint32_t i = 1; i <= crowded_steps; ++i) {
        before += i < crowded_steps ? fmt::format("iadd r{0}.x, r0.x, l({0})\n", i) : "";
        steps += fmt::format(fmt::runtime(code.step), i,
                             fmt::format("imad r{}, r{}.xxxx, l(3, 3, 3, 3), r{}.xxxx\n", i, i - 1, i),
                             fmt::format("ieq r0.y, r0.x, l({})\n", i));
        after += fmt::format("imad r0.z, r0.z, l(3), r{}.x\n", i);
    }
    steps += code.end;
    return {fmt::format("cs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\ndcl_temps {}\ndcl_thread_group {}, 1, 1\n"
                        "mov r0.x, vThreadID.x\n{}{}{}ishl r0.x, r0.x, l(2)\nstore_raw u0.x, r0.x, r0.z\nret\n{}",
                        crowded_steps + 1, crowded_threads, before, code.is_subroutine ? "call l0\n" : steps, after,
                        code.is_subroutine ? "label l0\n" + steps + "ret\n" : ""),
            D3DSPV_SOURCE_TYPE_D3D_ASM};
}

/// `runs(thread, step)` says whether a thread runs a step's addition. All the steps are repeated `rounds` times.
void check_crowded(const CrowdedCode& code, bool (*runs)(uint32_t thread, uint32_t step), uint32_t rounds = 1) {
    Words expected;
    for (uint32_t thread = 0; thread < crowded_threads; ++thread) {
        Words registers(crowded_steps + 1);
        std::iota(registers.begin(), registers.end() - 1, thread);
        for (uint32_t round = 0; round < rounds; ++round) {
            for (uint32_t i = 1; i <= crowded_steps; ++i)
                registers[i] += runs(thread, i) ? 3 * registers[i - 1] : 0;
        }
        expected.push_back(std::accumulate(registers.begin() + 1, registers.end(), 0U,
                                           [](uint32_t sum, uint32_t word) { return 3 * sum + word; }));
    }
    const Module module = translate(crowded_shader(code), device_options());
    EXPECT_EQ(disassemble(module.words()).find("OpPhi"), std::string::npos);
    EXPECT_EQ(run_compute(module, Words(crowded_threads)), expected);
}

bool is_up_to_own_step(uint32_t thread, uint32_t step) {
    return thread == 0 || step <= thread;
}

TEST(CrowdedDxbc, Breaks) {
    check_crowded({"loop\n", "{1}{2}breakc_nz r0.y\n", "break\nendloop\n"}, is_up_to_own_step);
}

TEST(CrowdedDxbc, ContinuesCarryRegistersToTheNextIteration) {
    check_crowded({"loop\nuge r0.y, r0.w, l(3)\nbreakc_nz r0.y\niadd r0.w, r0.w, l(1)\n", "{1}{2}continuec_nz r0.y\n",
                   "endloop\n"},
                  is_up_to_own_step, 3);
}

TEST(CrowdedDxbc, Cases) {
    check_crowded({"switch r0.x\n", "case l({0})\n{1}break\n", "endswitch\n"},
                  [](uint32_t thread, uint32_t step) { return step == thread; });
}

TEST(CrowdedDxbc, ReturnsFromASubroutine) {
    check_crowded({"", "{1}{2}retc_nz r0.y\n", "", true}, is_up_to_own_step);
}

TEST(CrowdedDxbc, OrdinaryCodeKeepsItsPhis) {
    const Source source = crowded_shader({"loop\n", "{2}if_nz r0.y\n{1}endif\n", "break\nendloop\n"});
    const std::string text = disassemble(translate(source).words());
    EXPECT_NE(text.find("OpPhi"), std::string::npos);
    EXPECT_EQ(text.find("OpTypePointer Function"), std::string::npos);
}

} // namespace
} // namespace d3dspv::test
