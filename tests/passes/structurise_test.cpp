// What ordinary control flow comes out as. The other tests of this folder check that any graph keeps its results.
#include "base/text.h"
#include "passes/checks.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

using namespace vsir;

/// Block n stores n. The result shows those numbers in their constructs.
std::string outline(std::string_view graph_text, const BlockSet& empty_blocks = {}) {
    const Graph graph = parse_graph(graph_text);
    std::string text;
    for (uint32_t i = 0; i < graph.size(); ++i) {
        const std::vector<uint32_t>& targets = graph[i];
        append(text, "b{}:\n{}", i, empty_blocks.contains(i) ? "" : formatted(" store_element [d0] _, 0, {}\n", i));
        text += targets.empty()       ? " return"
                : targets.size() == 1 ? " jump "
                : targets.size() == 2 ? " branch true, "
                                      : " switch 9, ";
        for (uint32_t j = 0; j < targets.size(); ++j)
            append(text, "{}{}b{}", j ? ", " : "", j && targets.size() > 2 ? formatted("{} ", j) : "", targets[j]);
        text += '\n';
    }

    const Module module = structured(parse_body(text));
    std::string result;
    std::set<BlockId> merges;
    for (const BlockId id : module.layout) {
        const Block& block = module.blocks[id];
        result += merges.contains(id) ? "} " : "";
        result += block.phis.count ? "selector " : "";
        if (block.first != ValueId::none && module.values[block.first].op == Op::store_element)
            append(result, "{} ", module.values[module.operand(block.first, 2)].immediate);
        if (block.merge == BlockId::none)
            continue;
        merges.insert(block.merge);
        result += block.is_loop_header()                  ? "loop { "
                  : block.terminator.exit == Exit::branch ? "if { "
                  : block.terminator.cases.count          ? "switch { "
                                                          : "scope { ";
    }
    return result.substr(0, result.size() - 1);
}

TEST(Structurise, IfsNeedNoSelector) {
    EXPECT_EQ(outline("1,2 3 3 -"), "0 if { 1 2 } 3");
    EXPECT_EQ(outline("1,3 2,3 3 -"), "0 if { 1 if { 2 } } 3");
    EXPECT_EQ(outline("1,2 5 3,4 5 5 -"), "0 if { 1 2 if { 3 4 } } 5");
}

TEST(Structurise, GuardClausesStayFlat) {
    EXPECT_EQ(outline("1,2 - 3,4 - 5 -"), "0 if { 1 } 2 if { 3 } 4 5");
}

TEST(Structurise, LoopsNeedNoSelector) {
    EXPECT_EQ(outline("1 2,3 1 -"), "0 loop { 1 if { } 2 } 3");
    EXPECT_EQ(outline("1 1,2 -"), "0 loop { 1 } 2");
    EXPECT_EQ(outline("1 2 2,3 1,4 -"), "0 loop { 1 loop { 2 } 3 } 4");
}

TEST(Structurise, BreaksAndReturnsStayInTheirLoop) {
    EXPECT_EQ(outline("1 2,3 4 1,4 -"), "0 loop { 1 if { 2 } 3 } 4");
    EXPECT_EQ(outline("1 2,3 - 1,4 5 -"), "0 loop { 1 if { 2 } 3 } 4 5");
    EXPECT_EQ(outline("1,5 2,3 5 1,4 5 -"), "0 if { loop { 1 if { 2 } 3 if { } 4 } } 5");
}

TEST(Structurise, AnEmptyBlockThatGathersExitsIsSkipped) {
    EXPECT_EQ(outline("1 2,4 3,4 1,5 6 6 -", {4}), "0 loop { 1 if { } 2 if { } 3 if { } 5 } 6");
}

TEST(Structurise, SwitchesNeedNoSelector) {
    EXPECT_EQ(outline("3,1,2 4 4 4 -"), "0 switch { 3 1 2 } 4");
    EXPECT_EQ(outline("3,1,2 3 3 -"), "0 switch { 1 2 } 3");
}

TEST(Structurise, ContinueFromANestedIfBreaksFromAScope) {
    EXPECT_EQ(outline("1 2,3 3,4 4 1,5 -"), "0 loop { 1 scope { if { 2 if { } } 3 } 4 } 5");
}

TEST(Structurise, LeavingTwoLoopsUsesTheSelector) {
    EXPECT_EQ(outline("1 2 3,5 2,4 1,5 -"), "0 loop { 1 loop { 2 if { } 3 } selector if { } 4 } 5");
}

TEST(Structurise, ForwardsHints) {
    EXPECT_EQ(print_body(structured(parse_body(R"(
entry:
    jump head
head:
    branch true, arm, latch flatten
arm:
    jump latch
latch:
    branch false, head, end dont_unroll
end:
    store_element [d0] _, 0, 0
    return
)"))),
              R"(
b0:
    jump b1
b1:
    jump b2 dont_unroll merge b6 continue b5
b2:
    branch true, b3, b4 flatten merge b4
b3:
    jump b4
b4:
    branch false, b5, b6
b5:
    jump b1
b6:
    store_element [d0] _, 0, 0
    return
)");
}

} // namespace
} // namespace d3dspv::test
