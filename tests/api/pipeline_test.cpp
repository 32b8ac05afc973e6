// Options that are right in themselves, and whose result depends on the shader's stage.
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
                HasSubstr("the shader record, which a pixel shader lacks"));
}

} // namespace
} // namespace d3dspv::test
