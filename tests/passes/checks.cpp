#include "passes/checks.h"

#include "spirv/writer.h"
#include "support/spirv.h"
#include "support/vulkan/run.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <gtest/gtest.h>

namespace d3dspv::test {

using passes::Extent;

vsir::Module parse_body(std::string_view text, std::string_view form) {
    vsir::Module module = vsir::parse("shader compute bound " + std::string(form) +
                                      " group_x=8 group_y=1 group_z=1\nresource r0 uav raw_buffer\n"
                                      "binding d0 view descriptor resource=r0\n" +
                                      std::string(text));
    vsir::validate(module);
    return module;
}

std::string print_body(const vsir::Module& module) {
    vsir::validate(module);
    const std::string text = vsir::print(module);
    return text.substr(text.find('\n', text.find("\nbinding d0") + 1));
}

size_t count_of(const vsir::Module& module, vsir::Op op) {
    size_t count = 0;
    for (const vsir::BlockId block : module.layout) {
        count += op == vsir::Op::phi ? module.blocks[block].phis.count : 0;
        for (const vsir::ValueId value : module.instructions(block))
            count += module.values[value].op == op ? 1 : 0;
    }
    return count;
}

vsir::Module structured(vsir::Module module, passes::Options options) {
    std::string warnings;
    options.validate = true;
    passes::run_pipeline(module, options, warnings);
    return module;
}

vsir::Module with_held_exits(vsir::Module module) {
    // As in the pipeline, a wave operation that nothing uses does not count.
    passes::remove_dead_code(module);
    passes::hold_returns(module);
    return module;
}

void expect_valid_spirv(const vsir::Module& structured_module) {
    const spirv::Output output = spirv::write(structured_module, {});
    ASSERT_EQ(validation_error({output.words.data(), output.words.size()}), "");
}

void expect_results(const vsir::Module& module, const Results& expected, Spirv spirv) {
    for (const Extent switches : {Extent::minimal, Extent::all}) {
        for (const Extent values : {Extent::minimal, Extent::all}) {
            SCOPED_TRACE(testing::Message() << "lowering all switches: " << (switches == Extent::all)
                                            << ", materialising all: " << (values == Extent::all));
            const vsir::Module result = structured(module, {.switch_lowering = switches, .materialisation = values});
            ASSERT_EQ(run_structured(result), expected);
            if (spirv == Spirv::validated)
                expect_valid_spirv(result);
            else
                EXPECT_GT(spirv::write(result, {}).words.size(), 0U);
        }
    }
}

void expect_results_on_device(const vsir::Module& module, const Results& expected) {
    require(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE);
    Options options = device_options();
    for (const uint32_t flags : {0U, uint32_t{D3DSPV_COMPILE_LOWER_SWITCH}}) {
        for (const d3dspv_materialise materialise : {D3DSPV_MATERIALISE_MINIMAL, D3DSPV_MATERIALISE_ALL}) {
            options.flags = flags;
            options.materialise = materialise;
            EXPECT_EQ(
                run_compute(translate({vsir::print(module), D3DSPV_SOURCE_TYPE_VSIR}, options), Words(lane_count)),
                expected)
                << "flags " << flags << ", materialise " << materialise;
        }
    }
}

void expect_contract_on_device(const vsir::Module& module) {
    expect_results_on_device(module, run_by_contract(with_held_exits(module), threads_per_wave(lane_count)));
}

} // namespace d3dspv::test
