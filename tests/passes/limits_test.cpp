// Graphs past SPIR-V's limits. The validator takes minutes over the largest, so they are only interpreted.
#include "base/text.h"
#include "passes/checks.h"

#include <gtest/gtest.h>

#include <pthread.h>

namespace d3dspv::test {
namespace {

using namespace vsir;

constexpr std::string_view start = "entry:\n %lane = u32 load_system [thread_index_in_group 0]\n";
constexpr std::string_view finish = "end:\n %result = u32 phi\n store_element [d0] _, %lane, %result\n return\n";

size_t nesting_of(const Module& module) {
    std::vector<BlockId> merges;
    size_t deepest = 0;
    for (const BlockId block : module.layout) {
        if (!merges.empty() && merges.back() == block)
            merges.pop_back();
        if (module.blocks[block].merge != BlockId::none)
            merges.push_back(module.blocks[block].merge);
        deepest = std::max(deepest, merges.size());
    }
    return deepest;
}

/// Ends a shader with a row of joins, each of which adds 1 to the result.
std::string counting_joins(uint32_t count) {
    std::string text;
    for (uint32_t i = count; i-- > 0;)
        append(text, "join{0}:\n %p{0} = u32 phi\n %n{0} = u32 iadd %p{0}, 1\n jump {1}(%n{0})\n", i,
               i ? formatted("join{}", i - 1) : "end");
    return text + std::string(finish);
}

/// Lane n goes n * 200 levels in, and counts the joins on its way out.
Module nested_ifs(uint32_t depth) {
    std::string text = formatted("{} %goal = u32 imul %lane, 200\n jump if0\n", start);
    for (uint32_t i = 0; i < depth; ++i)
        append(text, "if{0}:\n %c{0} = bool ult {0}, %goal\n branch %c{0}, if{1}, join{0}(0) dont_flatten\n", i, i + 1);
    append(text, "if{}:\n jump join{}(0)\n", depth, depth - 1);
    return parse_body(text + counting_joins(depth));
}

/// Each loop runs once, except that lane n goes round the innermost n + 1 times.
Module nested_loops(uint32_t depth) {
    std::string text = formatted("{} jump loop0\n", start);
    for (uint32_t i = 0; i < depth; ++i)
        append(text, "loop{}:\n jump {}\n", i, i + 1 < depth ? formatted("loop{}", i + 1) : "inner(0)");
    append(
        text,
        "inner:\n %i = u32 phi\n %n = u32 iadd %i, 1\n %more = bool ult %i, %lane\n branch %more, inner(%n), latch{}\n",
        depth - 1);
    for (uint32_t i = depth; i-- > 0;)
        append(text, "latch{0}:\n branch false, loop{0}, {1}\n", i, i ? formatted("latch{}", i - 1) : "end(%n)");
    return parse_body(text + std::string(finish));
}

/// Lane n takes the case 7n, which gives 21n.
Module wide_switch(uint32_t count) {
    std::string text = formatted("{} %selector = u32 imul %lane, 7\n switch %selector, end(1)", start);
    for (uint32_t i = 0; i < count; ++i)
        append(text, ", {0} case{0}", i);
    text += '\n';
    for (uint32_t i = 0; i < count; ++i)
        append(text, "case{}:\n jump end({})\n", i, 3 * i);
    return parse_body(text + std::string(finish));
}

TEST(Limits, IfsNestedTooDeeplyAreChained) {
    const Module module = nested_ifs(1300);
    EXPECT_LE(nesting_of(structured(module)), 2U);
    expect_results(module, {1, 201, 401, 601, 801, 1001, 1201, 1300}, Spirv::written);
    expect_valid_spirv(structured(module));
}

TEST(Limits, IfsJustWithinTheLimitKeepTheirNesting) {
    EXPECT_EQ(nesting_of(structured(nested_ifs(990))), 990U);
}

TEST(Limits, LoopsNestedTooDeeplyAreFoldedWithAWarning) {
    Module module = nested_loops(1100);
    expect_results(module, {1, 2, 3, 4, 5, 6, 7, 8}, Spirv::written);
    std::string warnings;
    passes::run_pipeline(module, {}, warnings);
    EXPECT_LE(nesting_of(module), 1023U);
    EXPECT_TRUE(warnings.starts_with("warning: loops nest more than 1000 deep")) << warnings;
}

TEST(Limits, LoopsThatShareAnExitEachHoldTheirOwnExits) {
    constexpr uint32_t count = 20000;
    std::string text = formatted("{} %c = bool ieq %lane, 0\n switch %lane, end(0)", start);
    for (uint32_t i = 0; i < count; ++i)
        append(text, ", {0} loop{0}", i);
    for (uint32_t i = 0; i < count; ++i)
        append(text,
               "\nloop{0}:\n branch %c, return{0}, middle{0}\nreturn{0}:\n %r{0} = bool wave_is_first\n return\n"
               "middle{0}:\n branch %c, break{0}, latch{0}\nbreak{0}:\n %b{0} = bool wave_is_first\n jump end(1)\n"
               "latch{0}:\n branch %c, loop{0}, end(2)\n",
               i);
    Module module = parse_body(text + std::string(finish));
    const size_t block_count = module.layout.size();
    passes::hold_returns(module);
    // Each loop holds its return and its break, and each edge that holds one takes a new block.
    EXPECT_EQ(module.layout.size(), block_count + size_t{2} * count);
}

TEST(Limits, ShallowIfsNeedNothingToBreakFromHoweverDeepTheyLie) {
    constexpr uint32_t depth = 30;
    std::string text = formatted("{} %odd = bool ine %lane, 1\n jump if0\n", start);
    for (uint32_t i = 0; i < depth; ++i)
        append(text, "if{0}:\n branch %odd, if{1}, join{0}(0) dont_flatten\n", i, i + 1);
    // These two ifs share their join.
    append(text, "if{0}:\n branch %odd, inner, join{0}(1) dont_flatten\n", depth);
    append(text, "inner:\n branch %odd, innermost, join{0}(2) dont_flatten\ninnermost:\n jump join{0}(3)\n", depth);
    const Module module = parse_body(text + counting_joins(depth + 1));
    const Module nested = structured(module);
    EXPECT_TRUE(std::ranges::none_of(
        nested.layout, [&](BlockId block) { return nested.blocks[block].terminator.exit == Exit::switch_; }));
    expect_results(module, {34, 1, 34, 34, 34, 34, 34, 34});
}

TEST(Limits, LongLaddersAreFlat) {
    const Module module = wide_switch(400);
    EXPECT_LE(nesting_of(structured(module, {.switch_lowering = passes::Extent::all})), 20U);
    expect_results(module, {0, 21, 42, 63, 84, 105, 126, 147});
}

TEST(Limits, LongRunsOfFallThroughsAreFlat) {
    constexpr uint32_t count = 1200;
    std::string text = formatted("{} %selector = u32 imul %lane, 100\n switch %selector, end(0)", start);
    for (uint32_t i = 0; i < count; ++i)
        append(text, ", {0} join{0}(0)", i);
    const Module module = parse_body(text + '\n' + counting_joins(count));
    const Module nested = structured(module);
    EXPECT_EQ(nesting_of(nested), 2U);
    // A chain would be as flat, but would have no switch.
    EXPECT_TRUE(std::ranges::any_of(
        nested.layout, [&](BlockId block) { return nested.blocks[block].terminator.cases.count == count; }));
    expect_results(module, {1, 101, 201, 301, 401, 501, 601, 701}, Spirv::written);
}

TEST(Limits, SwitchesAndPhisTooLongForOneInstructionAreReplaced) {
    const Module result = structured(wide_switch(33000));
    IdVector<BlockId, uint32_t> edge_counts(result.blocks.size());
    for (const BlockId block : result.layout) {
        ASSERT_LE(result.blocks[block].terminator.cases.count, 16383U);
        for (const EdgeId edge : result.edges_of(block))
            edge_counts[result.edges[edge].target] += result.edges[edge].arguments.count;
    }
    EXPECT_LE(*std::max_element(edge_counts.begin(), edge_counts.end()), 32766U);
    EXPECT_EQ(run_structured(result), (Results{0, 21, 42, 63, 84, 105, 126, 147}));
}

TEST(Limits, DeepGraphsNeedLittleStack) {
    constexpr size_t stack_size = size_t{128} * 1024;
    std::vector<Module> modules = {nested_ifs(990), nested_ifs(20000), nested_loops(990), nested_loops(5000)};
    const auto structurise_all = [](void* list) -> void* {
        for (Module& module : *static_cast<std::vector<Module>*>(list))
            module = structured(std::move(module));
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_t thread;
    ASSERT_EQ(pthread_attr_init(&attributes), 0);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, stack_size), 0);
    ASSERT_EQ(pthread_create(&thread, &attributes, structurise_all, &modules), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    for (const Module& module : modules)
        EXPECT_EQ(module.form, Form::structured);
}

} // namespace
} // namespace d3dspv::test
