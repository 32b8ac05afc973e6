// The fuzzer's checks on fixed inputs, so that they run without libFuzzer too.
#include "fuzz/parts.h"
#include "fuzz/records.h"
#include "fuzz/targets.h"
#include "support/files.h"
#include "support/translate.h"

#include <gtest/gtest.h>

namespace d3dspv::fuzz {

static void PrintTo(const Target& target, std::ostream* stream) {
    *stream << target.name;
}

namespace {

size_t drop_last_byte(uint8_t*, size_t size, size_t) {
    return size ? size - 1 : 0;
}

class EachTarget : public testing::TestWithParam<Target> {};

TEST_P(EachTarget, SurvivesAMutationOfEachSeed) {
    const Target& target = GetParam();
    const Seeds seeds = target.seeds();
    ASSERT_GE(seeds.size(), 50U);
    Mutator mutator(1, drop_last_byte);
    std::string_view donor;
    for (const std::string& seed : seeds) {
        EXPECT_NO_THROW(target.check((mutator.*target.mutate)(seed, donor)));
        donor = seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachTarget, testing::ValuesIn(targets), testing::PrintToStringParamName());

TEST(Findings, StayFixed) {
    size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::source_path("tests/fuzz/findings"))) {
        const std::filesystem::path& file = entry.path();
        const Target* target = std::find_if(std::begin(targets), std::end(targets), [&](const Target& each) {
            return file.extension() == std::string(".") + each.name;
        });
        ASSERT_NE(target, std::end(targets)) << file << " does not end in the name of a target";
        EXPECT_NO_THROW(target->check(test::read_file(file))) << file;
        ++count;
    }
    EXPECT_GT(count, 0U);
}

TEST(Records, WrittenAgainMeanTheSame) {
    const test::Source source = test::read_source("tests/behaviour/shaders/flow.dxil");
    std::vector<Part> parts = read_parts(source.bytes);
    ASSERT_EQ(parts.back().tag, "DXIL");
    parts.back().data = write_records(parts.back().data, read_records(parts.back().data));
    EXPECT_TRUE(write_parts(parts) != source.bytes);
    EXPECT_TRUE(test::translate({write_parts(parts)}).text() == test::translate(source).text());
}

} // namespace
} // namespace d3dspv::fuzz
