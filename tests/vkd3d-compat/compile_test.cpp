// How the structures and options of a request shape its module.
#include "request.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <cstdio>

namespace d3dspv::test {
namespace {

using namespace vkd3d;
using testing::ElementsAre, testing::HasSubstr, testing::Not;

Request counting_shader() {
    return Request(assemble(R"(cs_5_0
        dcl_constantbuffer cb0[1], immediateIndexed
        dcl_resource_raw t3
        dcl_uav_structured u1, 4
        dcl_temps 1
        dcl_thread_group 1, 1, 1
        imm_atomic_alloc r0.x, u1
        ld_raw r0.y, cb0[0].y, t3.xxxx
        store_structured u1.x, r0.x, l(0), r0.y
        ret)"));
}

Request tinting_shader() {
    return Request(read_file(source_path("doc/examples/tint.dxil")));
}

Request two_targets() {
    return Request(assemble(R"(ps_4_1
        dcl_output o0.xyzw
        dcl_output o1.xyzw
        mov o0.xyzw, l(1.0, 2.0, 3.0, 4.0)
        sampleinfo o1.xyzw, rasterizer.xxxx
        ret)"));
}

struct CountingInterface {
    std::vector<ResourceBinding> bindings = {
        {DescriptorType::srv, 0, 3, Visibility::all, BindingFlags::image, {9, 90, 1}},
        {DescriptorType::srv, 0, 3, Visibility::pixel, BindingFlags::buffer, {9, 91, 1}},
        {DescriptorType::srv, 0, 2, Visibility::compute, BindingFlags::buffer, {1, 10, 4}},
        {DescriptorType::srv, 0, 3, Visibility::all, BindingFlags::buffer, {9, 92, 1}},
        {DescriptorType::uav, 0, 1, Visibility::all, BindingFlags::buffer, {2, 20, 1}},
        {DescriptorType::cbv, 0, 0, Visibility::all, BindingFlags::buffer, {9, 93, 1}}};
    PushConstantBuffer constants{0, 0, Visibility::all, 32, 16};
    UavCounterBinding counter{0, 1, Visibility::all, {3, 30, 1}};
    InterfaceInfo info{{}, bindings.data(), 6, &constants, 1, nullptr, 0, &counter, 1};
};

TEST(DebugInfo, IsWrittenUnlessTheRequestStripsIt) {
    EXPECT_THAT(tinting_shader().spirv(), testing::AllOf(HasSubstr("\"TEXCOORD0\""), HasSubstr(".dxil\"")));
    EXPECT_THAT(tinting_shader().with(OptionName::strip_debug, 0).spirv(), HasSubstr("OpName"));
    EXPECT_THAT(tinting_shader().with(OptionName::strip_debug, 1).spirv(),
                Not(testing::ContainsRegex("OpName|OpString")));
}

TEST(Bindings, ByDefaultFollowEachOtherInSetZeroAsTexelBuffers) {
    const std::string spirv = counting_shader().spirv();
    EXPECT_THAT(decorations(spirv, "DescriptorSet"), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(decorations(spirv, "Binding"), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(spirv, HasSubstr("OpImageFetch"));
    EXPECT_THAT(spirv, HasSubstr("OpImageWrite"));
    EXPECT_THAT(spirv, HasSubstr("OpImageTexelPointer"));
}

TEST(Bindings, StorageBuffersAreForUavsAndCountersAlone) {
    const std::string spirv = counting_shader().with(OptionName::buffer_uav, 1).spirv();
    EXPECT_THAT(spirv, HasSubstr("OpImageFetch"));
    EXPECT_THAT(spirv, Not(HasSubstr("OpImageWrite")));
    EXPECT_THAT(spirv, Not(HasSubstr("OpImageTexelPointer")));
}

TEST(Bindings, TheFirstEntryThatFitsCountsAndPushConstantsComeBeforeAll) {
    CountingInterface interface;
    const std::string spirv = counting_shader().with(interface.info).spirv();
    EXPECT_THAT(decorations(spirv, "DescriptorSet"), ElementsAre(1, 2, 3));
    EXPECT_THAT(decorations(spirv, "Binding"), ElementsAre(10, 20, 30));
    EXPECT_THAT(spirv, HasSubstr("PushConstant"));
}

TEST(Bindings, OffsetsMoveTheElementAndDynamicOnesNeedDescriptorIndexing) {
    CountingInterface interface;
    std::vector<DescriptorOffset> offsets(interface.bindings.size());
    DescriptorOffsetInfo offset_info{{}, 48, 2, offsets.data()};
    Request request = counting_shader().with(interface.info).with(offset_info);
    offsets[2].static_offset = 100;
    const std::string fixed = request.spirv();
    EXPECT_THAT(fixed, testing::ContainsRegex("OpTypeArray .* %uint_104\n"));
    EXPECT_THAT(fixed, testing::ContainsRegex("OpAccessChain .* %uint_101\n"));

    offsets[2].dynamic_offset_index = 1;
    EXPECT_EQ(request.compile().result, Result::invalid_shader);
    const SpirvExtension extension = SpirvExtension::descriptor_indexing;
    SpirvTargetInfo target{.extensions = &extension, .extension_count = 1};
    EXPECT_THAT(request.with(target).spirv(), HasSubstr("OpTypeRuntimeArray"));
}

TEST(Bindings, ACountersOffsetIsInBytes) {
    CountingInterface interface;
    interface.counter.offset = 28;
    EXPECT_THAT(counting_shader().with(interface.info).spirv(),
                testing::ContainsRegex("OpImageTexelPointer .* %uint_7 %uint_0\n"));
    interface.counter.offset = 2;
    EXPECT_EQ(counting_shader().with(interface.info).compile().result, Result::invalid_argument);
}

TEST(Bindings, AnEmptyListLeavesTheDefaults) {
    CountingInterface interface;
    interface.info.binding_count = 0;
    EXPECT_THAT(decorations(counting_shader().with(interface.info).spirv(), "Binding"), ElementsAre(0, 1, 30));
}

TEST(Bindings, AResourceWithNoPlaceIsNamed) {
    CountingInterface interface;
    interface.counter.register_index = 2;
    const Answer answer = counting_shader().with(interface.info).compile();
    EXPECT_EQ(answer.result, Result::invalid_shader);
    EXPECT_THAT(answer.messages, HasSubstr("the counter of u1 of space 0 has no binding"));
}

TEST(Bindings, ATextureAndASamplerMayBeCombined) {
    const ResourceBinding constants{DescriptorType::cbv, 0, 0, Visibility::all, BindingFlags::buffer, {0, 1, 1}};
    const CombinedResourceSampler pair{0, 0, 0, 0, Visibility::pixel, BindingFlags::image, {0, 7, 1}};
    InterfaceInfo interface { {}, &constants, 1, nullptr, 0, &pair, 1 };
    const std::string spirv = tinting_shader().with(interface).spirv();
    EXPECT_THAT(decorations(spirv, "Binding"), ElementsAre(1, 7));
    EXPECT_THAT(spirv, Not(HasSubstr("OpTypeSampler")));
}

TEST(Bindings, AnEarlyShaderThatIsReadOnceGivesTheSameModuleAsOneThatIsScannedToo) {
    const std::vector<ResourceBinding> bindings = {
        {DescriptorType::cbv, 0, 0, Visibility::pixel, BindingFlags::buffer, {1, 10, 1}},
        {DescriptorType::srv, 0, 1, Visibility::pixel, BindingFlags::image, {1, 20, 2}},
        {DescriptorType::sampler, 0, 2, Visibility::vertex, 0, {9, 90, 1}},
        {DescriptorType::sampler, 0, 2, Visibility::pixel, 0, {1, 30, 1}}};
    for (const char* text :
         {"ps_1_1\ntex t2\nmad r0, t2, v1, c1", "ps_2_0\ndcl t3\ndcl_cube s2\ntexld r0, t3, s2\nmul oC0, r0, c1",
          "ps_3_0\ndcl_normal v4\ndcl_2d s2\ntexld r0, v4, s2\nmul oC0, r0, c1"}) {
        InterfaceInfo interface { {}, bindings.data(), 4 };
        Request request(assemble(text));
        const std::string once = request.with(interface).spirv();
        EXPECT_THAT(decorations(once, "Binding"), testing::UnorderedElementsAre(10, 20, 30)) << text;
        ScanDescriptorInfo scan{};
        EXPECT_EQ(request.with(scan).spirv(), once) << text;
        vkd3d_shader_free_scan_descriptor_info(&scan);
    }
}

TEST(Targets, FeaturesThatWineTurnsOffAreRefusedByName) {
    const std::string start =
        "ps_5_0\ndcl_sampler s0, mode_default\ndcl_resource_texture2d (float,float,float,float) t0\n"
        "dcl_input_ps linear v0.xyz\ndcl_output o0.xyzw\ndcl_temps 1\n";
    EXPECT_THAT(
        Request(assemble(start + "sample_cl_s o0.xyzw, null, v0.xyxx, t0.xyzw, s0, v0.z\nret")).compile().messages,
        HasSubstr("shaderResourceMinLod"));
    EXPECT_THAT(Request(assemble(start + "sample_l_s o0.xyzw, r0.x, v0.xyxx, t0.xyzw, s0, v0.z\n"
                                         "check_access_fully_mapped o0.x, r0.x\nret"))
                    .compile()
                    .messages,
                HasSubstr("shaderResourceResidency"));
}

TEST(Targets, FogIsNotClampedAndTextureTypesOverrideNoDeclaration) {
    EXPECT_THAT(Request(assemble("vs_2_0\ndcl_position v0\nmov oPos, v0\nmov oFog, v0.x")).spirv(),
                Not(HasSubstr("NMin")));
    D3dbcSourceInfo source{};
    source.texture_dimensions.fill(ResourceType::texture_2d);
    EXPECT_THAT(Request(assemble("ps_2_0\ndcl t0\ndcl_cube s0\ntexld r0, t0, s0\nmov oC0, r0")).with(source).spirv(),
                HasSubstr("Cube"));
}

TEST(Targets, DoublesNeedTheirFeatureOnceTheCallerCanNameIt) {
    Request request(assemble(R"(ps_5_0
        dcl_globalFlags enableDoublePrecisionFloatOps
        dcl_constantbuffer cb0[1], immediateIndexed
        dcl_output o0.x
        dtof o0.x, cb0[0].xyxy
        ret)"));
    EXPECT_THAT(request.spirv(), HasSubstr("Float64"));
    EXPECT_EQ(request.with(OptionName::api_version, 11).compile().result, Result::invalid_shader);
    EXPECT_THAT(request.with(OptionName::feature, FeatureFlags::float64).spirv(), HasSubstr("Float64"));
}

TEST(Targets, AShaderThatDeclaresMoreFormatsReadsWithoutOne) {
    Request request(assemble(R"(ps_5_0
        dcl_uav_typed_buffer (float,float,float,float) u0
        dcl_output o0.xyzw
        ld_uav_typed o0.xyzw, l(0, 0, 0, 0), u0.xyzw
        ret)"));
    EXPECT_THAT(request.spirv(), HasSubstr("R32f"));
    EXPECT_THAT(request.with(OptionName::typed_uav, 1).spirv(), Not(HasSubstr("R32f")));
    EXPECT_THAT(Request(read_file(source_path("tests/behaviour/shaders/typed_buffers.dxil"))).spirv(),
                HasSubstr("StorageImageReadWithoutFormat"));
}

TEST(Targets, NameTheEntryPointAndOverrideDenormals) {
    const SpirvExtension extension = SpirvExtension::float_controls;
    SpirvTargetInfo target{.entry_point = "shade", .extensions = &extension, .extension_count = 1};
    ScanDenormalModeInfo modes{};
    Request request = tinting_shader().with(target).with(modes);
    EXPECT_THAT(request.spirv(), HasSubstr("\"shade\""));
    EXPECT_EQ(modes.f64_denormal_mode, DenormalMode::preserve);
    EXPECT_THAT(request.with(OptionName::denormal_mode_f32, 1).spirv(), HasSubstr("DenormPreserve 32"));
    EXPECT_THAT(request.with(OptionName::denormal_mode_f32, 2).spirv(), HasSubstr("DenormFlushToZero 32"));
    EXPECT_THAT(request.with(OptionName::denormal_mode_f32, 0).spirv(), Not(HasSubstr("Denorm")));
}

TEST(Targets, DiscardDemotesOnlyWithTheExtension) {
    Request request(assemble("ps_4_0\ndcl_input_ps linear v0.x\ndiscard_nz v0.x\nret"));
    EXPECT_THAT(request.spirv(), Not(HasSubstr("Demote")));
    const SpirvExtension extension = SpirvExtension::demote_to_helper_invocation;
    SpirvTargetInfo target{.extensions = &extension, .extension_count = 1};
    EXPECT_THAT(request.with(target).spirv(), HasSubstr("Demote"));
}

TEST(Targets, BlendingAndSwizzlesReachTheOutputs) {
    const uint32_t swizzle = 0x03030201;
    SpirvTargetInfo target{.dual_source_blending = true};
    Request request = two_targets().with(target);
    const std::string blended = request.spirv();
    EXPECT_THAT(decorations(blended, "Location"), ElementsAre(0, 0));
    EXPECT_THAT(decorations(blended, "Index"), testing::Contains(1));
    target = {.output_swizzles = &swizzle, .output_swizzle_count = 1};
    EXPECT_NE(request.spirv(), two_targets().spirv());
}

TEST(Parameters, TheNewerListReplacesTheOlder) {
    const Parameter older{ParameterName::rasterizer_sample_count, ParameterType::specialization_constant,
                          ParameterDataType::uint32, 5};
    SpirvTargetInfo target{.parameters = &older, .parameter_count = 1};
    Request request = two_targets().with(target);
    EXPECT_THAT(decorations(request.spirv(), "SpecId"), ElementsAre(5));

    const Parameter1 newer{older.name, ParameterType::buffer, older.data_type, {2, 6, 16}};
    ParameterInfo parameters{{}, &newer, 1};
    const std::string spirv = request.with(parameters).spirv();
    EXPECT_THAT(decorations(spirv, "SpecId"), ElementsAre());
    EXPECT_THAT(decorations(spirv, "DescriptorSet"), ElementsAre(2));
    EXPECT_THAT(decorations(spirv, "Binding"), ElementsAre(6));
}

TEST(Parameters, AFamilyKeepsItsNumbers) {
    const Parameter1 given[] = {
        {ParameterName::clip_plane_mask, ParameterType::immediate_constant, ParameterDataType::uint32, {0x80}},
        {ParameterName{13}, ParameterType::specialization_constant, ParameterDataType::float32_vec4, {40}}};
    ParameterInfo parameters{{}, given, 2};
    const std::string spirv = Request(assemble("vs_1_1\ndcl_position v0\nmov oPos, v0")).with(parameters).spirv();
    EXPECT_THAT(decorations(spirv, "SpecId"), ElementsAre(40, 41, 42, 43));
}

TEST(TransformFeedback, KeepsGapsAndStrides) {
    const TransformFeedbackElement elements[] = {{0, nullptr, 0, 0, 2, 1}, {0, "texcoord", 1, 1, 2, 1}};
    const uint32_t strides[] = {0, 64};
    TransformFeedbackInfo feedback{{}, elements, 2, strides, 2};
    const std::string spirv =
        Request(assemble(read_file(source_path("tests/support/whole_target.asm")))).with(feedback).spirv();
    EXPECT_THAT(decorations(spirv, "XfbBuffer"), ElementsAre(1));
    EXPECT_THAT(decorations(spirv, "XfbStride"), ElementsAre(64));
    EXPECT_THAT(decorations(spirv, "Offset"), testing::Contains(8));
}

TEST(Listings, MayStartWithTheSignatures) {
    Request request = tinting_shader().with(OptionName::formatting, Formatting::io_signatures);
    request.target_type = TargetType::d3d_asm;
    EXPECT_THAT(request.compile().code, testing::StartsWith("ps_6_0\n.input\n"
                                                            ".param SV_Position.xyzw, v0, float, POS\n"
                                                            ".param TEXCOORD.xy, v1.xy, float\n.output\n"
                                                            ".param SV_Target.xyzw, o0.xyzw, float, TARGET\n.text\n"));
}

TEST(Listings, OfSpirvNeedSpirvTools) {
    Request request = tinting_shader();
    request.target_type = TargetType::spirv_text;
    if constexpr (D3DSPV_HAS_SPIRV_TEXT) {
        EXPECT_THAT(request.compile().code, testing::AllOf(testing::StartsWith("; SPIR-V"), HasSubstr("%float")));
        EXPECT_THAT(request.with(OptionName::formatting, Formatting::raw_ids).compile().code,
                    testing::AllOf(testing::StartsWith("OpCapability"), Not(HasSubstr("%float"))));
    } else {
        EXPECT_EQ(request.compile().result, Result::not_implemented);
    }
}

TEST(Listings, LegacyBytecodeNeedsNoSize) {
    Request request(assemble("vs_1_1"));
    request.target_type = TargetType::d3d_asm;
    CompileInfo info = request.info();
    info.source.size = SIZE_MAX;
    Code code{};
    EXPECT_EQ(vkd3d_shader_compile(&info, &code, nullptr), Result::ok);
    EXPECT_EQ(take(code), "vs_1_1\n");
}

std::string logged;

void keep_log(const char* format, va_list arguments) {
    std::array<char, 200> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    logged += line.data();
}

TEST(Failures, GoToTheCallerOrElseToTheLog) {
    Request request(assemble("vs_1_1").substr(0, 4));
    vkd3d_shader_set_log_callback(keep_log);
    EXPECT_EQ(request.compile().result, Result::invalid_shader);
    EXPECT_THAT(request.compile().messages, HasSubstr("cut off"));
    EXPECT_EQ(logged, "");
    request.log_level = LogLevel::none;
    EXPECT_EQ(request.compile().messages, "");
    EXPECT_THAT(logged, HasSubstr("cut off"));
    vkd3d_shader_set_log_callback(nullptr);
}

TEST(Failures, AWrongRequestIsAnInvalidArgument) {
    Code code{};
    char* messages = nullptr;
    EXPECT_EQ(vkd3d_shader_compile(nullptr, &code, &messages), Result::invalid_argument);
    vkd3d_shader_free_messages(messages);
    Request request = tinting_shader();
    request.source.back() ^= 1;
    EXPECT_EQ(request.compile().result, Result::invalid_argument);
    request = tinting_shader();
    request.target_type = TargetType::none;
    EXPECT_EQ(request.compile().result, Result::invalid_argument);
}

} // namespace
} // namespace d3dspv::test
