// Properties and bindings.
#include "api/shaders.h"

#include "support/spirv.h"

#include <map>
#include <set>
#include <sstream>
#include <tuple>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

using Place = std::pair<uint32_t, uint32_t>;

/// The set and binding of each variable, as the module itself has them.
std::set<Place> decorated_places(const Module& module) {
    std::map<std::string, Place> variables;
    std::istringstream lines(disassemble(module.words()));
    for (std::string line; std::getline(lines, line);) {
        std::string opcode;
        std::string variable;
        std::string decoration;
        uint32_t value = 0;
        std::istringstream(line) >> opcode >> variable >> decoration >> value;
        if (opcode == "OpDecorate" && decoration == "DescriptorSet")
            variables[variable].first = value;
        else if (opcode == "OpDecorate" && decoration == "Binding")
            variables[variable].second = value;
    }
    std::set<Place> places;
    for (const auto& [variable, place] : variables)
        places.insert(place);
    return places;
}

/// Each as its register letter, space, first register, count, flags and descriptor type.
auto ranges_of(const Module& module) {
    std::vector<std::tuple<char, uint32_t, uint32_t, uint32_t, uint32_t, d3dspv_descriptor_type>> ranges;
    for (const d3dspv_binding& each : module.bindings())
        ranges.emplace_back("tubs"[each.register_class], each.space, each.first_register, each.count, each.flags,
                            each.descriptor_type);
    return ranges;
}

TEST(Reflection, GivesEachRangeItsRegistersAndType) {
    using testing::FieldsAre;
    for (const Source& source : both_containers("resource_arrays")) {
        EXPECT_THAT(
            ranges_of(translate(source)),
            UnorderedElementsAre(FieldsAre('b', 0, 0, 1, 0, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER),
                                 FieldsAre('b', 0, 1, 4, 0, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER),
                                 FieldsAre('s', 0, 2, 4, 0, D3DSPV_DESCRIPTOR_SAMPLER),
                                 FieldsAre('t', 0, 3, 4, 0, D3DSPV_DESCRIPTOR_SAMPLED_IMAGE),
                                 FieldsAre('t', 1, 5, D3DSPV_UNBOUNDED, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('t', 2, 0, D3DSPV_UNBOUNDED, 0, D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER),
                                 FieldsAre('u', 0, 0, 1, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 0, 1, 4, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 0, 1, 4, D3DSPV_BINDING_COUNTER, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 3, 0, 4, 0, D3DSPV_DESCRIPTOR_STORAGE_IMAGE)));
    }
}

TEST(Reflection, AHeapHasABindingForEachDescriptorType) {
    std::set<d3dspv_descriptor_type> types;
    for (const d3dspv_binding& binding : translate(behaviour_shader("heaps.dxil")).bindings()) {
        if (binding.flags & D3DSPV_BINDING_HEAP) {
            EXPECT_EQ(binding.count, D3DSPV_UNBOUNDED);
            types.insert(binding.descriptor_type);
        }
    }
    EXPECT_THAT(types, ElementsAre(D3DSPV_DESCRIPTOR_SAMPLER, D3DSPV_DESCRIPTOR_SAMPLED_IMAGE,
                                   D3DSPV_DESCRIPTOR_STORAGE_IMAGE, D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
                                   D3DSPV_DESCRIPTOR_UNIFORM_BUFFER, D3DSPV_DESCRIPTOR_STORAGE_BUFFER));
}

TEST(Reflection, BindingsNeverCollideAndCoverTheModules) {
    for (const Source& source : all_behaviour_shaders()) {
        SCOPED_TRACE(source.name);
        const Module module = translate(source);
        std::set<Place> reported;
        for (const d3dspv_binding& binding : module.bindings()) {
            EXPECT_TRUE(reported.insert({binding.set, binding.binding}).second);
            EXPECT_EQ(binding.set, module.properties().stage == D3DSPV_STAGE_PIXEL ? 1 : 0);
        }
        EXPECT_THAT(decorated_places(module), testing::IsSubsetOf(reported));
    }
}

TEST(Reflection, GivesTheStageAndModel) {
    const auto describe = [](const char* file) {
        const d3dspv_shader_properties properties = translate(behaviour_shader(file)).properties();
        return std::tuple(properties.stage, properties.model_major, properties.model_minor, properties.group_size[0]);
    };
    EXPECT_EQ(describe("transform.asm"), std::tuple(D3DSPV_STAGE_VERTEX, 4, 0, 0));
    EXPECT_EQ(describe("resource_arrays.asm"), std::tuple(D3DSPV_STAGE_COMPUTE, 5, 1, 4));
    EXPECT_EQ(describe("tint.dxil"), std::tuple(D3DSPV_STAGE_PIXEL, 6, 0, 0));
    EXPECT_EQ(describe("half.dxil"), std::tuple(D3DSPV_STAGE_COMPUTE, 6, 2, 64));
}

TEST(Reflection, GivesTheWaveSize) {
    const auto sizes = [](const Source& source) {
        const d3dspv_shader_properties properties = translate(source).properties();
        return std::pair(properties.min_wave_size, properties.max_wave_size);
    };
    EXPECT_EQ(sizes(behaviour_shader("waves.dxil")), std::pair(0U, 0U));
    EXPECT_EQ(sizes(read_source("tests/api/shaders/wave_size.dxil")), std::pair(32U, 32U));
    EXPECT_EQ(sizes(read_source("tests/api/shaders/wave_size_range.dxil")), std::pair(16U, 64U));
}

} // namespace
} // namespace d3dspv::test
