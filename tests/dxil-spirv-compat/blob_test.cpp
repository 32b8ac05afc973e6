// Parsing a blob, and what it says about itself.
#include "caller.h"

#include <gmock/gmock.h>

#include <map>

namespace d3dspv::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::StartsWith, testing::StrEq, testing::UnorderedElementsAre;

std::vector<std::string> names_of(const Blob& blob, auto get_name) {
    unsigned count = 0;
    EXPECT_EQ(dxil_spv_parsed_blob_get_num_entry_points(blob.get(), &count), DXIL_SPV_SUCCESS);
    std::vector<std::string> names;
    for (const char* name = nullptr; get_name(blob.get(), static_cast<unsigned>(names.size()), &name) == 0;)
        names.emplace_back(name);
    EXPECT_EQ(names.size(), count);
    return names;
}

TEST(Blob, GivesItsStage) {
    const std::map<std::string, dxil_spv_shader_stage> stages = {
        {dxil("varyings.vertex"), DXIL_SPV_STAGE_VERTEX}, {dxil("varyings.hull"), DXIL_SPV_STAGE_HULL},
        {dxil("varyings.domain"), DXIL_SPV_STAGE_DOMAIN}, {dxil("varyings.pixel"), DXIL_SPV_STAGE_PIXEL},
        {dxil("varyings.mesh"), DXIL_SPV_STAGE_MESH},     {dxil("bindings.raw"), DXIL_SPV_STAGE_COMPUTE},
        {assemble("vs_4_0\nret"), DXIL_SPV_STAGE_VERTEX}, {assemble("ps_5_1\nret"), DXIL_SPV_STAGE_PIXEL}};
    for (const auto& [bytes, stage] : stages)
        EXPECT_EQ(dxil_spv_parsed_blob_get_shader_stage(parse(bytes).get()), stage);
}

TEST(Blob, MayHaveAWrongChecksum) {
    for (std::string bytes : {dxil("bindings.raw"), assemble("vs_4_0\nret")}) {
        const std::string code = Conversion(bytes).code();
        bytes[4] ^= 1;
        EXPECT_EQ(Conversion(bytes).code(), code);
    }
}

TEST(Blob, OfAPlainShaderHasOneEntryPoint) {
    EXPECT_THAT(names_of(parse(dxil("bindings.raw")), dxil_spv_parsed_blob_get_entry_point_name), ElementsAre("raw"));
    EXPECT_THAT(names_of(parse(assemble("vs_4_0\nret")), dxil_spv_parsed_blob_get_entry_point_demangled_name),
                ElementsAre("main"));
}

TEST(Blob, OfALibraryFindsAnEntryPointByEitherName) {
    const std::string library = ray_library();
    const Blob blob = parse(library);
    EXPECT_THAT(names_of(blob, dxil_spv_parsed_blob_get_entry_point_demangled_name),
                UnorderedElementsAre("generate", "shade", "escape", "worker"));
    unsigned index = 0;
    ASSERT_EQ(dxil_spv_parsed_blob_get_entry_index_by_name(blob.get(), "escape", &index), DXIL_SPV_SUCCESS);
    const std::string mangled = names_of(blob, dxil_spv_parsed_blob_get_entry_point_name).at(index);
    EXPECT_THAT(mangled, HasSubstr("?escape@@"));
    for (const char* name : {"escape", mangled.c_str()}) {
        EXPECT_EQ(dxil_spv_parsed_blob_get_shader_stage_for_entry(blob.get(), name), DXIL_SPV_STAGE_MISS);
        Conversion conversion(blob);
        dxil_spv_converter_set_entry_point(conversion.get(), name);
        EXPECT_THAT(conversion.listing(), HasSubstr("OpEntryPoint MissKHR"));
        const char* compiled = nullptr;
        ASSERT_EQ(dxil_spv_converter_get_compiled_entry_point(conversion.get(), &compiled), DXIL_SPV_SUCCESS);
        EXPECT_EQ(compiled, mangled);
    }
    EXPECT_NE(dxil_spv_parsed_blob_get_entry_index_by_name(blob.get(), "absent", &index), DXIL_SPV_SUCCESS);
    Conversion absent(blob);
    dxil_spv_converter_set_entry_point(absent.get(), "absent");
    EXPECT_THAT(absent.refusal(DXIL_SPV_ERROR_INVALID_ARGUMENT), HasSubstr("no entry point"));
}

TEST(Blob, GivesSubobjectsWhoseRootSignaturesOutliveIt) {
    const std::string library = ray_library();
    Blob blob = parse(library);
    std::map<std::string, dxil_spv_rdat_subobject> named;
    for (unsigned i = 0; i < dxil_spv_parsed_blob_get_num_rdat_subobjects(blob.get()); ++i) {
        dxil_spv_rdat_subobject subobject{};
        dxil_spv_parsed_blob_get_rdat_subobject(blob.get(), i, &subobject);
        named[subobject.subobject_name] = subobject;
    }
    const auto exports_of = [&](const char* name) {
        return std::vector(named[name].exports, named[name].exports + named[name].num_exports);
    };
    ASSERT_EQ(named.size(), 7);
    EXPECT_THAT(named["state"].args, ElementsAre(1, 0));
    EXPECT_THAT(named["sizes"].args, ElementsAre(12, 8));
    EXPECT_EQ(named["pipeline"].kind, DXIL_SPV_RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG1);
    EXPECT_THAT(named["pipeline"].args, ElementsAre(2, 0x200));
    EXPECT_THAT(exports_of("group"), ElementsAre(StrEq(""), StrEq("shade"), StrEq("")));
    EXPECT_THAT(exports_of("association"), ElementsAre(StrEq("local_root"), StrEq("shade"), StrEq("escape")));
    EXPECT_EQ(named["local_root"].kind, DXIL_SPV_RDAT_SUBOBJECT_KIND_LOCAL_ROOT_SIGNATURE);

    blob.reset();
    const auto* payload = static_cast<const char*>(named["local_root"].payload);
    ASSERT_TRUE(payload > library.data() && payload + named["local_root"].payload_size <= &library.back());
    // A root signature starts with its version and its number of parameters.
    EXPECT_EQ(std::string(payload, 8), std::string("\2\0\0\0\2\0\0\0", 8));
}

TEST(Blob, MayHaveSubobjectsAndNoEntryPoint) {
    const std::string library = dxil("subobjects");
    const Blob blob = parse(library);
    EXPECT_EQ(dxil_spv_parsed_blob_get_num_rdat_subobjects(blob.get()), 1);
    EXPECT_THAT(names_of(blob, dxil_spv_parsed_blob_get_entry_point_name), testing::IsEmpty());
    EXPECT_EQ(dxil_spv_parsed_blob_get_shader_stage(blob.get()), DXIL_SPV_STAGE_UNKNOWN);
    EXPECT_THAT(Conversion(blob).refusal(DXIL_SPV_ERROR_INVALID_ARGUMENT), HasSubstr("no entry point"));
}

TEST(Blob, ServesSeveralConvertersAfterItsBytesAreGone) {
    const Blob blob = parse(dxil("bindings.sampled"));
    Conversion first(blob);
    Conversion second(blob);
    const std::string code = first.code();
    EXPECT_EQ(second.code(), code);
    EXPECT_EQ(first.code(), code);
}

TEST(Blob, IsScannedForTheResourcesThatItUses) {
    using Questions = std::vector<std::vector<unsigned>>;
    static constexpr auto note = [](void* userdata, const dxil_spv_d3d_binding* question, auto* /*answer*/) {
        EXPECT_EQ(question->stage, DXIL_SPV_STAGE_COMPUTE);
        static_cast<Questions*>(userdata)->push_back({question->kind, question->register_index, question->range_size});
        return DXIL_SPV_TRUE;
    };
    const auto note_uav = [](void* userdata, const dxil_spv_uav_d3d_binding* question, auto* answer) {
        return note(userdata, &question->d3d_binding, answer);
    };
    const Blob blob = parse(dxil("bindings.sampled"));
    Questions questions;
    EXPECT_EQ(dxil_spv_parsed_blob_scan_resources(blob.get(), note, note, note, note_uav, &questions), 0);
    EXPECT_THAT(questions, UnorderedElementsAre(ElementsAre(DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE, 1, 1),
                                                ElementsAre(DXIL_SPV_RESOURCE_KIND_RAW_BUFFER, 0, 1),
                                                ElementsAre(DXIL_SPV_RESOURCE_KIND_CONSTANT_BUFFER, 0, 1),
                                                ElementsAre(DXIL_SPV_RESOURCE_KIND_SAMPLER, 0, UINT32_MAX)));
    EXPECT_EQ(Conversion(blob).code(), Conversion(dxil("bindings.sampled")).code());
}

TEST(Blob, GivesItsBitcodeAndItsListing) {
    const std::string bytes = dxil("bindings.raw");
    const Blob blob = parse(bytes);
    const void* data = nullptr;
    size_t size = 0;
    const char* text = nullptr;
    ASSERT_EQ(dxil_spv_parsed_blob_get_raw_ir(blob.get(), &data, &size), DXIL_SPV_SUCCESS);
    EXPECT_EQ(std::string(static_cast<const char*>(data), size), bytes.substr(bytes.find("BC\xc0\xde")));
    ASSERT_EQ(dxil_spv_parsed_blob_get_disassembled_ir(blob.get(), &text), DXIL_SPV_SUCCESS);
    EXPECT_THAT(text, HasSubstr("define void @raw()"));

    const Log log;
    const Blob dxbc = parse(assemble("vs_4_0\nret"));
    EXPECT_EQ(dxil_spv_parsed_blob_get_raw_ir(dxbc.get(), &data, &size), DXIL_SPV_ERROR_NO_DATA);
    ASSERT_EQ(dxil_spv_parsed_blob_get_disassembled_ir(dxbc.get(), &text), DXIL_SPV_SUCCESS);
    EXPECT_THAT(text, HasSubstr("vs_4_0\n"));
}

TEST(Blob, OfAWorkGraphIsRefusedByName) {
    const std::string library = ray_library();
    const Blob blob = parse(library);
    Conversion conversion(blob);
    dxil_spv_converter_set_entry_point(conversion.get(), "worker");
    EXPECT_THAT(conversion.refusal(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE), HasSubstr("work graph"));

    const Log log;
    unsigned index = 0;
    dxil_spv_node_input_data input{};
    ASSERT_EQ(dxil_spv_parsed_blob_get_entry_index_by_name(blob.get(), "worker", &index), DXIL_SPV_SUCCESS);
    EXPECT_EQ(dxil_spv_parsed_blob_get_entry_point_node_input(blob.get(), index, &input),
              DXIL_SPV_ERROR_UNSUPPORTED_FEATURE);
    EXPECT_THAT(log.errors, HasSubstr("work graph"));
}

TEST(Blob, OfShaderModels1To3IsRefused) {
    const std::string vs_1_1("\x01\x01\xfe\xff\xff\xff\x00\x00", 8);
    const Log log;
    dxil_spv_parsed_blob blob = nullptr;
    EXPECT_EQ(dxil_spv_parse_dxil_blob(vs_1_1.data(), vs_1_1.size(), &blob), DXIL_SPV_ERROR_PARSER);
    EXPECT_EQ(blob, nullptr);
    EXPECT_THAT(log.errors, StartsWith("d3dspv: Direct3D 12 does not take shaders of models 1 to 3"));
}

} // namespace
} // namespace d3dspv::test
