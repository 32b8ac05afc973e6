// The inputs and outputs of stages, and how one stage's reach the next.
#include "listing.h"
#include "run.h"

#include <gmock/gmock.h>

#include <bit>

namespace d3dspv::test {
namespace {

using testing::AllOf, testing::Contains, testing::ElementsAre, testing::HasSubstr, testing::IsSupersetOf,
    testing::SizeIs, testing::UnorderedElementsAre;

/// The keys are compared with their case, as vkd3d-proton compares them.
using StageMap = std::map<std::string, dxil_spv_vulkan_shader_stage_io>;

std::string key_of(const auto& question) {
    return question.semantic + std::to_string(question.semantic_index);
}

void read_inputs_from(Conversion& conversion, const StageMap& map) {
    conversion.stage_input = [map](const auto& question, auto& answer) {
        const auto found = map.find(key_of(question));
        if (found != map.end())
            answer = found->second;
        return found != map.end();
    };
}

TEST(Varyings, APixelShaderFindsAMeshShadersOutputsBySemantic) {
    Conversion mesh(dxil("varyings.mesh"));
    StageMap map;
    mesh.stage_output = [&](const auto& question, auto& answer) {
        return map.emplace(key_of(question), answer).second;
    };
    EXPECT_THAT(variables_of(mesh.listing(), "Output"), IsSupersetOf({"Location 1", "Location 3, PerPrimitiveEXT"}));
    ASSERT_THAT(map, SizeIs(4));
    EXPECT_THAT(map.at("COLOR0"), testing::FieldsAre(1, 0, 0));
    EXPECT_THAT(map.at("TEXCOORD1"), testing::FieldsAre(2, 2, 0));
    EXPECT_THAT(map.at("MATERIAL0"), testing::FieldsAre(3, 0, DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE));

    Conversion pixel(dxil("varyings.pixel"));
    read_inputs_from(pixel, map);
    EXPECT_THAT(variables_of(pixel.listing(), "Input"),
                UnorderedElementsAre("Location 1", "Component 2, Location 2", "Flat, Location 3, PerPrimitiveEXT"));

    map.erase("TEXCOORD1");
    read_inputs_from(pixel, map);
    EXPECT_THAT(pixel.refusal(DXIL_SPV_ERROR_GENERIC), HasSubstr("TEXCOORD1"));
}

TEST(Varyings, ThePatchLocationOffsetMatchesADomainShaderToItsHullShader) {
    for (const std::string prefix : {"varyings.", "varyings.wide_"}) {
        Conversion hull(dxil(prefix + "hull"));
        const std::vector<std::string> outputs = variables_of(hull.listing(), "Output");
        unsigned offset = 0;
        unsigned vertex_count = 0;
        ASSERT_EQ(dxil_spv_converter_get_patch_location_offset(hull.get(), &offset), DXIL_SPV_SUCCESS);
        ASSERT_EQ(dxil_spv_converter_get_patch_vertex_count(hull.get(), &vertex_count), DXIL_SPV_SUCCESS);
        EXPECT_EQ(vertex_count, 4);
        for (const std::string& output : outputs)
            EXPECT_LT(std::stoi(operands_of(output, "Location").at(0)), 32) << output;

        Conversion domain(dxil(prefix + "domain"));
        dxil_spv_converter_set_patch_location_offset(domain.get(), offset);
        const std::vector<std::string> inputs = variables_of(domain.listing(), "Input");
        const unsigned last_row = prefix == "varyings." ? 0 : 19;
        EXPECT_THAT(inputs,
                    AllOf(Contains("Location " + std::to_string(offset + last_row)), Contains(HasSubstr("Patch"))));
        EXPECT_THAT(outputs, IsSupersetOf(inputs));
    }
}

TEST(Varyings, StreamOutputLeavesGapsAndCutsElementsShort) {
    const Runner runner;
    Conversion vertex(dxil("varyings.vertex"));
    // Buffer 0 has a gap of one word, three components of the colour, and one of TEXCOORD1.
    const std::map<std::string, dxil_spv_vulkan_stream_output> places = {{"Color0", {4, 20, 0, DXIL_SPV_TRUE}},
                                                                         {"TEXCOORD1", {16, 20, 0, DXIL_SPV_TRUE}},
                                                                         {"TEXCOORD0", {0, 12, 1, DXIL_SPV_TRUE}}};
    vertex.stream_output = [&](const auto& question, auto& answer) {
        if (places.contains(key_of(question)))
            answer = places.at(key_of(question));
        return true;
    };
    const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
    const Buffer attribute{{bits(1), bits(2), bits(3), bits(4)}, VK_FORMAT_R32G32B32A32_SFLOAT};
    const Draw done = draw({runner.remake(vertex)}, {.attributes = {attribute, attribute},
                                                     .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                                     .vertex_count = 1,
                                                     .stream_outputs = {{Words(6, 7)}, {Words(3, 7)}}});
    EXPECT_THAT(done.stream_outputs[0].words, ElementsAre(7, bits(1), bits(2), bits(3), bits(11), 7));
    EXPECT_THAT(done.stream_outputs[1].words, ElementsAre(bits(9), bits(10), 7));
}

TEST(Varyings, ABufferCapturesTheStreamThatFillsIt) {
    Conversion geometry(dxil("varyings.streams"));
    geometry.stream_output = [&](const auto& question, auto& answer) {
        answer = {key_of(question) == "WEIGHT0" ? 0U : 4U, 12, 0, DXIL_SPV_TRUE};
        return true;
    };
    EXPECT_THAT(variables_of(geometry.listing(), "Output"),
                UnorderedElementsAre(Not(HasSubstr("Xfb")), AllOf(HasSubstr("Offset 0"), HasSubstr("Stream 1")),
                                     AllOf(HasSubstr("Offset 4"), HasSubstr("Stream 1"))));
}

TEST(Varyings, ARemapperThatMovesSomethingIsRefused) {
    Conversion vertex(dxil("varyings.vertex"));
    unsigned shift = 0;
    vertex.vertex_input = [&](const auto& question, auto& answer) {
        answer.location = question.start_row + shift;
        return true;
    };
    EXPECT_THAT(variables_of(vertex.listing(), "Input"), UnorderedElementsAre("Location 0", "Location 1"));
    shift = 1;
    EXPECT_THAT(vertex.refusal(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE), HasSubstr("POSITION0: moving a vertex input"));

    Conversion mesh(dxil("varyings.mesh"));
    mesh.stage_output = [](const auto& /*question*/, auto& answer) { return ++answer.location != 0; };
    EXPECT_THAT(mesh.refusal(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE), HasSubstr("COLOR0: moving an output"));
}

} // namespace
} // namespace d3dspv::test
