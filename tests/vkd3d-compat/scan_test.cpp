// What the adapter tells about shaders, containers and root signatures.
#include "request.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <span>

namespace d3dspv::test {
namespace {

using namespace vkd3d;
using testing::ElementsAre, testing::FieldsAre, testing::HasSubstr;

struct Signatures : ScanSignatureInfo {
    explicit Signatures(Request request) : ScanSignatureInfo{} { request.with(*this).scan(); }
    Signatures(const Signatures&) = delete;
    Signatures& operator=(const Signatures&) = delete;
    ~Signatures() { vkd3d_shader_free_scan_signature_info(this); }
};

/// Each as its semantic, register and used mask.
std::vector<std::string> summary(const Signature& signature) {
    std::vector<std::string> lines;
    for (const SignatureElement& each : std::span(signature.elements, signature.element_count))
        lines.push_back(each.semantic_name + std::to_string(each.semantic_index) + ' ' +
                        std::to_string(each.register_index) + ' ' + std::to_string(each.used_mask));
    return lines;
}

std::vector<DescriptorInfo> descriptors_of(Request request) {
    ScanDescriptorInfo scan{};
    request.with(scan).scan();
    std::vector<DescriptorInfo> descriptors(scan.descriptors, scan.descriptors + scan.descriptor_count);
    vkd3d_shader_free_scan_descriptor_info(&scan);
    return descriptors;
}

std::string linked_vertex_shader(const Request& vertex, const Request& pixel) {
    const Signatures before(vertex);
    const Signatures after(pixel);
    std::vector<VaryingMap> entries(after.input.element_count);
    VaryingMapInfo map{{}, entries.data()};
    vkd3d_shader_build_varying_map(&before.output, &after.input, &map.varying_count, entries.data());
    return Request(vertex).with(map).spirv();
}

TEST(Scans, DescribeEachDescriptorAndTheGroup) {
    Request request(assemble(R"(cs_5_0
        dcl_resource_texture2darray (sint,sint,sint,sint) t2
        dcl_uav_raw u4
        dcl_thread_group 2, 3, 4
        atomic_iadd u4, l(0), l(1)
        ret)"));
    ScanThreadGroupSizeInfo group{};
    constexpr uint32_t flags = DescriptorFlags::uav_read | DescriptorFlags::uav_atomics | DescriptorFlags::raw_buffer;
    EXPECT_THAT(
        descriptors_of(request.with(group)),
        ElementsAre(FieldsAre(DescriptorType::srv, 0, 2, ResourceType::texture_2darray, ResourceDataType::int32, 0, 1),
                    FieldsAre(DescriptorType::uav, 0, 4, ResourceType::buffer, ResourceDataType::uint32, flags, 1)));
    EXPECT_THAT((std::array{group.x, group.y, group.z}), ElementsAre(2, 3, 4));
}

TEST(Scans, AgreeWithTheModuleOnDirect3D9Textures) {
    D3dbcSourceInfo textures{{}, {ResourceType::texture_2d, ResourceType::texture_cube}, 0x1};
    Request request(assemble("ps_1_1\ntex t0\ntex t1\nadd r0, t0, t1"));
    const std::vector<DescriptorInfo> descriptors = descriptors_of(request.with(textures));
    ASSERT_EQ(descriptors.size(), 4);
    EXPECT_EQ(descriptors[1].flags, DescriptorFlags::sampler_comparison_mode);
    EXPECT_EQ(descriptors[2].resource_type, ResourceType::texture_cube);
    EXPECT_THAT(request.spirv(), testing::AllOf(HasSubstr("Cube"), HasSubstr("Dref")));
}

TEST(Scans, NumberTheRegistersOfEarlyModelsAsOneFile) {
    const Request vertex(assemble("vs_1_1\ndcl_position v0\nmov oPos, v0\nmov oD1, v0\nmov oT2, v0\nmov oFog, v0.x"));
    EXPECT_THAT(summary(Signatures(vertex).output),
                ElementsAre("POSITION0 10 15", "COLOR1 9 15", "TEXCOORD2 2 15", "FOG0 11 1"));
}

TEST(Scans, ReportWhatAnOutputWritesAndItsSystemValue) {
    const Signatures pixel(Request(assemble("ps_4_0\ndcl_output o2.xy\nmov o2.xy, l(0, 0, 0, 0)\nret")));
    EXPECT_THAT(summary(pixel.output), ElementsAre("SV_Target2 2 3"));
    EXPECT_EQ(pixel.output.elements->sysval_semantic, SysvalSemantic::target);
}

TEST(Scans, ListDxilElementsAsDeclaredAndWidenMinimumPrecision) {
    const Signatures vertex(Request(read_file(source_path("tests/vkd3d-compat/packed.dxil"))));
    EXPECT_THAT(summary(vertex.output), ElementsAre("A0 0 1", "A1 1 1", "B0 0 6", "B1 1 6", "C0 0 8"));
    EXPECT_EQ(vertex.output.elements[4].component_type, ComponentType::float32);
}

TEST(Scans, PairEachTextureWithItsSamplerOrWithNone) {
    ScanCombinedResourceSamplerInfo scan{};
    Request request(assemble(R"(ps_4_0
        dcl_sampler s1, mode_default
        dcl_resource_texture2d (float,float,float,float) t2
        dcl_output o0.xyzw
        dcl_output o1.xyzw
        sample o0.xyzw, l(0, 0, 0, 0), t2.xyzw, s1
        ld o1.xyzw, l(0, 0, 0, 0), t2.xyzw
        ret)"));
    request.with(scan).scan();
    EXPECT_THAT(std::vector(scan.combined_samplers, scan.combined_samplers + scan.combined_sampler_count),
                ElementsAre(FieldsAre(0, 2, 0, 1), FieldsAre(0, 2, 0, dummy_sampler_index)));
    vkd3d_shader_free_scan_combined_resource_sampler_info(&scan);
}

TEST(VaryingMaps, SendEachOutputToItsInputEvenIfTwoShareARegister) {
    const Request vertex(assemble(R"(vs_3_0
        dcl_position v0
        dcl_position o0
        dcl_texcoord1 o1.zw
        dcl_texcoord0 o1.xy
        dcl_normal o2
        mov o0, v0
        mov o1, v0
        mov o2, v0)"));
    const Request pixel(assemble(R"(ps_3_0
        dcl_texcoord0 v4.xy
        dcl_texcoord1 v4.zw
        dcl_color v6
        dcl vPos.xy
        mad oC0, v4, v6, vPos.x)"));
    // Location 0 is the attribute, or the target.
    EXPECT_THAT(decorations(linked_vertex_shader(vertex, pixel), "Location"), ElementsAre(0, 4, 6, 13));
    EXPECT_THAT(decorations(pixel.spirv(), "Location"), ElementsAre(0, 4, 6, 13));
}

TEST(VaryingMaps, CarryFogThatNeitherShaderNames) {
    const Parameter1 given[] = {
        {ParameterName::fog_fragment_mode, ParameterType::immediate_constant, ParameterDataType::uint32, {3}},
        {ParameterName::fog_source, ParameterType::specialization_constant, ParameterDataType::uint32, {7}}};
    ParameterInfo fog{{}, given, 2};
    const Request vertex = Request(assemble("vs_1_1\ndcl_position v0\nmov oPos, v0")).with(fog);
    const Request pixel = Request(assemble("ps_1_1\nmov r0, c0")).with(fog);
    const std::string spirv = linked_vertex_shader(vertex, pixel);
    EXPECT_THAT(decorations(spirv, "SpecId"), ElementsAre(7));
    EXPECT_THAT(decorations(spirv, "Location"), ElementsAre(0, 11));
    EXPECT_THAT(decorations(pixel.spirv(), "Location"), ElementsAre(0, 11));
}

TEST(VaryingMaps, MoveTheOutputsOfLaterModelsAndFillWhatIsAbsent) {
    const Request vertex(assemble(read_file(source_path("tests/bindings/shaders/link.vertex.asm"))));
    const Request pixel(assemble(read_file(source_path("tests/bindings/shaders/link.pixel.asm"))));
    const std::string spirv = linked_vertex_shader(vertex, pixel);
    EXPECT_THAT(decorations(spirv, "Location"), ElementsAre(0, 1, 2));
    EXPECT_THAT(decorations(spirv, "Component"), ElementsAre(2));
    EXPECT_THAT(spirv, testing::Not(testing::HasSubstr("12345")));
}

TEST(VaryingMaps, CarryFogBetweenLaterModels) {
    Parameter1 given[] = {
        {ParameterName::fog_fragment_mode, ParameterType::immediate_constant, ParameterDataType::uint32, {3}},
        {ParameterName::fog_source, ParameterType::immediate_constant, ParameterDataType::uint32, {2}}};
    ParameterInfo fog{{}, given, 2};
    const Request vertex =
        Request(assemble("vs_4_0\ndcl_output_siv o0.xyzw, position\nmov o0.xyzw, l(0, 0, 0, 0)\nret")).with(fog);
    const Request pixel =
        Request(assemble("ps_4_0\ndcl_input_ps_siv linear noperspective v4.xyzw, position\ndcl_output o0.xyzw\n"
                         "mov o0.xyzw, v4.xyzw\nret"))
            .with(fog);
    EXPECT_EQ(summary(Signatures(vertex).output).back(), "FOG0 1 1");
    EXPECT_EQ(summary(Signatures(pixel).input).back(), "FOG0 5 1");
    EXPECT_THAT(decorations(linked_vertex_shader(vertex, pixel), "Location"), ElementsAre(5));
    EXPECT_THAT(decorations(pixel.spirv(), "Location"), ElementsAre(0, 5));
    given[1].words[0] = 1;
    EXPECT_THAT(decorations(vertex.spirv(), "Location"), ElementsAre()) << "it has no specular colour";
}

TEST(Scans, CallOneSampleMultisampledThoughTheModuleDoesNot) {
    Request request(read_file(source_path("tests/vkd3d-compat/quirks.one_sample.dxil")));
    EXPECT_THAT(descriptors_of(request),
                testing::Contains(testing::Field(&DescriptorInfo::resource_type, ResourceType::texture_2dms)));
    EXPECT_THAT(request.spirv(), testing::Not(testing::HasSubstr(" Sample ")));
}

TEST(Containers, AreTakenApartAndPutTogetherAgain) {
    std::string bytes = read_file(source_path("doc/examples/tint.dxil"));
    const Code code{bytes.data(), bytes.size()};
    DxbcDesc desc{};
    ASSERT_EQ(vkd3d_shader_parse_dxbc(&code, 0, &desc, nullptr), Result::ok);
    EXPECT_EQ(desc.size, bytes.size());
    Code written{};
    EXPECT_EQ(vkd3d_shader_serialize_dxbc(desc.section_count, desc.sections, &written, nullptr), Result::ok);
    EXPECT_EQ(take(written).substr(20), bytes.substr(20));
    vkd3d_shader_free_dxbc(&desc);

    Signature inputs{};
    ASSERT_EQ(vkd3d_shader_parse_input_signature(&code, &inputs, nullptr), Result::ok);
    EXPECT_EQ(vkd3d_shader_find_signature_element(&inputs, "texcoord", 0, 0), inputs.elements + 1);
    EXPECT_EQ(vkd3d_shader_find_signature_element(&inputs, "texcoord", 1, 0), nullptr);
    vkd3d_shader_free_shader_signature(&inputs);

    bytes.back() ^= 1;
    EXPECT_EQ(vkd3d_shader_parse_dxbc(&code, 0, &desc, nullptr), Result::invalid_argument);
    EXPECT_EQ(vkd3d_shader_parse_dxbc(&code, parse_dxbc_ignore_checksum, &desc, nullptr), Result::ok);
    vkd3d_shader_free_dxbc(&desc);
}

/// Without the checksum, which an unsigned file lacks.
std::string written(const VersionedRootSignatureDesc& signature) {
    Code code{};
    EXPECT_EQ(vkd3d_shader_serialize_root_signature(&signature, &code, nullptr), Result::ok);
    return take(code).substr(20);
}

TEST(RootSignatures, AreParsedConvertedAndWrittenAsByDxc) {
    const std::string newer = read_file(source_path("tests/api/shaders/root.v1_1.dxil"));
    const Code code{newer.data(), newer.size()};
    VersionedRootSignatureDesc parsed{};
    ASSERT_EQ(vkd3d_shader_parse_root_signature(&code, &parsed, nullptr), Result::ok);
    EXPECT_EQ(written(parsed), newer.substr(20));

    VersionedRootSignatureDesc converted{};
    EXPECT_EQ(vkd3d_shader_convert_root_signature(&converted, 2, &parsed), Result::invalid_argument);
    ASSERT_EQ(vkd3d_shader_convert_root_signature(&converted, 1, &parsed), Result::ok);
    EXPECT_EQ(written(converted), read_file(source_path("tests/api/shaders/root.v1_0.dxil")).substr(20));
    vkd3d_shader_free_root_signature(&converted);
    vkd3d_shader_free_root_signature(&parsed);
}

} // namespace
} // namespace d3dspv::test
