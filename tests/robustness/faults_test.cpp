// Shaders that are well framed, but would make an invalid module. tests/fuzz/findings has those that need real
// bytecode.
#include "dxil/llvm_codes.h"
#include "robustness/inputs.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using namespace dxil;
using Code = InstructionCode;
using testing::HasSubstr;

std::string fault_of(const Source& source) {
    const Translation translation = try_translate(source);
    EXPECT_EQ(translation.result, D3DSPV_ERROR_INVALID_SHADER) << translation.messages;
    return translation.messages;
}

/// The entry block compares, and goes to block 1 or 2. Block 1 adds, and goes to block 2, which has this instruction.
Source triangle(const fuzz::Record& instruction) {
    return Dxil{.functions = {{Dxil::record(Code::declare_blocks, 3), Dxil::record(Code::compare, 1, 2, 32),
                               Dxil::record(Code::branch, 1, 2, 1), Dxil::record(Code::binary, 2, 2, BinaryCode::add),
                               Dxil::record(Code::branch, 2), instruction, Dxil::record(Code::return_)}}}
        .source();
}

TEST(Dominance, IsCheckedForOperandsAndForEachSourceOfAPhi) {
    // Counted back from the instruction. A phi's are doubled, to make room for a sign.
    constexpr uint64_t sum = 1, four = 3;
    const auto phi = [](uint64_t from_entry, uint64_t from_arm) {
        return Dxil::record(Code::phi, Dxil::i32, 2 * from_entry, 0, 2 * from_arm, 1);
    };
    translate(triangle(Dxil::record(Code::binary, four, four, BinaryCode::add)));
    translate(triangle(phi(four, sum)));
    EXPECT_THAT(fault_of(triangle(Dxil::record(Code::binary, four, sum, BinaryCode::add))),
                HasSubstr("can be reached without defining it"));
    EXPECT_THAT(fault_of(triangle(phi(sum, sum))), HasSubstr("the entry block uses a value of another block"));
}

TEST(Fault, AConstantCannotHoldTheResultOfAnInstruction) {
    const auto structure_of = [](uint64_t field) {
        return Dxil{
            .types = {Dxil::record(TypeCode::anonymous_struct, 0, Dxil::i32)},
            .functions = {{Dxil::record(Code::declare_blocks, 1), Dxil::record(Code::binary, 2, 2, BinaryCode::add),
                           Dxil::record(Code::extract_value, 2, 0), Dxil::record(Code::return_)}},
            .constants = {Dxil::record(ConstantCode::set_type, Dxil::first_own_type),
                          Dxil::record(ConstantCode::aggregate, field)}}
            .source();
    };
    constexpr uint64_t four = 2, sum = 4;
    translate(structure_of(four));
    EXPECT_THAT(fault_of(structure_of(sum)), HasSubstr("a constant refers to value 4, which is not a constant"));
}

TEST(Fault, AComparisonNeedsATextureOfFloats) {
    EXPECT_THAT(fault_of(assembly("ps_5_0\ndcl_sampler s0, mode_comparison\n"
                                  "dcl_resource_texture2d (uint,uint,uint,uint) t0\ndcl_output o0.x\n"
                                  "sample_c o0.x, l(0,0,0,0), t0.xxxx, s0, l(0)\n")),
                HasSubstr("a comparison needs a texture of floats"));
}

TEST(Fault, APhaseWithoutInstancesLeavesNoCallOpen) {
    const auto hull_with = [](const std::string& phase) {
        return translate(assembly("hs_5_0\nhs_decls\ndcl_input_control_point_count 1\n"
                                  "dcl_output_control_point_count 1\ndcl_tessellator_domain domain_isoline\n"
                                  "dcl_tessellator_partitioning partitioning_integer\n"
                                  "dcl_tessellator_output_primitive output_line\n" +
                                  phase + "hs_fork_phase\ndcl_output o0.x\nmov o0.x, l(1)\nret"))
            .text();
    };
    EXPECT_EQ(hull_with("hs_fork_phase\ndcl_hs_fork_phase_instance_count 0\ncall l0\nret\nlabel l0\nret\n"),
              hull_with(""));
}

TEST(Fault, ASystemValueTakesNoMoreOfItsRegisterThanItHas) {
    const auto with_layer_of = [](const std::string& count) {
        return translate(
                   {"shader vertex\nregister output layer location=0 count=" + count +
                        "\nvarying v0 output f32x2 component=2\nb0:\nstore_output [v0 0] (1:f32, 2:f32)\nreturn\n",
                    D3DSPV_SOURCE_TYPE_VSIR})
            .text();
    };
    EXPECT_EQ(with_layer_of("4"), with_layer_of("1"));
}

struct VsirFault {
    const char *header, *declarations, *code, *message;
};

constexpr const char* group = "compute group_x=1 group_y=1 group_z=1";
constexpr const char* sampled = "resource r0 srv texture_2d texel=f32\nresource r1 sampler sampler";
constexpr const char* bound_buffer = "resource r0 uav raw_buffer\nbinding d0 view descriptor resource=r0";

constexpr VsirFault vsir_faults[] = {
    {"vertex", "varying v0 output f32x2\nvarying v1 output f32 component=1", "", "no room for another output"},
    {"vertex", "varying v0 input f32 patch", "", "does not fit its stage"},
    {"pixel", "varying v0 input u32 interpolation=linear", "", "an interpolation mode that it cannot have"},
    {"pixel", "array a0 payload u32 1", "", "cannot have an array of this storage"},
    {"miss", "array a0 incoming_payload u32 1\narray a1 incoming_payload u32 1", "",
     "more than one array has the storage incoming_payload"},
    {"pixel bound", "resource r0 sampler sampler\nbinding d0 view texel_buffer resource=r0", "",
     "has a kind that does not suit"},
    {"pixel", "resource r0 uav texture_cube texel=f32", "", "cannot be a UAV"},
    {"pixel bound", bound_buffer, "%x = u32 increment_counter [d0] _", "at the level bound cannot contain it"},
    {"pixel bound", bound_buffer, "%x = u32 load_element [d0] _, 0\n%y = bool is_mapped %x\ndiscard guarded %y",
     "only a load of texels"},
    {"pixel", "", "%x = u32 copy %y\n%y = u32 copy %x", "leads back to itself"},
    {"any_hit", "", "ignore_hit guarded true", "it takes no guard"},
    {"vertex rasterised_stream=4", "", "", "the stage has no stream 4"},
    {"vertex", "", "discard", "the stage does not have it"},
    {"vertex", "", "barrier [32]", "the stage does not have it"},
    {"pixel", "", "%x = f64 sin 0x0:f64", "do not fit together"},
    {"pixel", "", "%x = u32 wave_reduce [fadd] 1", "do not fit together"},
    {"pixel", "", "%x = u32 quad_swap [3] 1", "do not fit together"},
    {"pixel", "", "%x = u32 f32_to_half in_range 1:f32", "it cannot be marked in_range"},
    {"pixel", "", "%x = u32 bit_count in_range 1:u64", "it cannot be marked in_range"},
    {"pixel", sampled, "%x = f32x4 sample [r0 r1] _, _, (0:f32, 0:f32), _, _, 0:f32, 0:f32, _, _, _", "does not fit"},
    {"pixel", sampled, "%x = f32x4 gather [r0 r1] _, _, (0:f32, 0:f32), _, _, 4", "does not fit"},
    {"pixel bound", "resource r0 uav raw_buffer\nbinding d0 view texel_buffer resource=r0",
     "store_element [d0] _, 0, 1:u16", "only words"},
    {"pixel bound", "resource r0 uav raw_buffer\nbinding d0 view address resource=r0", "store_element [d0] _, 0, 1",
     "lacks an address"},
    {group, "array a0 shared u16 1", "%x = u16 atomic_array [a0 add] 0, 1:u16, _", "needs a u32 or a u64"},
    {"mesh lowered group_x=1 group_y=1 group_z=1 output_vertices=3 output_primitives=1 output_primitive=triangles", "",
     "set_mesh_counts 3, 9", "past the declared one"},
    {"ray_generation", "array a0 local u32 1", "call_shader [a0] 0", "does not fit its array"},
    {"closest_hit", "array a0 hit_attributes u32 1", "store_array [a0] 0, 0", "the array is constant"},
};

TEST(Fault, InVsirIsNamed) {
    for (const auto& [header, declarations, code, message] : vsir_faults) {
        const std::string text =
            std::string("shader ") + header + "\n" + declarations + "\nb0:\n" + code + "\nreturn\n";
        EXPECT_THAT(fault_of({text, D3DSPV_SOURCE_TYPE_VSIR}), HasSubstr(message)) << text;
    }
}

} // namespace
} // namespace d3dspv::test
