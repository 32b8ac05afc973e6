// The validator enforces what each level of VSIR guarantees.
#include "support/refusal.h"
#include "vsir/names.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using namespace vsir;
using testing::HasSubstr;

constexpr std::array all_levels = {Level::read,    Level::linked,      Level::bound,
                                   Level::lowered, Level::interlocked, Level::finalised};
constexpr std::string_view accepted = "(it was not refused)";

std::string verdict_on(const std::string& text) {
    const Module module = parse(text);
    return refusal([&] { validate(module); });
}

/// Validates a pixel shader with one UAV. An @ in the code stands for its resource or its binding, as the level needs.
std::string verdict_at(Level level, std::string code, std::string_view declarations = "",
                       std::string_view uav_fields = "") {
    const bool has_bindings = level >= Level::bound;
    std::replace(code.begin(), code.end(), '@', has_bindings ? 'd' : 'r');
    return verdict_on(formatted("shader pixel {} structured\nresource r0 uav raw_buffer {}\n{}\n{}\na:\n{}\nreturn\n",
                                name_of(level), uav_fields,
                                has_bindings ? "binding d0 view descriptor resource=r0" : "", declarations, code));
}

TEST(Levels, AllowEachOperationOnlyWithinItsRange) {
    const struct {
        const char* code;
        Level first, last;
    } rows[] = {
        {"%x = u32 iadd 1, 2", Level::read, Level::finalised},
        {"%x = u32 load_builtin [coverage 0]", Level::read, Level::finalised},
        {"%x = u32 increment_counter [@0] _", Level::read, Level::linked},
        {"%x = u32 load_buffer [@0 1] _, _, 0", Level::read, Level::bound},
        {"%x = u32 load_system [coverage 0]", Level::read, Level::bound},
        {"%x = u32 load_parameter [0] 1", Level::read, Level::bound},
        {"%x = u32 find_high_bit 1", Level::read, Level::bound},
        {"%x = bool wave_any true", Level::read, Level::bound},
        {"%x = u32 load_element [@0] _, 0", Level::bound, Level::finalised},
        {"%x = u32 find_umsb 1", Level::lowered, Level::finalised},
        {"%x = bool subgroup_any true", Level::lowered, Level::finalised},
        {"begin_interlock\nend_interlock", Level::interlocked, Level::finalised},
    };
    for (const auto& [code, first, last] : rows) {
        for (const Level level : all_levels) {
            const std::string rejected = formatted("at the level {} cannot contain it", name_of(level));
            EXPECT_THAT(verdict_at(level, code),
                        HasSubstr(level >= first && level <= last ? std::string(accepted) : rejected))
                << code << " at the level " << name_of(level);
        }
    }
}

TEST(Levels, OnlyALinkedModuleHasTheResultsOfLinking) {
    for (const char* varying : {"varying v0 output f32 dropped", "varying v0 output f32 second_source"}) {
        EXPECT_THAT(verdict_at(Level::read, "", varying), HasSubstr("a dropped, captured or second-source varying"));
        EXPECT_EQ(verdict_at(Level::linked, "", varying), accepted);
    }
}

TEST(Levels, ALinkedMeshShaderStaysWithinItsCounts) {
    const auto verdict = [](std::string_view level) {
        return verdict_on(
            formatted("shader mesh {} group_x=1 group_y=1 group_z=1 output_vertices=3 "
                      "output_primitives=1 output_primitive=triangles\na:\nset_mesh_counts 4, 1\nreturn\n",
                      level));
    };
    EXPECT_EQ(verdict("read"), accepted);
    EXPECT_THAT(verdict("linked"), HasSubstr("past the declared one"));
}

TEST(Levels, ResourcesHaveBindingsFromTheLevelBound) {
    EXPECT_THAT(verdict_at(Level::linked, "", "binding d0 view descriptor resource=r0"),
                HasSubstr("cannot have bindings"));
    EXPECT_THAT(verdict_at(Level::bound, "", "resource r1 srv raw_buffer"), HasSubstr("resource r1 has no binding"));
    EXPECT_THAT(verdict_at(Level::bound, "%x = u32 load_element [d1] _, 0",
                           "resource r1 srv raw_buffer\nbinding d1 view none resource=r1"),
                HasSubstr("has the kind none"));
}

TEST(Levels, BindingsFitWhatTheyHold) {
    const auto verdict = [](std::string_view declarations) { return verdict_at(Level::bound, "", declarations); };
    EXPECT_EQ(verdict("binding d1 counter descriptor resource=r0\nbinding d2 state push_constants"), accepted);
    EXPECT_THAT(verdict("binding d1 counter descriptor"), HasSubstr("must name a resource"));
    EXPECT_THAT(verdict("resource r1 srv raw_buffer\nbinding d1 view descriptor resource=r0"),
                HasSubstr("the resource with the same number"));
    EXPECT_THAT(verdict("binding d1 counter descriptor resource=r0 count=0"), HasSubstr("a count of zero"));
    EXPECT_THAT(verdict("binding d1 state shader_record"), HasSubstr("a kind that does not suit"));
    EXPECT_THAT(verdict("binding d1 view descriptor resource=r0 offsets=d0"), HasSubstr("not a table of offsets"));
    EXPECT_THAT(verdict("binding d1 state push_constants\nbinding d2 state push_constants"),
                HasSubstr("more than one binding has the kind push_constants"));
}

TEST(Levels, ALoweredModuleHasAppliedEveryRule) {
    EXPECT_EQ(verdict_at(Level::bound, "%x = u32 udiv 1, 2"), accepted);
    EXPECT_THAT(verdict_at(Level::lowered, "%x = u32 udiv 1, 2"), HasSubstr("has not been lowered"));
    EXPECT_EQ(verdict_at(Level::lowered, "%x = u32 udiv in_range 1, 2"), accepted);
}

TEST(Levels, AnInterlockedModuleHasAnInterlockForItsOrderedViews) {
    const std::string store = "store_element [d0] _, 0, 1";
    EXPECT_EQ(verdict_at(Level::lowered, store, "", "ordered"), accepted);
    EXPECT_THAT(verdict_at(Level::interlocked, store, "", "ordered"), HasSubstr("needs an interlock"));
    EXPECT_EQ(verdict_at(Level::interlocked, "begin_interlock\n" + store + "\nend_interlock", "", "ordered"), accepted);
}

TEST(Levels, AFinalisedModuleIsStructuredAndHasNoGuards) {
    EXPECT_EQ(verdict_at(Level::interlocked, "discard guarded true"), accepted);
    EXPECT_THAT(verdict_at(Level::finalised, "discard guarded true"), HasSubstr("has not been expanded"));
    EXPECT_EQ(verdict_on("shader pixel interlocked unstructured\na:\nreturn\n"), accepted);
    EXPECT_THAT(verdict_on("shader pixel finalised unstructured\na:\nreturn\n"), HasSubstr("must be structured"));
}

} // namespace
} // namespace d3dspv::test
