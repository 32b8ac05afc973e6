// Every DXBC opcode translates to valid SPIR-V. Every DXIL operation has a handler, or is refused by name.
#include "container/writer.h"
#include "d3dasm/shaders.h"
#include "dxil/llvm_codes.h"
#include "fuzz/parts.h"
#include "fuzz/records.h"
#include "support/translate.h"
#include "tpf/opcodes.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

/// The code has an unknown value in r0, and r0 is written to the output so that no pass removes what is computed.
std::string pixel_shader_with(std::string_view code) {
    return formatted(R"(ps_5_0
dcl_globalFlags refactoringAllowed | enableDoublePrecisionFloatOps
dcl_immediateConstantBuffer {{ {{ 1, 2, 3, 4 }} }}
dcl_constantbuffer CB0[1], immediateIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2dms(4) (float,float,float,float) t1
dcl_resource_raw t2
dcl_resource_structured t3, 16
dcl_uav_typed_texture2d (float,float,float,float) u1
dcl_uav_raw u2
dcl_uav_structured u3, 16
dcl_input_ps linear v0.xyzw
dcl_input_ps_siv linear noperspective v1.xyzw, position
dcl_input_ps_sgv constant v2.x, is_front_face
dcl_output o0.xyzw
dcl_temps 2
dcl_indexableTemp x0[4], 4
mov r0.xyzw, v0.xyzw
mov r1.xyzw, v1.xyzw
{}
add o0.xyzw, r0.xyzw, r1.xyzw
ret
)",
                     code);
}

/// These opcodes name a resource or an input, or need others around them.
constexpr std::string_view pixel_code[] = {
    "if_nz r0.x\nmov r0.x, r1.x\nelse\nretc_nz r1.y\nendif",
    "loop\nbreakc_nz r0.x\nadd r0.x, r0.x, r1.x\ncontinuec_nz r0.y\ncontinue\nendloop",
    "switch r0.x\ncase l(1)\nbreak\ndefault\nmov r0.x, r1.x\nbreak\nendswitch",
    "discard_nz r0.x",
    "eval_snapped r0.xy, v0.xyxx, r1.xyxx",
    "eval_sample_index r0.xy, v0.xyxx, r1.x",
    "eval_centroid r0.xy, v0.xyxx",
    "ld r0.xyzw, r0.xyzw, t0.xyzw",
    "ldms r0.xyzw, r0.xyzw, t1.xyzw, r1.x",
    "resinfo r0.xyzw, r0.x, t0.xyzw",
    "bufinfo r0.x, t2.xxxx",
    "sampleinfo r0.x, t1.xxxx",
    "samplepos r0.xy, t1.xyxx, r1.x",
    "lod r0.xy, r0.xyxx, t0.xyxx, s0",
    "sample r0.xyzw, r0.xyxx, t0.xyzw, s0",
    "sample_c r0.x, r0.xyxx, t0.xxxx, s1, r1.x",
    "sample_c_lz r0.x, r0.xyxx, t0.xxxx, s1, r1.x",
    "sample_l r0.xyzw, r0.xyxx, t0.xyzw, s0, r1.x",
    "sample_d r0.xyzw, r0.xyxx, t0.xyzw, s0, r1.xyxx, r1.zwzz",
    "sample_b r0.xyzw, r0.xyxx, t0.xyzw, s0, r1.x",
    "gather4 r0.xyzw, r0.xyxx, t0.xyzw, s0.x",
    "gather4_c r0.xyzw, r0.xyxx, t0.xyzw, s1.x, r1.x",
    "gather4_po r0.xyzw, r0.xyxx, r1.xyxx, t0.xyzw, s0.x",
    "gather4_po_c r0.xyzw, r0.xyxx, r1.xyxx, t0.xyzw, s1.x, r1.z",
    "ld_uav_typed r0.xyzw, r0.xyxx, u1.xyzw",
    "store_uav_typed u1.xyzw, r0.xyxx, r1.xyzw",
    "ld_raw r0.xyzw, r0.x, t2.xyzw",
    "store_raw u2.xyzw, r0.x, r1.xyzw",
    "ld_structured r0.xyzw, r0.x, l(0), t3.xyzw",
    "store_structured u3.xyzw, r0.x, l(0), r1.xyzw",
    "atomic_cmp_store u2, r0.x, r1.x, r1.y",
    "imm_atomic_cmp_exch r0.x, u2, r0.x, r1.x, r1.y",
    "imm_atomic_alloc r0.x, u3",
    "imm_atomic_consume r0.x, u3",
    "ld_s r0.xyzw, r1.x, r0.xyzw, t0.xyzw\ncheck_access_fully_mapped r1.x, r1.x",
    "ldms_s r0.xyzw, r1.x, r0.xyzw, t1.xyzw, r1.x",
    "ld_uav_typed_s r0.xyzw, r1.x, r0.xyxx, u1.xyzw",
    "ld_raw_s r0.xyzw, r1.x, r0.x, t2.xyzw",
    "ld_structured_s r0.xyzw, r1.x, r0.x, l(0), t3.xyzw",
    "gather4_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s0.x",
    "gather4_c_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s1.x, r1.x",
    "gather4_po_s r0.xyzw, r1.x, r0.xyxx, r1.xyxx, t0.xyzw, s0.x",
    "gather4_po_c_s r0.xyzw, r1.x, r0.xyxx, r1.xyxx, t0.xyzw, s1.x, r1.z",
    "sample_l_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s0, r1.x",
    "sample_c_lz_s r0.x, r1.x, r0.xyxx, t0.xxxx, s1, r1.x",
    "sample_cl_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s0, r1.x",
    "sample_b_cl_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s0, r1.x, r1.y",
    "sample_d_cl_s r0.xyzw, r1.x, r0.xyxx, t0.xyzw, s0, r1.xyxx, r1.zwzz, r0.z",
    "sample_c_cl_s r0.x, r1.x, r0.xyxx, t0.xxxx, s1, r1.x, r1.y",
};

/// These shaders have the opcodes of the other stages, and those of subroutines.
constexpr std::string_view whole_shaders[] = {
    R"(vs_5_0
dcl_input v0.xyzw
dcl_input v1.xyzw
dcl_input_sgv v2.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_temps 1
dcl_indexrange v0.xyzw 2
mov r0.x, v2.x
mov o0.xyzw, v[r0.x + 0].xyzw
ret)",
    R"(gs_4_0
dcl_input_siv v[1][0].xyzw, position
dcl_inputprimitive point
dcl_outputtopology linestrip
dcl_output_siv o0.xyzw, position
dcl_output_sgv o1.x, primitive_id
dcl_maxout 2
mov o0.xyzw, v[0][0].xyzw
mov o1.x, l(1)
emit
cut
emit_then_cut
ret)",
    R"(gs_5_0
dcl_gsinstances 2
dcl_inputprimitive point
dcl_stream m0
dcl_outputtopology linestrip
dcl_output_siv o0.xyzw, position
dcl_maxout 2
mov o0.xyzw, l(0, 0, 0, 1.0)
emit_stream m0
cut_stream m0
emit_then_cut_stream m0
ret)",
    R"(hs_5_0
hs_decls
dcl_input_control_point_count 1
dcl_output_control_point_count 1
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_line
dcl_hs_max_tessfactor l(8.0)
hs_control_point_phase
dcl_output o0.x
mov o0.x, l(1.0)
ret
hs_fork_phase
dcl_hs_fork_phase_instance_count 1
dcl_output_siv o0.x, finalLineDensityTessFactor
mov o0.x, l(2.0)
ret
hs_join_phase
dcl_hs_join_phase_instance_count 1
dcl_output_siv o1.x, finalLineDetailTessFactor
mov o1.x, l(3.0)
ret)",
    R"(cs_5_0
dcl_uav_raw u0
dcl_function_body fb0
dcl_function_table ft0 = {fb0}
dcl_interface fp0[1][1] = {ft0}
dcl_input vThreadIDInGroupFlattened
dcl_temps 1
dcl_tgsm_raw g0, 16
dcl_tgsm_structured g1, 4, 4
dcl_thread_group 4, 1, 1
mov r0.x, vThreadIDInGroupFlattened.x
store_structured g1.x, r0.x, l(0), r0.x
sync_g_t
call l0
callc_nz r0.x, l0
fcall fp0[0][0]
store_raw u0.x, l(0), r0.x
ret
label l0
iadd r0.x, r0.x, l(1)
ret
label fb0
ld_raw r0.x, l(0), g0.xxxx
ret)",
};

/// Makes an instruction from the table's row. The only resource that such a row names is the UAV of an atomic.
std::string with_usual_operands(const tpf::OpcodeInfo& row) {
    const bool is_atomic = row.destinations.ends_with('x');
    const bool has_doubles = (std::string(row.destinations) + std::string(row.sources)).find('d') != std::string::npos;
    std::string text(row.mnemonic);
    const char* separator = " ";
    uint32_t destination = 0;
    for (const char kind : row.destinations) {
        const char* mask = is_atomic ? "x" : has_doubles && kind != 'd' ? "xy" : "xyzw";
        text += std::exchange(separator, ", ") + (kind == 'x' ? "u2" : formatted("r{}.{}", destination++, mask));
    }
    for (size_t i = 0; i < row.sources.size(); ++i)
        append(text, "{}r{}.{}", std::exchange(separator, ", "), i % 2, is_atomic ? "x" : "xyzw");
    return text;
}

/// Translates and validates the shader, and returns the opcodes that its bytecode holds.
std::set<uint32_t> translated_opcodes(std::string_view assembly) {
    SCOPED_TRACE(assembly);
    const Dxbc shader(assembly);
    translate({{shader.bytes().begin(), shader.bytes().end()}});
    std::set<uint32_t> opcodes;
    const std::vector<uint32_t> tokens = shader.tokens();
    for (size_t i = 2; i < tokens.size();) {
        const uint32_t opcode = bit_field(tokens[i], 0, 11);
        opcodes.insert(opcode);
        i += opcode == static_cast<uint32_t>(tpf::Opcode::customdata) ? tokens[i + 1] : bit_field(tokens[i], 24, 7);
    }
    return opcodes;
}

TEST(OpcodeTables, EveryDxbcOpcodeTranslates) {
    std::set<uint32_t> translated;
    for (const std::string_view code : pixel_code)
        translated.merge(translated_opcodes(pixel_shader_with(code)));
    for (const std::string_view shader : whole_shaders)
        translated.merge(translated_opcodes(shader));
    for (uint32_t opcode = 0; opcode < tpf::opcode_count; ++opcode) {
        const tpf::OpcodeInfo& row = tpf::opcode_table[opcode];
        if (row.mnemonic.empty() || translated.contains(opcode))
            continue;
        translated.merge(translated_opcodes(pixel_shader_with(with_usual_operands(row))));
        EXPECT_TRUE(translated.contains(opcode)) << row.mnemonic;
    }
    EXPECT_EQ(translated.size(), 231U) << "235 numbers, of which four are reserved";
}

TEST(OpcodeTables, ReservedDxbcOpcodesAreRefused) {
    constexpr uint32_t pixel_5_0 = 0x50;
    for (const uint32_t opcode : {107, 112, 209, 218, 235}) {
        const std::vector<uint32_t> words = {pixel_5_0, 3, opcode | 1 << 24};
        const std::vector<uint8_t> bytes = container::write_container(std::vector<container::NewPart>{{"SHEX", words}});
        const Translation translation = try_translate({{bytes.begin(), bytes.end()}});
        EXPECT_EQ(translation.result, D3DSPV_ERROR_INVALID_SHADER);
        EXPECT_THAT(translation.messages, HasSubstr(formatted("opcode {} is unknown", opcode)));
    }
}

constexpr uint32_t dot2_add_half = 162;

/// Translates a shader whose call of Dot2AddHalf has been given another operation's number.
Translation with_dxil_operation(uint32_t operation) {
    // Bitcode doubles an integer constant, to make room for its sign.
    const auto constant = [](uint64_t value) {
        return fuzz::Record{static_cast<uint64_t>(dxil::ConstantCode::integer), 2 * value};
    };
    std::vector<fuzz::Part> parts = fuzz::read_parts(read_source("tests/semantics/dot2add.dxil").bytes);
    std::vector<fuzz::Record> records = fuzz::read_records(parts.back().data);
    std::replace(records.begin(), records.end(), constant(dot2_add_half), constant(operation));
    parts.back().data = fuzz::write_records(parts.back().data, records);
    return try_translate({fuzz::write_parts(parts)});
}

/// The operations that doc/support.md lists as refused, and the numbers that DXIL reserves.
constexpr struct {
    uint32_t first, last;
    const char* name;
} refused_dxil_operations[] = {
    {0, 0, "TempRegLoad"},       {1, 1, "TempRegStore"},          {2, 2, "MinPrecXRegLoad"},
    {3, 3, "MinPrecXRegStore"},  {238, 243, "work graphs"},       {246, 253, "work graphs"},
    {226, 237, "DXIL reserves"}, {259, 261, "DXIL reserves"},     {290, 302, "DXIL reserves"},
    {305, 308, "DXIL reserves"}, {312, 312, "shader model 6.10"},
};

TEST(OpcodeTables, EveryDxilOperationHasAHandlerOrIsRefusedByName) {
    constexpr uint32_t first_after_model_6_9 = 312;
    ASSERT_EQ(with_dxil_operation(dot2_add_half).result, D3DSPV_OK);

    std::multiset<uint32_t> accounted_for;
    for (const auto& [first, last, name] : refused_dxil_operations) {
        for (uint32_t operation = first; operation <= last; ++operation) {
            const Translation translation = with_dxil_operation(operation);
            EXPECT_EQ(translation.result, D3DSPV_ERROR_UNSUPPORTED) << "operation " << operation;
            EXPECT_THAT(translation.messages, HasSubstr(name)) << "operation " << operation;
            accounted_for.insert(operation);
        }
    }
#define DXIL_OP(number, ...) accounted_for.insert(number);
#define DXIL_REFUSED(...)
#define DXIL_ABSENT(...)
#include "dxil/intrinsics.inc"
    for (uint32_t operation = 0; operation <= first_after_model_6_9; ++operation)
        EXPECT_EQ(accounted_for.count(operation), 1U) << "operation " << operation;
}

} // namespace
} // namespace d3dspv::test
