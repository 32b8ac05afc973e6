// Random shaders check the whole path from bytecode to results, on combinations that nobody thought of writing down.
#include "behaviour/random/writer.h"

namespace d3dspv::test {
namespace {

void check_random_program(uint32_t seed, const Options& options) {
    const random_program::Writer writer(seed);
    const Resources after =
        dispatch(translate({writer.code(), D3DSPV_SOURCE_TYPE_D3D_ASM}, options), writer.initial_resources());
    Words results = words_of(after.at(u(0)));
    std::ranges::copy(words_of(after.at(u(1))), std::back_inserter(results));
    const std::vector<std::optional<uint32_t>> expected = writer.expected_results();
    ASSERT_EQ(results.size(), expected.size());
    for (size_t i = 0; i < results.size(); ++i)
        ASSERT_EQ(results[i], expected[i].value_or(results[i])) << "word " << i << ", with seed " << seed << ":\n"
                                                                << writer.code();
}

class RandomPrograms : public testing::TestWithParam<uint32_t> {
protected:
    /// With --gtest_shuffle, GoogleTest's seed chooses other programs.
    static void check_batch(const Options& options) {
        require_current_driver("it loses a value that is loaded in a loop and used after it");
        constexpr uint32_t batch_size = 10;
        const uint32_t round = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
        for (uint32_t i = 0; i < batch_size; ++i)
            check_random_program(1000 * round + batch_size * GetParam() + i, options);
    }
};

TEST_P(RandomPrograms, GiveTheirResultsOnARobustDevice) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    check_batch(default_and_lowered_options()[GetParam() % 2]);
}

TEST_P(RandomPrograms, GiveTheirResultsWithTheDriverNamed) {
    require(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2);
    check_batch(options_naming_driver());
}

TEST_P(RandomPrograms, GiveTheirResultsWithoutOptionalFeatures) {
    check_batch({.features = std::vector{D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32}});
}

INSTANTIATE_TEST_SUITE_P(, RandomPrograms, testing::Range(0U, 6U));

} // namespace
} // namespace d3dspv::test
