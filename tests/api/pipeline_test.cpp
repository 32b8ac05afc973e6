// Options that are right in themselves, and whose result depends on the shader's stage.
#include "api/objects.h"
#include "api/shaders.h"

#include "support/spirv.h"

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

constexpr d3dspv_signature_element integer_coordinate{"TEXCOORD", 0, 0, 0, D3DSPV_COMPONENT_UINT32, 0, 1};

TEST(Pipeline, AnInputWithNoInterpolationIsFlatIfItsSourceIsAnInteger) {
    const d3dspv_signatures previous{.outputs = {&integer_coordinate, 1}};
    const d3dspv_link_info link{.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO, .previous = &previous};
    const Source source{"ps_5_0\ndcl_input v0.x\ndcl_output o0.x\nmov o0.x, v0.x\nret\n", D3DSPV_SOURCE_TYPE_D3D_ASM};
    EXPECT_THAT(disassemble(translate(source, {.next = &link}).words()), HasSubstr("Flat"));
}

TEST(Pipeline, OnlyAPixelShaderFollowsAMeshShader) {
    const d3dspv_signatures previous{.patch_constants = {&integer_coordinate, 1}};
    const d3dspv_link_info link{
        .type = D3DSPV_STRUCTURE_TYPE_LINK_INFO, .previous = &previous, .previous_stage = D3DSPV_STAGE_MESH};
    const Source source{"gs_5_0\ndcl_input v[1][0].x\ndcl_inputprimitive point\ndcl_outputtopology pointlist\n"
                        "dcl_output o0.x\ndcl_maxout 1\nmov o0.x, v[0][0].x\nemit\nret\n",
                        D3DSPV_SOURCE_TYPE_D3D_ASM};
    EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_INVALID_ARGUMENT, {.next = &link}),
                HasSubstr("a geometry shader cannot follow a mesh shader"));
}

TEST(Pipeline, AMeshShaderIsRecognisedIfThePreviousStageIsLeftAtZero) {
    const auto mesh = parse_shader(read_source("tests/behaviour/stages/meshes.mesh.dxil"));
    const Source pixel = read_source("tests/behaviour/stages/meshes.pixel.dxil");
    d3dspv_link_info link{.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO,
                          .previous = d3dspv_shader_get_signatures(mesh.get())};
    const std::string inferred = disassemble(translate(pixel, {.next = &link}).words());
    link.previous_stage = D3DSPV_STAGE_MESH;
    EXPECT_EQ(inferred, disassemble(translate(pixel, {.next = &link}).words()));
    EXPECT_THAT(inferred, HasSubstr("PerPrimitiveEXT"));
}

TEST(Pipeline, AMeshShaderReportsThatItWritesTheLayerOrTheViewport) {
    const auto traits_of = [](const std::string& name) {
        return translate(read_source("tests/behaviour/stages/" + name)).properties().traits &
               (D3DSPV_TRAIT_WRITES_LAYER | D3DSPV_TRAIT_WRITES_VIEWPORT);
    };
    EXPECT_EQ(traits_of("layers.mesh.dxil"), D3DSPV_TRAIT_WRITES_LAYER);
    EXPECT_EQ(traits_of("layers.viewport.dxil"), D3DSPV_TRAIT_WRITES_VIEWPORT);
}

TEST(Pipeline, AnUnboundedArrayMayBeOneRootAddress) {
    const d3dspv_mapping mapping{.register_class = D3DSPV_REGISTER_UAV, .kind = D3DSPV_MAPPING_ROOT_ADDRESS};
    const d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, nullptr, &mapping, 1};
    const auto with_range = [](const std::string& range) {
        return Source{"cs_5_1\ndcl_uav_raw U0[" + range + "], space=0\ndcl_thread_group 1, 1, 1\n" +
                          "store_raw U0[0].x, l(0), l(7)\nret\n",
                      D3DSPV_SOURCE_TYPE_D3D_ASM};
    };
    EXPECT_EQ(translate(with_range("0:*"), {.next = &bindings}).text(),
              translate(with_range("0:0"), {.next = &bindings}).text());
    EXPECT_THAT(refusal_of(with_range("0:3"), D3DSPV_ERROR_INVALID_ARGUMENT, {.next = &bindings}),
                HasSubstr("one root address"));
}

TEST(Pipeline, OnlyRayStagesHaveAShaderRecord) {
    const d3dspv_mapping mapping{.register_class = D3DSPV_REGISTER_CBV,
                                 .kind = D3DSPV_MAPPING_ROOT_CONSTANTS,
                                 .flags = D3DSPV_MAPPING_SHADER_RECORD,
                                 .root_size = 16};
    const d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, nullptr, &mapping, 1};
    const Source source{
        "ps_5_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_output o0.x\nmov o0.x, cb0[0].x\nret\n",
        D3DSPV_SOURCE_TYPE_D3D_ASM};
    EXPECT_THAT(refusal_of(source, D3DSPV_ERROR_INVALID_ARGUMENT, {.next = &bindings}),
                HasSubstr("the shader record, which a pixel shader does not have"));
}

} // namespace
} // namespace d3dspv::test
