// Inlining refuses a tree of calls that would multiply the code, and a call does not cost the size of its caller.
#include "dxil/llvm_codes.h"
#include "robustness/heap.h"
#include "robustness/inputs.h"

#include <gmock/gmock.h>

#include <cstring>

namespace d3dspv::test {
namespace {

using namespace dxil;

/// Builds a DXIL shader whose functions add to and store one groupshared variable.
class CallingShader {
public:
    explicit CallingShader(size_t function_count)
        : variable_(function_count), next_(function_count, first_result()),
          shader_{.functions = {function_count, {Dxil::record(InstructionCode::declare_blocks, 1)}},
                  .globals = {Dxil::record(ModuleCode::global, Dxil::i32, /*groupshared*/ 14, 0)}} {}

    /// Appends a load of the variable, and additions that each double the result before.
    void compute(size_t function, uint64_t count) {
        code(function).push_back(Dxil::record(InstructionCode::load, next_[function] - variable_, Dxil::i32, 0, 0));
        code(function).insert(code(function).end(), count - 1,
                              Dxil::record(InstructionCode::binary, 1, 1, BinaryCode::add));
        next_[function] += count;
    }
    void store_each_result(size_t function) {
        for (uint64_t value = first_result(); value < next_[function]; ++value)
            code(function).push_back(
                Dxil::record(InstructionCode::store, next_[function] - variable_, next_[function] - value, 0, 0));
    }
    void call(size_t function, size_t callee, size_t times = 1) {
        code(function).insert(code(function).end(), times,
                              Dxil::record(InstructionCode::call, 0, explicit_call_type_flag, Dxil::function_type,
                                           next_[function] - callee));
    }
    Source source() const {
        Dxil finished = shader_;
        for (Dxil::Records& function : finished.functions)
            function.push_back(Dxil::record(InstructionCode::return_));
        return finished.source();
    }

private:
    uint64_t first_result() const { return variable_ + 3; }
    Dxil::Records& code(size_t function) { return shader_.functions[function]; }

    uint64_t variable_;
    std::vector<uint64_t> next_;
    Dxil shader_;
};

/// Each of the `depth` levels calls the next twice, and the last has 128 instructions.
std::vector<Source> call_trees(size_t depth) {
    CallingShader tree(depth + 1);
    for (size_t level = 0; level < depth; ++level)
        tree.call(level, level + 1, 2);
    tree.compute(depth, 128);
    return {tree.source(), assembly("cs_5_0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\ncall l0\nret\n" +
                                    repeated("label l#\ncall l@\ncall l@\nret\n", depth) + "label l" +
                                    std::to_string(depth) + "\n" + repeated("mov r0.x, l(1)\n", 128) + "ret\n")};
}

TEST(Inlining, RefusesATreeOfCallsPastTheLimit) {
    for (const Source& source : call_trees(10))
        EXPECT_EQ(try_translate(source).result, D3DSPV_OK);
    for (const Source& source : call_trees(11)) {
        const Translation translation = try_translate(source);
        EXPECT_EQ(translation.result, D3DSPV_ERROR_LIMIT);
        EXPECT_THAT(translation.messages, testing::ContainsRegex("inlining calls repeats .* limit of 262144"));
    }
}

TEST(Inlining, DoesNotCountTheFirstCopyOfAFunction) {
    CallingShader shader(2);
    shader.call(0, 1);
    shader.compute(1, (1 << 18) + 1);
    EXPECT_EQ(translate_source(shader.source(), {}).result, D3DSPV_OK);
}

/// The callees' values take the numbers of the caller's, and the inner callee has more than the outer one.
TEST(Inlining, KeepsTheValuesOfEachCaller) {
    const auto module_with = [](uint64_t inner_count) {
        CallingShader shader(3);
        shader.compute(0, 300);
        shader.call(0, 1, 2);
        shader.store_each_result(0);
        shader.compute(1, 2);
        shader.call(1, 2);
        shader.store_each_result(1);
        shader.compute(2, inner_count);
        return translate(shader.source()).text();
    };
    // The inner callee's results are unused, so they leave no trace.
    const std::string expected = module_with(1);
    for (const uint64_t inner_count : {200, 300, 5000})
        EXPECT_TRUE(module_with(inner_count) == expected) << inner_count;
}

/// The length of a callee's block decides how many of the caller's values are saved, so it must be true.
TEST(Inlining, RefusesAFunctionThatOverrunsItsBlock) {
    CallingShader shader(2);
    shader.compute(0, 100);
    shader.call(0, 1);
    shader.compute(1, 100);
    Source source = shader.source();
    source.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
    // The file ends with the callee's length in words, its code, and a word that closes the module.
    const auto length_at = [&](size_t words) { return &source.bytes.at(source.bytes.size() - 4 * (words + 2)); };
    uint32_t length = 1;
    while (std::memcmp(length_at(length), &length, sizeof length) != 0)
        ++length;
    *length_at(length) = 1;
    EXPECT_THAT(try_translate(source).messages, testing::HasSubstr("a function is longer than its block says"));
}

TEST(Inlining, DoesNotCopyTheCallerForEachCall) {
    const auto bytes_for = [](size_t count) {
        CallingShader shader(2);
        shader.compute(0, count);
        shader.call(0, 1, count);
        const Source source = shader.source();
        Heap heap;
        heap.watch([&] { EXPECT_EQ(translate_source(source, {}).result, D3DSPV_OK); });
        return heap.requested_bytes;
    };
    EXPECT_LT(bytes_for(3000), 12 * bytes_for(300));
}

} // namespace
} // namespace d3dspv::test
