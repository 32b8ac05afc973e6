// The passes that work on instructions. What their results compute is checked on a device, in tests/behaviour.
#include "passes/checks.h"
#include "vsir/text.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// The instructions that come of `code`, given an unknown %x, and ending with a store of %y.
size_t instructions_for(std::string_view code) {
    const Module module = structured(parse_body("array a0 shared u32 8\na:\n %x = u32 load_element [d0] _, 0\n" +
                                                std::string(code) + "\n store_element [d0] _, 0, %y\n return\n"));
    size_t count = 0;
    for ([[maybe_unused]] const ValueId value : module.instructions(BlockId::entry))
        ++count;
    return count - 2;
}

TEST(Lower, GuardsOnlyWhatIsNotKnownToBeSafe) {
    EXPECT_EQ(instructions_for("%y = u32 udiv %x, 3"), 1U);
    EXPECT_EQ(instructions_for("%y = u32 udiv 3, %x"), 4U);
    EXPECT_EQ(instructions_for("%y = u32 shl %x, 33"), 1U);
    EXPECT_EQ(instructions_for("%y = u32 shl 1, %x"), 2U);
    EXPECT_EQ(instructions_for("%n = u32 bit_and %x, 31\n %y = u32 shl 1, %n"), 2U);
    EXPECT_EQ(instructions_for("%y = u32 ubfe %x, 8, 8"), 1U);
    EXPECT_EQ(instructions_for("%y = u32 load_array [a0] %x"), 4U);
    EXPECT_EQ(instructions_for("%i = u32 bit_and %x, 7\n %y = u32 load_array [a0] %i"), 2U);
}

TEST(Lower, KeepsTheGuardWhereAnIndexMayWrapOrOverrun) {
    EXPECT_EQ(instructions_for("%i = u32 bit_and %x, 7\n %j = u32 iadd %i, 1\n %y = u32 load_array [a0] %j"), 6U);
    EXPECT_EQ(instructions_for("%i = u32 bit_and %x, 3\n %j = u32 iadd %i, 4294967295\n %y = u32 load_array [a0] %j"),
              6U);
}

TEST(Lower, LoadsOnlyTheWordsThatAreUsed) {
    const Module module = structured(parse_body("a:\n %v = u32x4 load_buffer [d0 4] _, _, 16\n %z = u32 extract [2] "
                                                "%v\n store_buffer [d0] _, _, 0, %z\n return\n"));
    EXPECT_EQ(print_body(module), R"(
b0:
    %1 = u32 load_element [d0] _, 6
    store_element [d0] _, 0, %1
    return
)");
}

TEST(RemoveDeadCode, RemovesCopiesAndPhisThatOnlyFeedEachOther) {
    Module module = parse_body(R"(
entry:
    jump loop(0, 1)
loop:
    %unused = u32 phi
    %used = u32 phi
    %next = u32 iadd %unused, 1
    %copy = u32 copy %used
    %double = u32 imul %copy, 2
    store_element [d0] _, 0, %copy
    jump loop(%next, %double)
)");
    passes::remove_dead_code(module);
    EXPECT_EQ(print_body(module), R"(
b0:
    jump b1(1)
b1:
    %1 = u32 phi
    %2 = u32 imul %1, 2
    store_element [d0] _, 0, %1
    jump b1(%2)
)");
}

TEST(DeferDiscard, GuardsLaterWritesAndKillsAtTheEnd) {
    Module module =
        parse("shader pixel interlocked\nresource r0 uav raw_buffer\nbinding d0 view descriptor resource=r0\n"
              "a:\n discard\n store_element [d0] _, 0, 1\n return\n");
    passes::defer_discard(module, {.version = Vulkan::v1_0});
    EXPECT_EQ(print_body(module), R"(
temp t0 bool
b0:
    store_temp [t0] false
    %1 = bool load_temp [t0]
    %2 = bool logical_or true, %1
    store_temp [t0] %2
    %3 = bool load_temp [t0]
    %4 = bool logical_not %3
    store_element guarded [d0] _, 0, 1, %4
    %5 = bool load_temp [t0]
    branch %5, b1, b2
b1:
    kill
b2:
    return
)");
}

TEST(ExpandGuards, GivesZeroWhereAnInstructionDoesNotRun) {
    Module module = parse_body(R"(
a:
    %old = u32 atomic_element guarded [d0 add] _, 0, 1, _, false
    store_element guarded [d0] _, 1, %old, true
    return
)",
                               "structured");
    passes::expand_guards(module);
    EXPECT_EQ(print_body(module), R"(
b0:
    branch false, b1, b2(0) merge b2
b1:
    %1 = u32 atomic_element [d0 add] _, 0, 1, _
    jump b2(%1)
b2:
    %2 = u32 phi
    branch true, b3, b4 merge b4
b3:
    store_element [d0] _, 1, %2
    jump b4
b4:
    return
)");
}

} // namespace
} // namespace d3dspv::test
