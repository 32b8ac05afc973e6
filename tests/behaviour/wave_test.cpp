// Wave and quad operations in compute shaders, on a group of 8 threads. That is one wave, or two waves of 4.
#include "behaviour/shaders.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace d3dspv::test {
namespace {

constexpr uint32_t thread_count = 8;

class Waves : public testing::Test {
protected:
    /// Thread i reads word i of t0, and writes `count` results to row i of u0.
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

/// The values of the threads that share a wave with this one.
Words wave_of(const Words& values, uint32_t thread) {
    const uint32_t lanes = threads_per_wave(thread_count);
    const auto first = values.begin() + (thread - thread % lanes);
    return {first, first + lanes};
}

Words without_zeros(Words values) {
    std::erase(values, 0);
    return values;
}

uint32_t as_mask(bool value) {
    return value ? ~0U : 0;
}

uint32_t ballot_of_odd(const Words& wave) {
    uint32_t ballot = 0;
    for (uint32_t lane = 0; lane < wave.size(); ++lane)
        ballot |= (wave[lane] & 1) << lane;
    return ballot;
}

/// Checks what waves.hlsl writes from its votes on. Lanes that hold 0 have left.
void check_operations_of_lane(Results& results, const Words& wave, uint32_t lane) {
    const Words active = without_zeros(wave);
    const Words earlier = without_zeros({wave.begin(), wave.begin() + lane});
    const auto to_signed = [](uint32_t value) { return static_cast<int32_t>(value); };
    const auto halved = [&](uint32_t value) { return bits(static_cast<float>(to_signed(value)) / 2); };
    const auto all_equal = [&](uint32_t mask) {
        return as_mask(std::ranges::all_of(active, [&](uint32_t value) { return ((value ^ active[0]) & mask) == 0; }));
    };
    const uint32_t odd = count_odd(active);
    const uint32_t sum = fold(active, 0, std::plus());
    const auto [least, most] = std::ranges::minmax(active, {}, to_signed);

    EXPECT_EQ(results.words(), (Words{as_mask(odd > 0), as_mask(odd == active.size()), all_equal(~0U), all_equal(4)}))
        << "any, all, and all equal twice";
    EXPECT_EQ(results.words(), (Words{ballot_of_odd(wave), 0, 0, 0})) << "ballot";
    EXPECT_EQ(results.words(), (Words{sum, fold(active, 1, std::multiplies()), odd, fold(active, 0, std::bit_xor())}))
        << "sum, product, count of bits, xor";
    EXPECT_EQ(results.words(), (Words{least, most, std::ranges::min(active), std::ranges::max(active)}))
        << "signed, then unsigned min and max";
    EXPECT_EQ(results.words(),
              (Words{fold(active, ~0U, std::bit_and()), fold(active, 0, std::bit_or()), halved(sum), halved(least)}))
        << "and, or, float sum, float min";
    EXPECT_EQ(results.words(3),
              (Words{fold(earlier, 0, std::plus()), fold(earlier, 1, std::multiplies()), count_odd(earlier)}))
        << "prefix sum, product and count of bits";

    // In a wave of 4, the lane that is read may be absent or inactive, and the result is then undefined.
    const uint32_t source = wave[lane] & 1 ? 2 : 5;
    const uint32_t read = results.words(1)[0];
    if (source < wave.size() && wave[source] != 0) {
        EXPECT_EQ(read, wave[source]) << "read at a lane that varies";
    }
}

TEST_F(Waves, OnlyActiveLanesTakePart) {
    const Words values{0, 7, 6, 0, static_cast<uint32_t>(-3), 14, 0, 5};
    const VkPhysicalDeviceVulkan13Properties& device = driver().properties_1_3();
    const auto is_wave_size = testing::AllOf(testing::Ge(device.minSubgroupSize), testing::Le(device.maxSubgroupSize));
    Results results = run("waves", values, 28);
    for (uint32_t thread = 0; thread < thread_count; ++thread) {
        SCOPED_TRACE(thread);
        if (values[thread] == 0) {
            EXPECT_THAT(results.words(28), testing::Each(unwritten));
            continue;
        }
        const Words wave = wave_of(values, thread);
        const uint32_t lane = thread % threads_per_wave(thread_count);
        const uint32_t first = without_zeros(wave)[0];
        EXPECT_THAT(results.words(), testing::ElementsAre(lane, is_wave_size, as_mask(wave[lane] == first), first))
            << "index, count, is first, read first";
        check_operations_of_lane(results, wave, lane);
    }
}

TEST_F(Waves, OtherWidths) {
    const Words values = counting(1, thread_count);
    Results results = run("wave_widths", values, 6);
    for (uint32_t thread = 0; thread < thread_count; ++thread) {
        const Words wave = wave_of(values, thread);
        const uint32_t sum = fold(wave, 0, std::plus());
        const uint32_t most = wave.back();
        EXPECT_EQ(results.words(6), (Words{sum << 30, sum >> 2, 0x10000 - most, bits(static_cast<float>(most) / 2),
                                           bits(static_cast<float>(sum) / 8), as_mask(thread & 1)}));
    }
}

const Words waterfall_keys{1, 1, 2, 5, 2, 1, 5, 9};

TEST_F(Waves, WaterfallWithItsSumInsideTheLoop) {
    require_current_driver("a reduction in a loop overwrites the results of lanes that have left");
    // Only the lanes with the same key take part in a sum.
    Words expected;
    for (uint32_t thread = 0; thread < thread_count; ++thread) {
        const uint32_t key = waterfall_keys[thread];
        expected.push_back(key * static_cast<uint32_t>(std::ranges::count(wave_of(waterfall_keys, thread), key)));
    }
    for (const Options& options : default_and_lowered_options())
        EXPECT_EQ(run("waterfall_inside", waterfall_keys, 1, options).words(thread_count), expected);
}

TEST_F(Waves, WaterfallWithItsSumInTheExitBlock) {
    // The whole wave takes part in the sum. The hundreds count a lane's turns: its own, and one for each earlier key.
    Words expected;
    for (uint32_t thread = 0; thread < thread_count; ++thread) {
        const Words wave = wave_of(waterfall_keys, thread);
        const std::set<uint32_t> earlier_keys(wave.begin(), std::ranges::find(wave, waterfall_keys[thread]));
        expected.push_back(fold(wave, 0, std::plus()) + 100 * static_cast<uint32_t>(earlier_keys.size() + 1));
    }
    for (const Options& options : default_and_lowered_options())
        EXPECT_EQ(run("waterfall_exit", waterfall_keys, 1, options).words(thread_count), expected);
}

/// `place` gives the thread at each corner of each quad, in reading order.
void check_quads(Results results, const std::function<uint32_t(uint32_t quad, uint32_t corner)>& place) {
    const auto square = [](uint32_t thread) { return static_cast<float>(thread * thread); };
    std::vector<Floats> expected(thread_count);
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
