#include "d3dasm/numbers.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace d3dspv::d3dasm {
namespace {

std::string text_of(float value) {
    return float_text(std::bit_cast<uint32_t>(value));
}

TEST(Numbers, FloatsHaveSixDecimalsOrAsManyAsTheyNeed) {
    EXPECT_EQ(text_of(1.055F), "1.055000");
    EXPECT_EQ(text_of(-0.0F), "-0.000000");
    EXPECT_EQ(text_of(18.8515625F), "18.851562");
    EXPECT_EQ(text_of(0x1p64F), "18446744073709551616.000000");
    EXPECT_EQ(text_of(1.0F / 3), "0.33333334");
    EXPECT_EQ(text_of(1e-10F), "0.0000000001");
    EXPECT_EQ(double_text(std::bit_cast<uint64_t>(0.125)), "0.125000l");
    EXPECT_EQ(double_text(std::bit_cast<uint64_t>(1.0 / 3)), "0.3333333333333333l");
}

TEST(Numbers, InfinitiesAndNansKeepTheirBits) {
    EXPECT_EQ(float_text(0x7f800000), "1.#INF00");
    EXPECT_EQ(float_text(0xff800000), "-1.#INF00");
    EXPECT_EQ(float_text(0x7fc00000), "1.#QNAN0");
    EXPECT_EQ(float_text(0xffc00000), "-1.#IND00");
    EXPECT_EQ(float_text(0x7f800001), "0x7f800001");
    EXPECT_EQ(float_text(0xffffffff), "0xffffffff");
    EXPECT_EQ(double_text(0xfff0000000000000), "-1.#INF00l");
    EXPECT_EQ(double_text(0x7ff0000000000001), "0x7ff0000000000001");
}

TEST(Numbers, LargeIntegersAreHexadecimal) {
    EXPECT_EQ(integer_text(10000), "10000");
    EXPECT_EQ(integer_text(10001), "0x00002711");
    EXPECT_EQ(integer_text(0xffffff00), "-256");
    EXPECT_EQ(integer_text(0x80000000), "0x80000000");
}

TEST(Numbers, UntypedBitsAreFloatsWhereTheyLookLikeOne) {
    EXPECT_EQ(untyped_text(0), "0");
    EXPECT_EQ(untyped_text(0x007fffff), "0x007fffff");
    EXPECT_EQ(untyped_text(0x3f800000), "1.000000");
    EXPECT_EQ(untyped_text(0x80000000), "-0.000000");
    EXPECT_EQ(untyped_text(0x7f800000), "0x7f800000");
    EXPECT_EQ(untyped_text(0xffffffff), "-1");
}

TEST(Numbers, AreReadAsPeopleWriteThem) {
    EXPECT_EQ(read_float("2"), 0x40000000U);
    EXPECT_EQ(read_float("2.f"), 0x40000000U);
    EXPECT_EQ(read_float("-.5"), 0xbf000000U);
    EXPECT_EQ(read_float("5E-1"), 0x3f000000U);
    EXPECT_EQ(read_float("0X1F"), 0x1fU);
    EXPECT_EQ(read_float("-inf"), 0xff800000U);
    EXPECT_EQ(read_untyped("2"), 2U);
    EXPECT_EQ(read_untyped("2.0"), 0x40000000U);
    EXPECT_EQ(read_untyped("4294967295"), 0xffffffffU);
    EXPECT_EQ(read_untyped("-2147483648"), 0x80000000U);
    EXPECT_EQ(read_untyped("-0x10"), 0xfffffff0U);
    EXPECT_EQ(read_double("2"), 0x4000000000000000U);
}

TEST(Numbers, ThatDoNotFitAreRefused) {
    for (const char* text : {"", "-", "0x", "--1", "1.2.3", "1e", "4294967296", "-2147483649", "0x100000000", "1e39"})
        EXPECT_EQ(read_untyped(text), std::nullopt) << text;
}

TEST(Numbers, ReadBackExactly) {
    std::mt19937_64 random(1);
    // Every sign and exponent, with the extreme fractions and random ones.
    for (uint64_t top = 0; top < 4096; ++top) {
        for (const uint64_t fraction : {uint64_t{0}, uint64_t{1}, ~uint64_t{0}, random(), random()}) {
            const auto narrow = static_cast<uint32_t>(top << 23 | (fraction & 0x7fffff));
            const uint64_t wide = top << 52 | (fraction & 0xfffffffffffff);
            ASSERT_EQ(read_float(float_text(narrow)), narrow);
            ASSERT_EQ(read_untyped(untyped_text(narrow)), narrow);
            ASSERT_EQ(read_untyped(integer_text(narrow)), narrow);
            ASSERT_EQ(read_double(double_text(wide)), wide);
        }
    }
}

} // namespace
} // namespace d3dspv::d3dasm
