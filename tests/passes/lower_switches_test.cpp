#include "passes/checks.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using passes::Extent;

std::string lowered(std::string_view text, Extent extent = Extent::all, std::string_view form = "unstructured") {
    vsir::Module module = parse_body(text, form);
    passes::lower_switches(module, extent);
    return print_body(module);
}

constexpr std::string_view shared_targets = R"(
b0:
    %1 = u32 load_system [lane_index 0]
    switch %1, 4 b2(40), 1 7 b1, 2 b3(%1) flatten
b1:
    jump b2(10)
b2:
    %2 = u32 phi
    jump b3(%2)
b3:
    %3 = u32 phi
    return
)";

TEST(LowerSwitches, GivesEachTargetOneRungAndKeepsItsPhiOperands) {
    // Case 4 shares the default, which lies between the other targets.
    EXPECT_EQ(lowered(shared_targets), R"(
b0:
    %1 = u32 load_system [lane_index 0]
    %2 = bool ieq %1, 1
    %3 = bool ieq %1, 7
    %4 = bool logical_or %2, %3
    branch %4, b2, b1 flatten
b1:
    %5 = bool ieq %1, 2
    branch %5, b4(%1), b3(40) flatten
b2:
    jump b3(10)
b3:
    %6 = u32 phi
    jump b4(%6)
b4:
    %7 = u32 phi
    return
)");
}

TEST(LowerSwitches, LeavesWhatOpSwitchCanExpressUnlessAsked) {
    EXPECT_EQ(lowered(shared_targets, Extent::minimal), shared_targets);
}

TEST(LowerSwitches, TurnsASwitchWithoutCasesIntoAJump) {
    EXPECT_EQ(lowered("a:\n switch 5, b(1)\nb:\n %x = u32 phi\n return\n"), R"(
b0:
    jump b1(1)
b1:
    %1 = u32 phi
    return
)");
}

TEST(LowerSwitches, AlwaysLowersA64BitSelector) {
    EXPECT_EQ(lowered("a:\n switch 5:u64, b, 4294967296 c\nb:\n return\nc:\n return\n", Extent::minimal), R"(
b0:
    %1 = bool ieq 5:u64, 4294967296:u64
    branch %1, b2, b1
b1:
    return
b2:
    return
)");
}

TEST(LowerSwitches, LeavesAStructuredModuleToBeStructurisedAgain) {
    vsir::Module module = parse_body("a:\n switch 5, c, 1 b merge c\nb:\n jump c\nc:\n return\n", "structured");
    passes::lower_switches(module, Extent::all);
    EXPECT_EQ(module.form, vsir::Form::unstructured);
    EXPECT_EQ(print_body(module).find("merge"), std::string::npos);
}

} // namespace
} // namespace d3dspv::test
