// Wave and quad operations in compute shaders, on one wave of 8 lanes.
#include "behaviour/shaders.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace d3dspv::test {
namespace {

constexpr uint32_t lanes = 8;

class Waves : public testing::Test {
protected:
    void SetUp() override { require_wave_size(lanes); }

    /// Lane i reads word i of t0, and writes `count` results to row i of u0.
    static Results run(const std::string& name, const Words& values, size_t count,
                       const Options& options = device_options()) {
        return Results(results_of(load(name, Format::dxil, options), {{t(0), Buffer{values}}}, values.size() * count));
    }
};

template <typename Combine>
uint32_t fold(const Words& values, uint32_t identity, Combine combine) {
    return std::accumulate(values.begin(), values.end(), identity, combine);
}

uint32_t count_odd(const Words& values) {
    return static_cast<uint32_t>(std::count_if(values.begin(), values.end(), [](uint32_t value) { return value & 1; }));
}

TEST_F(Waves, OnlyActiveLanesTakePart) {
    // Lanes that hold 0 leave early.
    const auto minus_three = static_cast<uint32_t>(-3);
    const Words values{0, 7, 6, 0, minus_three, 14, 0, 5};
    const Words active{7, 6, minus_three, 14, 5};
    Results results = run("waves", values, 28);
    Words earlier;
    for (uint32_t lane = 0; lane < lanes; ++lane) {
        SCOPED_TRACE(lane);
        if (values[lane] == 0) {
            EXPECT_THAT(results.words(28), testing::Each(unwritten));
            continue;
        }
        EXPECT_EQ(results.words(), (Words{lane, lanes, lane == 1 ? ~0U : 0, 7}))
            << "index, count, is first, read first";
        EXPECT_EQ(results.words(), (Words{~0U, 0, 0, ~0U})) << "any, all, and all equal twice";
        EXPECT_EQ(results.words(), (Words{0b10010010, 0, 0, 0})) << "ballot";
        EXPECT_EQ(results.words(), (Words{29, fold(active, 1, std::multiplies()), 3, fold(active, 0, std::bit_xor())}))
            << "sum, product, count of bits, xor";
        EXPECT_EQ(results.words(), (Words{minus_three, 14, 5, minus_three})) << "signed, then unsigned min and max";
        EXPECT_EQ(results.words(), (Words{4, ~0U, bits(14.5F), bits(-1.5F)})) << "and, or, float sum, float min";
        EXPECT_EQ(results.words(3),
                  (Words{fold(earlier, 0, std::plus()), fold(earlier, 1, std::multiplies()), count_odd(earlier)}))
            << "prefix sum, product and count of bits";
        EXPECT_EQ(results.words(1), Words{values[lane] & 1 ? 6U : 14U}) << "read at a lane that varies";
        earlier.push_back(values[lane]);
    }
}

TEST_F(Waves, OtherWidths) {
    Results results = run("wave_widths", counting(1, lanes), 6);
    for (uint32_t lane = 0; lane < lanes; ++lane) {
        // The sum of n << 30 for n from 1 to 8 is 9 << 32.
        EXPECT_EQ(results.words(6), (Words{0, 9, 0xfff8, bits(4), bits(4.5F), lane & 1 ? ~0U : 0}));
    }
}

TEST_F(Waves, WaterfallWithItsSumInsideTheLoop) {
    require_current_driver("a reduction in a loop overwrites the results of lanes that have left");
    for (const Options& options : default_and_lowered_options())
        EXPECT_EQ(run("waterfall_inside", {1, 1, 2, 5, 2, 1, 5, 9}, 1, options).words(lanes),
                  (Words{3, 3, 4, 10, 4, 3, 10, 9}));
}

TEST_F(Waves, WaterfallWithItsSumInTheExitBlock) {
    // The hundreds count each lane's turns.
    for (const Options& options : default_and_lowered_options())
        EXPECT_EQ(run("waterfall_exit", {1, 1, 2, 5, 2, 1, 5, 9}, 1, options).words(lanes),
                  (Words{126, 126, 226, 326, 226, 126, 326, 426}));
}

/// `place` gives the thread at each corner of each quad, in reading order.
void check_quads(Results results, const std::function<uint32_t(uint32_t quad, uint32_t corner)>& place) {
    const auto square = [](uint32_t thread) { return static_cast<float>(thread * thread); };
    std::vector<Floats> expected(lanes);
    for (uint32_t quad = 0; quad < 2; ++quad) {
        const auto at = [&](uint32_t corner) { return square(place(quad, corner)); };
        for (uint32_t corner = 0; corner < 4; ++corner) {
            expected[place(quad, corner)] = {at(corner ^ 1),
                                             at(corner ^ 2),
                                             at(corner ^ 3),
                                             at(2),
                                             at(corner | 1) - at(corner & 2),
                                             at(corner | 2) - at(corner & 1)};
        }
    }
    for (const Floats& row : expected)
        EXPECT_EQ(results.floats(6), row) << "across x, y and the diagonal; corner 2; fine derivatives";
}

const Words squares{0, 1, 4, 9, 16, 25, 36, 49};

TEST_F(Waves, QuadsOfALineOfThreads) {
    check_quads(run("quads_line", squares, 6), [](uint32_t quad, uint32_t corner) { return 4 * quad + corner; });
}

TEST_F(Waves, QuadsOfABlockOfThreads) {
    check_quads(run("quads_block", squares, 6),
                [](uint32_t quad, uint32_t corner) { return 2 * quad + corner % 2 + corner / 2 * 4; });
}

} // namespace
} // namespace d3dspv::test
