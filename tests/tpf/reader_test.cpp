#include "support/translate.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

/// The VSIR of a dmovc that writes one double.
std::string chosen_double(const std::string& mask, const std::string& swizzle) {
    std::string text = "ps_5_0\ndcl_input_ps constant v0.xy\ndcl_output o0.xyzw\ndcl_temps 1\n";
    text += "dmovc r0." + mask + ", v0." + swizzle + ", d(1.0, 1.0), d(2.0, 2.0)\nmov o0.xyzw, r0.xyzw\nret\n";
    return translate({text, D3DSPV_SOURCE_TYPE_D3D_ASM}, {.output_type = D3DSPV_OUTPUT_VSIR}).text();
}

TEST(ConditionalDoubleMove, TestsXForTheFirstDoubleAndYForTheSecond) {
    EXPECT_EQ(chosen_double("xy", "xyyy"), chosen_double("xy", "xxxx"));
    EXPECT_EQ(chosen_double("zw", "xyxx"), chosen_double("zw", "yyyy"));
    EXPECT_NE(chosen_double("zw", "xxxx"), chosen_double("zw", "yyyy"));
}

} // namespace
} // namespace d3dspv::test
