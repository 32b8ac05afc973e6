#include "support/refusal.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using namespace vsir;
using testing::HasSubstr;

constexpr std::string_view everything =
    R"(shader pixel read structured major=6 minor=2 input_clips=2 depth_bound=less_equal early_tests
resource r0 srv texture_2d texel=f32 space=1 register=3 count=4294967295 heap
resource r1 sampler sampler
resource r2 uav structured_buffer stride=16 coherent
varying v0 input f32x2 location=1 component=2 interpolation=centroid
varying v1 output f32x4
array a0 constant f32 3 (0.1:f32, 0x7fc00000:f32, 0x80000000:f32)
temp t0 u64 per_iteration
b0:
    %1 = f32x2 load_input [v0]
    %2 = f32x4 sample non_uniform [r0 r1] 7, _, %1, _, (1, 4294967295), _, 0:f32, _, _, _
    %3 = f32x4 shuffle [5 0 1 1] %2, %1
    %4 = f32x4 fma precise %2, %3, undefined:f32x4
    %5 = u32 atomic_buffer [r2 compare_exchange] _, 0, 4, 1, 2
    store_temp [t0] 18446744073709551615:u64
    discard guarded false
    jump b1(%4, 0x3c00:f16)
b1:
    %6 = f32x4 phi
    %7 = f16 phi
    jump b2 unroll merge b6 continue b5
b2:
    switch %5, b4, 1 9 b3 dont_flatten merge b4
b3:
    jump b6
b4:
    jump b5
b5:
    jump b1(%6, %7)
b6:
    store_output [v1 0] %6
    return
)";

TEST(Text, PrintsWhatItParsed) {
    const Module module = parse(everything);
    validate(module);
    EXPECT_EQ(print(module), everything);
}

TEST(Text, TakesAnyNamesCommentsAndLineEnds) {
    const Module module =
        parse("\xef\xbb\xbfshader vertex ; a comment\r\n\r\nstart:\r\t%sum = u32 iadd 1, 0x10\r\n\treturn");
    EXPECT_EQ(print(module), "shader vertex read unstructured\nb0:\n    %1 = u32 iadd 1, 16\n    return\n");
}

TEST(Text, NamesTheLineAndTheCauseOfAMistake) {
    const auto mistake = [](std::string_view body) {
        return refusal([&] { parse("shader vertex\na:\n" + std::string(body)); });
    };
    EXPECT_EQ(mistake("%x = u32 add 1, 2\n"), "line 3: expected an operation or a terminator, but found \"add\"");
    EXPECT_EQ(mistake("%x = u32x5 copy 1\n"), "line 3: expected a type, but found \"u32x5\"");
    EXPECT_EQ(mistake("store_temp [t0] 1\n"), "line 3: expected a declared name such as t0, but found \"t0\"");
    EXPECT_EQ(mistake("%x = u16 copy 65536:u16\n"), "line 3: expected a value of type u16, but found \"65536\"");
    EXPECT_EQ(mistake("%x = u32 copy 1\n%x = u32 copy 2\n"), "line 4: this name is defined twice");
    EXPECT_EQ(mistake("return \x1b[0m\n"), "line 3: expected the end of the line, but found \"\\x1b\"");
    EXPECT_EQ(mistake("%x = u32 copy %y\nreturn\n"), "the value %y is never defined");
    EXPECT_EQ(mistake("jump b\n"), "the block b is never defined");
    EXPECT_THAT(mistake(""), HasSubstr("but the line ends"));
    EXPECT_EQ(refusal([] { parse(""); }), "line 1: expected \"shader\", but the line ends");
}

TEST(Text, DrawsLoopsAndMerges) {
    const std::string graph = print_graph(parse(everything));
    EXPECT_THAT(graph, HasSubstr("b1 [label=\"b1 (loop)\\nphis: 2\""));
    EXPECT_THAT(graph, HasSubstr("b4 [label=\"b4 (merge)\""));
    EXPECT_THAT(graph, HasSubstr("b2 -> b3 [label=\"1 9\"]"));
    EXPECT_THAT(graph, HasSubstr("b5 -> b1 [label=\"\", color=blue]"));
    EXPECT_THAT(graph, HasSubstr("b1 -> b5 [label=continue"));
}

} // namespace
} // namespace d3dspv::test
