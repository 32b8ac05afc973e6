// Control flow as compilers write it. The structuriser's own tests cover arbitrary graphs.
#include "behaviour/shaders.h"

#include <utility>

namespace d3dspv::test {
namespace {

constexpr uint32_t flow_threads = 64;

/// shaders/flow.hlsl, line for line.
uint32_t walk(uint32_t seed) {
    uint32_t a = seed;
    uint32_t b = 1;
    for (uint32_t i = 0; i < seed % 8; ++i) {
        std::swap(a, b);
        switch ((seed / 8 + i) % 8) {
        case 0:
        case 5: a += 7; break;
        case 1: continue;
        case 2:
            if (a & 1)
                break;
            b *= 3;
            break;
        case 3:
            for (uint32_t j = 0;; ++j) {
                if (b + j == 30)
                    return 1000 + i;
                if (j >= i)
                    break;
                a += j;
            }
            break;
        default: a ^= b; break;
        }
        if (a > 100)
            break;
        b += 2;
    }
    return a << 16 | b;
}

void check_walks(const Module& module) {
    Words expected;
    for (const uint32_t seed : counting(0, flow_threads))
        expected.push_back(walk(seed));
    EXPECT_EQ(run_compute(module, counting(0, flow_threads)), expected);
}

using Flow = BothFormats;
RUN_IN_BOTH_FORMATS(Flow);

TEST_P(Flow, LoopsSwitchesAndEarlyExits) {
    for (const Options& options : default_and_lowered_options())
        check_walks(load("flow", options));
}

TEST_P(Flow, TheTextFormKeepsItsMeaning) {
    const Module text = load("flow", {.output_type = D3DSPV_OUTPUT_VSIR, .stop_after = "read"});
    check_walks(translate({text.text(), D3DSPV_SOURCE_TYPE_VSIR}, device_options()));
}

TEST(DxilFlow, DebugInformationAndNoOptimisationChangeNothing) {
    for (const Options& options : default_and_lowered_options())
        check_walks(load("flow_debug", Format::dxil, options));
}

TEST(DxilFlow, BlocksMayComeInAnyOrderAndCyclesHaveSeveralEntries) {
    Words expected;
    for (uint32_t lane = 0; lane < 8; ++lane) {
        uint32_t total = lane;
        for (bool triples = lane % 2; total < 50; triples = !triples)
            total = triples ? total * 3 : total + 7;
        expected.push_back(100 * (lane % 4 + 1) + total);
    }
    for (const Options& options : default_and_lowered_options())
        EXPECT_EQ(run_compute(load("block_order", Format::dxil, options), Words(8)), expected);
}

TEST(DxbcFlow, RegistersAreTrackedByComponent) {
    for (const Options& options : default_and_lowered_options()) {
        const Words after = run_compute(load("components", Format::dxbc, options), {3, 0, 0, 0, 0, 0, 0, 0, 0, 0});
        Results results(after);
        EXPECT_EQ(results.words(), (Words{4, 1, 2, 3})) << "rotated three times in place";
        EXPECT_EQ(results.words(), (Words{bits(4), 13, 7, 3})) << "a float, an integer and a constant in one register";
        EXPECT_EQ(results.words(2), (Words{1, 0})) << "code after a taken retc does not run";
    }
}

TEST(DxbcFlow, ChoiceBetweenAMaskAndALiteralIsAMask) {
    const std::string code = R"(cs_5_0
        dcl_uav_structured u0, 16
        dcl_input vThreadIDInGroupFlattened
        dcl_temps 2
        dcl_thread_group 3, 1, 1
        ult r0.xy, vThreadIDInGroupFlattened.xxxx, l(2, 1, 0, 0)
        movc r1.xy, r0.xxxx, r0.yyyy, l(-1, 0, 0, 0)
        movc r1.z, r0.y, l(0), r0.x
        movc r1.w, r0.x, r0.y, l(1)
        store_structured u0.xyzw, vThreadIDInGroupFlattened.x, l(0), r1.xyzw
        ret)";
    EXPECT_EQ(results_of(translate({code, D3DSPV_SOURCE_TYPE_D3D_ASM}, device_options()), {}, 12),
              (Words{~0U, ~0U, 0, ~0U, 0, 0, ~0U, 0, ~0U, 0, 0, 1}));
}

} // namespace
} // namespace d3dspv::test
