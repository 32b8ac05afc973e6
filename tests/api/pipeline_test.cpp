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

} // namespace
} // namespace d3dspv::test
