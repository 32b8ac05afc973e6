#include "adapter/range_index.h"

#include <gtest/gtest.h>

#include <random>

namespace d3dspv::test {
namespace {

using adapter::RegisterRange;

std::optional<size_t> scan_for_even(const std::vector<RegisterRange>& ranges, adapter::Register wanted) {
    for (size_t i = 0; i < ranges.size(); i += 2) {
        const auto [first, count] = ranges[i];
        if (first.register_class == wanted.register_class && first.space == wanted.space &&
            first.number <= wanted.number && wanted.number - first.number < count)
            return i;
    }
    return std::nullopt;
}

TEST(RangeIndex, FindsWhatAScanFindsAmongOverlappingRanges) {
    std::mt19937 random(1);
    const auto below = [&](uint32_t end) { return static_cast<uint32_t>(random() % end); };
    for (uint32_t round = 0; round < 200; ++round) {
        std::vector<RegisterRange> ranges(below(40));
        for (RegisterRange& range : ranges)
            range = {{below(2), below(2), below(30)}, below(20) == 0 ? UINT32_MAX : below(6)};
        const adapter::RangeIndex index(std::span<const RegisterRange>(ranges), std::identity{});
        for (uint32_t i = 0; i < 50; ++i) {
            const adapter::Register wanted{below(2), below(3), below(40)};
            ASSERT_EQ(index.find(wanted, [](size_t position) { return position % 2 == 0; }),
                      scan_for_even(ranges, wanted));
        }
    }
}

} // namespace
} // namespace d3dspv::test
