// Bounds let `lower` leave guards out. They must always hold, and should be tight for uses of the thread's index.
#include "passes/checks.h"
#include "passes/value_range.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace d3dspv::test {
namespace {

/// Returns the range of %y in the arm that is taken if %c equals `holds`. The group has eight threads.
passes::UnsignedRange range_in_arm(const std::string& code, bool holds) {
    vsir::Module module =
        parse_body("a:\n %v0 = u32 load_system [thread_index_in_group 0]\n %v1 = u32 load_element [d0] _, 0\n" + code +
                   (holds ? "\n branch %c, arm, end" : "\n branch %c, end, arm") +
                   "\narm:\n jump below\nbelow:\n store_element [d0] _, 0, %y\n jump end\nend:\n return\n");
    passes::FlowFacts facts(module);
    const vsir::BlockId below = module.layout[2];
    return passes::range_in_block(module, module.operand(module.blocks[below].first, 2), facts, below);
}

uint64_t bound_in_arm(const std::string& code, bool holds) {
    return range_in_arm(code, holds).most;
}

TEST(ValueRange, FollowsBranchesAndClamps) {
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 4\n %c = bool ult %v0, 4", true), 7U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 4\n %c = bool ult %v0, 4", false), 11U);
    EXPECT_EQ(bound_in_arm("%y = u32 imul %v1, 3\n %c = bool ule 10, %v1", false), 27U);
    EXPECT_EQ(bound_in_arm("%y = u32 copy %v0\n %c = bool slt %v0, 2", true), 1U);
    EXPECT_EQ(bound_in_arm("%y = u32 copy %v1\n %c = bool slt %v1, 2", true), 0xffffffffU) << "it may be negative";
    EXPECT_EQ(bound_in_arm("%m = u32 smax %v1, 0\n %y = u32 smin %m, 9\n %c = bool ieq %v0, 0", true), 9U);
    EXPECT_EQ(bound_in_arm("%m = u32 smin %v1, 9\n %y = u32 smax %m, 0\n %c = bool ieq %v0, 0", true), 9U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 1\n %m = u32 bit_and %v0, 1\n %c = bool ieq %m, 0", true), 7U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 1\n %m = u32 bit_and %v0, 1\n %c = bool ine %m, 0", false), 7U);
    EXPECT_EQ(bound_in_arm("%y = u32 isub %v0, 2\n %c = bool ule 2, %v0", true), 5U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 1\n %c = bool ieq %y, 8", false), 7U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 1\n %c = bool ieq %y, 7", false), 8U);
}

TEST(ValueRange, AWaveHasAtLeastOneLane) {
    const auto [least, most] = range_in_arm("%y = u32 load_system [lane_count 0]\n %c = bool ieq %v0, 0", true);
    EXPECT_EQ(least, 1U);
    EXPECT_EQ(most, 128U);
}

TEST(ValueRange, HoldsEveryResultOfAnInsertion) {
    for (const uint32_t base : {0U, 3U, 0x7fU, 0x80000000U, 0xffffffffU}) {
        for (const uint32_t offset : {0U, 2U, 29U}) {
            for (const uint32_t width : {0U, 2U, 3U}) {
                const std::string code =
                    fmt::format("%y = u32 bfi {}, %v0, {}, {}\n %c = bool ieq %v1, 0", base, offset, width);
                const auto [least, most] = range_in_arm(code, true);
                const uint32_t mask = ((1U << width) - 1) << offset;
                for (uint32_t thread = 0; thread < 8; ++thread) {
                    const uint32_t result = (base & ~mask) | (thread << offset & mask);
                    ASSERT_TRUE(least <= result && result <= most) << code;
                }
            }
        }
    }
    EXPECT_LT(bound_in_arm("%y = u32 bfi 0, %v1, 2, 5\n %c = bool ieq %v0, 0", true), 128U);
}

struct IntegerOperation {
    const char* name;
    uint32_t (*compute)(uint32_t a, uint32_t b);
};

constexpr bool is_less(uint32_t a, uint32_t b) {
    return static_cast<int32_t>(a) < static_cast<int32_t>(b);
}

constexpr IntegerOperation integer_arithmetic[] = {
    {"iadd", [](uint32_t a, uint32_t b) { return a + b; }},
    {"isub", [](uint32_t a, uint32_t b) { return a - b; }},
    {"sshr", [](uint32_t a, uint32_t b) { return static_cast<uint32_t>(static_cast<int32_t>(a) >> (b & 31)); }},
    {"umax", [](uint32_t a, uint32_t b) { return std::max(a, b); }},
    {"imul", [](uint32_t a, uint32_t b) { return a * b; }},
    {"bit_and", [](uint32_t a, uint32_t b) { return a & b; }},
    {"bit_or", [](uint32_t a, uint32_t b) { return a | b; }},
    {"bit_xor", [](uint32_t a, uint32_t b) { return a ^ b; }},
    {"shl", [](uint32_t a, uint32_t b) { return a << (b & 31); }},
    {"ushr", [](uint32_t a, uint32_t b) { return a >> (b & 31); }},
    {"udiv", [](uint32_t a, uint32_t b) { return b ? a / b : ~0U; }},
    {"urem", [](uint32_t a, uint32_t b) { return b ? a % b : ~0U; }},
    {"umin", [](uint32_t a, uint32_t b) { return std::min(a, b); }},
    {"smin", [](uint32_t a, uint32_t b) { return is_less(a, b) ? a : b; }},
    {"smax", [](uint32_t a, uint32_t b) { return is_less(a, b) ? b : a; }}};

constexpr IntegerOperation integer_comparisons[] = {
    {"ieq", [](uint32_t a, uint32_t b) -> uint32_t { return a == b; }},
    {"ine", [](uint32_t a, uint32_t b) -> uint32_t { return a != b; }},
    {"ult", [](uint32_t a, uint32_t b) -> uint32_t { return a < b; }},
    {"ule", [](uint32_t a, uint32_t b) -> uint32_t { return a <= b; }},
    {"slt", [](uint32_t a, uint32_t b) -> uint32_t { return is_less(a, b); }},
    {"sle", [](uint32_t a, uint32_t b) -> uint32_t { return !is_less(b, a); }}};

TEST(ValueRange, NoRandomProgramExceedsIt) {
    constexpr uint32_t edges[] = {0, 1, 2, 3, 5, 7, 8, 31, 32, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
    std::mt19937 random(1);
    const auto any_of = [&](const auto& items) { return items[random() % std::size(items)]; };
    for (int round = 0; round < 10000; ++round) {
        std::vector<uint32_t> values = {static_cast<uint32_t>(random() % 8), any_of(edges)};
        const auto operand = [&] {
            const size_t index = random() % (values.size() + 2);
            const uint32_t literal = any_of(edges);
            return index < values.size() ? std::pair(fmt::format("%v{}", index), values[index])
                                         : std::pair(std::to_string(literal), literal);
        };
        std::string code;
        const auto add = [&](const std::string& result, const IntegerOperation& operation) {
            const auto [left, a] = operand();
            const auto [right, b] = operand();
            code += fmt::format("{} {} {}, {}\n", result, operation.name, left, right);
            return operation.compute(a, b);
        };
        for (int i = round % 4; i >= 0; --i)
            values.push_back(add(fmt::format("%v{} = u32", values.size()), any_of(integer_arithmetic)));
        const bool first = add("%p = bool", any_of(integer_comparisons));
        const bool second = add("%q = bool", any_of(integer_comparisons));
        const auto [condition, holds] =
            any_of(std::array<std::pair<const char*, bool>, 3>{{{"logical_not %p", !first},
                                                                {"logical_and %p, %q", first && second},
                                                                {"logical_or %p, %q", first || second}}});
        code += fmt::format("%c = bool {}\n%y = u32 copy %v{}", condition, values.size() - 1);
        const auto [least, most] = range_in_arm(code, holds);
        ASSERT_TRUE(least <= values.back() && values.back() <= most) << code;
    }
}

TEST(ValueRange, NoRandomLoopCounterLeavesIt) {
    constexpr uint32_t edges[] = {0,          1,          2,          6,          7,         0x7ffffffd,
                                  0x7fffffff, 0x80000000, 0x80000002, 0xfffffffa, 0xffffffff};
    constexpr uint32_t steps[] = {1, 2, 3, 0xffffffff, 0xfffffffe, 0x40000000, 0x80000000};
    std::mt19937 random(2);
    const auto any_of = [&](const auto& items) { return items[random() % std::size(items)]; };
    uint32_t bounded_count = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::array numbers = {any_of(edges), any_of(steps), any_of(edges)};
        const auto [first, step, limit] = numbers;
        const IntegerOperation test = any_of(integer_comparisons);
        const std::array<bool, 3> choices = {random() % 2 == 0, random() % 2 == 0, random() % 2 == 0};
        const auto [tests_next, is_left, repeats_if] = choices;
        const std::string tested = tests_next ? "%next" : "%i";
        const std::string code =
            fmt::format("a:\n jump loop({})\nloop:\n %i = u32 phi\n %next = u32 iadd %i, {}\n %c = bool {} {}, {}\n "
                        "branch %c, {}\nend:\n return\n",
                        first, step, test.name, is_left ? tested : std::to_string(limit),
                        is_left ? std::to_string(limit) : tested, repeats_if ? "loop(%next), end" : "end, loop(%next)");
        vsir::Module module = parse_body(code);
        passes::FlowFacts facts(module);
        const vsir::BlockId loop = module.layout[1];
        const auto [least, most] =
            passes::range_in_block(module, module.item(module.blocks[loop].phis, 0), facts, loop);
        bounded_count += most - least < UINT32_MAX ? 1 : 0;
        for (uint32_t i = first, count = 0; count < 40; i += step, ++count) {
            ASSERT_TRUE(least <= i && i <= most) << code;
            const uint32_t value = tests_next ? i + step : i;
            if ((test.compute(is_left ? value : limit, is_left ? limit : value) != 0) != repeats_if)
                break;
        }
    }
    EXPECT_GT(bounded_count, 500U);
}

} // namespace
} // namespace d3dspv::test
