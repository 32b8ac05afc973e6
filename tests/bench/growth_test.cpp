// The shapes of d3dspv-growth give valid modules, whose size and memory grow with the input. No test depends on a time.
#include "bench/shapes.h"
#include "support/programs.h"
#include "support/spirv.h"

#include <gmock/gmock.h>

#include <cstring>

namespace d3dspv::test {
namespace {

void expect_valid(const bench::Shape& shape, uint32_t size) {
    bench::Job job = shape.make(size);
    job.options.flags |= D3DSPV_COMPILE_VALIDATE_PASSES;
    size_t module_count = 0;
    job.run([&](std::string_view module) {
        std::vector<uint32_t> words(module.size() / 4);
        std::memcpy(words.data(), module.data(), module.size());
        EXPECT_EQ(validation_error(words), "") << shape.name;
        ++module_count;
    });
    EXPECT_EQ(module_count, job.takes_every_entry ? size : 1) << shape.name;
}

TEST(GrowthShapes, GiveValidModules) {
    for (const bench::Shape& shape : bench::all_shapes())
        expect_valid(shape, 3);
}

TEST(GrowthShapes, GiveValidModulesWithRegistersInVariables) {
    for (const bench::Shape& shape : bench::dxbc_shapes()) {
        if (shape.name.ends_with("+temps"))
            expect_valid(shape, 64);
    }
}

class Growth : public testing::TestWithParam<const char*> {};

TEST_P(Growth, IsLinearInMemoryAndOutput) {
    const Exit exit = run_program({{D3DSPV_GROWTH, "--runs", "1", "--filter", GetParam()}});
    ASSERT_EQ(exit.status, 0) << exit.errors;
    const auto ratio_before = [&](const char* label) {
        return std::stod(exit.output.substr(exit.output.rfind(' ', exit.output.find(label))));
    };
    // Arrays double as they grow, so a standard library that doubles at other sizes moves the peak a little.
    EXPECT_LE(ratio_before("x memory"), 15) << exit.output;
    EXPECT_LE(ratio_before("x output"), 12) << exit.output;
}

INSTANTIATE_TEST_SUITE_P(Shapes, Growth,
                         testing::Values("dxbc/breaks+temps", "dxbc/continues+temps", "dxbc/cases+temps",
                                         "dxbc/nested-ifs+temps", "dxbc/nested-loops+temps", "graph/far-breaks+phis",
                                         "graph/inner-loops+phis", "graph/joined-exits+phis", "graph/held-returns+phis",
                                         "dxil/entries+buffers", "dxil/entries+shared-code"));

TEST(GrowthProgram, SaysWhatIsWrong) {
    EXPECT_THAT(run_program({{D3DSPV_GROWTH, "--filter", "absent"}}).errors, testing::HasSubstr("no shape"));
    EXPECT_THAT(run_program({{D3DSPV_GROWTH, D3DSPV_GROWTH}}).errors, testing::HasSubstr("in pairs"));
    EXPECT_THAT(run_program({{D3DSPV_GROWTH, D3DSPV_GROWTH, D3DSPV_GROWTH}}).errors,
                testing::HasSubstr("not Direct3D bytecode"));
}

} // namespace
} // namespace d3dspv::test
