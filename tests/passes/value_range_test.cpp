// Upper bounds let `lower` leave guards out. They must always hold, and should be tight for uses of the thread's index.
#include "passes/branch_bounds.h"
#include "passes/checks.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace d3dspv::test {
namespace {

/// Returns the upper bound of %y in the arm that is taken if %c equals `holds`. The group has eight threads.
uint64_t bound_in_arm(const std::string& code, bool holds) {
    const vsir::Module module =
        parse_body("a:\n %v0 = u32 load_system [thread_index_in_group 0]\n %v1 = u32 load_element [d0] _, 0\n" + code +
                   (holds ? "\n branch %c, arm, end" : "\n branch %c, end, arm") +
                   "\narm:\n jump below\nbelow:\n store_element [d0] _, 0, %y\n jump end\nend:\n return\n");
    passes::BranchBounds branches(module);
    const vsir::BlockId below = module.layout[2];
    return passes::close_upper_bound(module, module.operand(module.blocks[below].first, 2), branches.at(below));
}

TEST(ValueRange, FollowsBranchesAndClamps) {
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 4\n %c = bool ult %v0, 4", true), 7U);
    EXPECT_EQ(bound_in_arm("%y = u32 iadd %v0, 4\n %c = bool ult %v0, 4", false), 11U);
    EXPECT_EQ(bound_in_arm("%y = u32 imul %v1, 3\n %c = bool ule 10, %v1", false), 27U);
    EXPECT_EQ(bound_in_arm("%y = u32 copy %v0\n %c = bool slt %v0, 2", true), 1U);
    EXPECT_EQ(bound_in_arm("%y = u32 copy %v1\n %c = bool slt %v1, 2", true), 0xffffffffU) << "it may be negative";
    EXPECT_EQ(bound_in_arm("%m = u32 smax %v1, 0\n %y = u32 smin %m, 9\n %c = bool ieq %v0, 0", true), 9U);
    EXPECT_EQ(bound_in_arm("%m = u32 smin %v1, 9\n %y = u32 smax %m, 0\n %c = bool ieq %v0, 0", true), 9U);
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
        ASSERT_GE(bound_in_arm(code, holds), values.back()) << code;
    }
}

} // namespace
} // namespace d3dspv::test
