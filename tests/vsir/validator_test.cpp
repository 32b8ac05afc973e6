#include "support/refusal.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using namespace vsir;
using testing::HasSubstr;

std::string objection(std::string_view form, std::string_view text) {
    const Module module = parse("shader pixel " + std::string(form) + "\n" + std::string(text));
    return refusal([&] { validate(module); });
}

std::string instruction_objection(std::string_view instruction) {
    return objection("unstructured",
                     "resource r0 srv raw_buffer\nresource r1 uav texture_2d texel=f32 count=2\nvarying v0 input f32\n"
                     "array a0 constant u32 1 (0)\ntemp t0 f32\na:\n" +
                         std::string(instruction) + "\nreturn\n");
}

TEST(Validator, HoldsInstructionsToTheirSignatures) {
    EXPECT_EQ(instruction_objection("%x = u32 iadd 1, 2:f32"),
              "block b0: iadd: operand 1 (right) cannot have the type f32");
    EXPECT_THAT(instruction_objection("%x = u32 iadd 1"), HasSubstr("too few operands"));
    EXPECT_THAT(instruction_objection("%x = u32 ineg 1, 2"), HasSubstr("too many operands"));
    EXPECT_THAT(instruction_objection("%x = u32 iadd 1, _"), HasSubstr("operand 1 (right) cannot have the type none"));
    EXPECT_THAT(instruction_objection("%x = f32 iadd 1, 2"), HasSubstr("its result has the wrong type"));
    EXPECT_THAT(instruction_objection("%x = u32x2 select true, (1, 2), (3, 4)"), HasSubstr("operand 0"));
    EXPECT_THAT(instruction_objection("%x = u32 extract [2] (1, 2)"), HasSubstr("do not fit together"));
    EXPECT_THAT(instruction_objection("%x = u64 bitcast 1"), HasSubstr("do not fit together"));
    EXPECT_THAT(instruction_objection("%x = u16 find_low_bit 1:u16"), HasSubstr("do not fit together"));
    EXPECT_THAT(instruction_objection("%x = u64 bit_count 1"), HasSubstr("do not fit together"));
    EXPECT_THAT(instruction_objection("record_miss 0, 0, 0, 1:f32, 0:f32, 1:f32, 9:f32"),
                HasSubstr("operand 3 (origin) cannot have the type f32"));
    EXPECT_THAT(instruction_objection("discard guarded 1"), HasSubstr("its guard is not a bool"));
}

TEST(Validator, RefusesAnArrayOfBools) {
    EXPECT_THAT(objection("unstructured", "array a0 local bool 20\na:\nreturn\n"),
                HasSubstr("an array cannot hold bool"));
}

TEST(Validator, HoldsInstructionsToWhatTheyName) {
    EXPECT_THAT(instruction_objection("store_temp [t0] 1"), HasSubstr("not the TEMP's"));
    EXPECT_THAT(instruction_objection("store_array [a0] 0, 1"), HasSubstr("the array is constant"));
    EXPECT_THAT(instruction_objection("store_output [v0 0] 1:f32"), HasSubstr("the other direction"));
    EXPECT_THAT(instruction_objection("%x = u32 load_system [vertex_id 0]"), HasSubstr("no such system value"));
    EXPECT_THAT(instruction_objection("store_buffer [r0] _, _, 0, 1"), HasSubstr("not a UAV"));
    EXPECT_THAT(instruction_objection("%x = f32x4 load_texel [r1] _, (0, 0), _"), HasSubstr("a range needs an index"));
    EXPECT_THAT(instruction_objection("%x = f32x4 load_texel [r1] 0, 0, _"), HasSubstr("does not fit its resource"));
    EXPECT_THAT(objection("lowered", "a:\n%x = u32 udiv 1, 2\nreturn\n"), HasSubstr("has not been lowered"));
}

TEST(Validator, RefusesWhatThePassesDoNotExpect) {
    for (const char* code : {"%x = u32 udiv guarded 3, 0, true", "%x = u32x4 construct guarded 1, 2, 3, 4, true",
                             "store_temp guarded [t0] 1:f32, true", "%x = u32 load_array guarded [a0] 0, true"})
        EXPECT_THAT(instruction_objection(code), HasSubstr("it takes no guard")) << code;
    EXPECT_THAT(instruction_objection("%x = u32 increment_counter in_range [r0] _"),
                HasSubstr("cannot be marked in_range"));
    EXPECT_THAT(objection("unstructured", "varying v0 output u32x2\na:\nstore_output [v0 1] (1, 2)\nreturn\n"),
                HasSubstr("its type is not the varying's"));
    EXPECT_THAT(objection("unstructured", "resource r0 uav texture_2d_ms texel=f32 one_sample\na:\nreturn\n"),
                HasSubstr("only a multisampled SRV"));
}

TEST(Validator, ChecksEdgesAndDominance) {
    const auto flow = [](std::string_view text) { return objection("unstructured", text); };
    EXPECT_THAT(flow("a:\njump b\nb:\n%p = u32 phi\nreturn\n"), HasSubstr("0 operands for 1 phis"));
    EXPECT_THAT(flow("a:\njump b(true)\nb:\n%p = u32 phi\nreturn\n"), HasSubstr("not of its phi's type"));
    EXPECT_THAT(flow("a:\njump a\n"), HasSubstr("to the entry block"));
    EXPECT_THAT(flow("a:\nbranch true, b, b\nb:\nreturn\n"), HasSubstr("the same target"));
    EXPECT_THAT(flow("a:\nbranch 1, b, c\nb:\nreturn\nc:\nreturn\n"), HasSubstr("needs a bool"));
    EXPECT_THAT(flow("a:\nswitch 1, 2 b, 2 c\nb:\nreturn\nc:\nreturn\n"), HasSubstr("case 2 twice"));
    EXPECT_THAT(flow("a:\n%x = u32 ineg %y\n%y = u32 ineg 1\nreturn\n"), HasSubstr("does not dominate"));
    EXPECT_THAT(flow("a:\nbranch true, b, c\nb:\n%x = u32 ineg 1\njump c\nc:\n%y = u32 ineg %x\nreturn\n"),
                HasSubstr("block b2: a result of ineg"));
    EXPECT_THAT(flow("a:\nbranch true, b, c merge c\nb:\njump c\nc:\nreturn\n"), HasSubstr("has no merges"));
}

TEST(Validator, HoldsAnInterlockToRunningOnce) {
    const auto flow = [](const std::string& text) {
        return refusal([&] { validate_interlock(parse("shader pixel interlocked\na:\n" + text)); });
    };
    EXPECT_THAT(flow("end_interlock\nreturn\n"), HasSubstr("ends before it begins"));
    EXPECT_THAT(flow("end_interlock\nbegin_interlock\nreturn\n"), HasSubstr("ends before it begins"));
    EXPECT_THAT(flow("branch true, b, c\nb:\nbegin_interlock\njump c\nc:\nend_interlock\nreturn\n"),
                HasSubstr("ends before it begins"));
    EXPECT_THAT(flow("begin_interlock\nbegin_interlock\nend_interlock\nreturn\n"),
                HasSubstr("more than one begin_interlock"));
    EXPECT_THAT(flow("jump b\nb:\nbegin_interlock\nbranch true, b, c\nc:\nend_interlock\nreturn\n"),
                HasSubstr("in a loop"));
    EXPECT_THAT(flow("begin_interlock\nbranch true, b, c\nb:\nend_interlock\njump c\nc:\nreturn\n"),
                HasSubstr("can return before"));
    EXPECT_THAT(flow("begin_interlock\njump b\nb:\nbranch true, b, c\nc:\nend_interlock\nreturn\n"),
                HasSubstr("not refused"));
    EXPECT_THAT(flow("begin_interlock\njump b\nb:\njump b\n"), HasSubstr("not refused"));
}

TEST(Validator, EnforcesTheStructuredForm) {
    const auto flow = [](std::string_view text) { return objection("structured", text); };
    EXPECT_THAT(flow("a:\nbranch true, b, c\nb:\nreturn\nc:\nreturn\n"), HasSubstr("it needs a merge"));
    EXPECT_THAT(flow("a:\nbranch true, b, d merge d\nb:\nbranch true, c, d merge d\nc:\njump d\nd:\nreturn\n"),
                HasSubstr("another header too"));
    EXPECT_THAT(
        flow("a:\nbranch true, b, e merge e\nb:\nbranch true, c, d merge d\nc:\njump e\nd:\njump e\ne:\nreturn\n"),
        HasSubstr("block b2: an edge leaves its construct"));
    EXPECT_THAT(flow("a:\nswitch 0, b, 1 c merge d\nb:\njump c\nc:\njump d\nd:\nreturn\n"),
                HasSubstr("edges join at it"));
    EXPECT_THAT(flow("a:\njump b\nb:\njump b\n"), HasSubstr("edges join at it"));
    EXPECT_THAT(flow("a:\njump b\nb:\ndiscard\njump c merge e continue d\nc:\njump d\nd:\njump b\ne:\nreturn\n"),
                HasSubstr("only phis and a jump"));
    EXPECT_THAT(flow("a:\njump b\nb:\njump c merge e continue d\nc:\njump d\nd:\ndiscard\njump b\ne:\nreturn\n"),
                HasSubstr("a continue target holds only arithmetic"));
    EXPECT_THAT(flow("a:\nreturn\nb:\nreturn\n"), HasSubstr("no edge leads to it"));
    EXPECT_THAT(flow("a:\njump b\nb:\njump c merge f continue e\nc:\nbranch true, f, d merge e\nd:\njump e\n"
                     "e:\njump b\nf:\nreturn\n"),
                HasSubstr("its merge is a continue target too"));
    EXPECT_THAT(flow("a:\nbranch true, b, e merge f\nb:\nbranch true, c, d merge e\nc:\nreturn\nd:\nreturn\n"
                     "e:\njump f\nf:\nreturn\n"),
                HasSubstr("an edge from outside leads to its merge"));
}

} // namespace
} // namespace d3dspv::test
