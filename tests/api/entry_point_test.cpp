// DXIL libraries: their entry points and subobjects.
#include "api/objects.h"
#include "support/spirv.h"

#include <cstring>
#include <map>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StrEq;

class EntryPoints : public testing::Test {
protected:
    const d3dspv_entry_point& entry(const std::string& name) const {
        uint32_t index = 0;
        while (d3dspv_shader_get_entry_point(library.get(), index)->name != name)
            ++index;
        return *d3dspv_shader_get_entry_point(library.get(), index);
    }

    static Module compile(const d3dspv_shader* shader, const char* name = nullptr, const void* next = nullptr) {
        const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .next = next, .entry_point = name};
        d3dspv_module* module = nullptr;
        char* messages = nullptr;
        d3dspv_shader_compile(shader, &info, &module, &messages);
        EXPECT_EQ(take_messages(messages), "");
        return Module(module);
    }

    static std::string refusal(const d3dspv_shader* shader, const char* name,
                               d3dspv_result expected = D3DSPV_ERROR_INVALID_ARGUMENT) {
        const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .entry_point = name};
        return failure_of(expected, d3dspv_shader_compile, d3dspv_module_free, shader, &info);
    }

    std::map<std::string, d3dspv_subobject> subobjects() const {
        std::map<std::string, d3dspv_subobject> found;
        for (uint32_t i = 0; const d3dspv_subobject* each = d3dspv_container_get_subobject(container.get(), i); ++i)
            found[each->name] = *each;
        return found;
    }

    Source source = read_source("tests/api/shaders/rays.dxil");
    d3dspv_source_info source_info = source.info();
    std::shared_ptr<d3dspv_shader> library = parse_shader(source);
    std::shared_ptr<d3dspv_container> container = make(d3dspv_container_parse, d3dspv_container_free, &source_info);
};

TEST_F(EntryPoints, AreListedWithTheirStagesAndSizes) {
    EXPECT_EQ(d3dspv_shader_get_properties(library.get())->stage, D3DSPV_STAGE_LIBRARY);
    ASSERT_NE(d3dspv_shader_get_entry_point(library.get(), 3), nullptr);
    EXPECT_EQ(d3dspv_shader_get_entry_point(library.get(), 4), nullptr);
    const auto facts = [&](const char* name) {
        const d3dspv_shader_properties& properties = *d3dspv_shader_get_properties(entry(name).shader);
        return std::tuple(properties.stage, properties.payload_size, properties.attribute_size);
    };
    EXPECT_EQ(facts("generate"), std::tuple(D3DSPV_STAGE_RAY_GENERATION, 0U, 0U));
    EXPECT_EQ(facts("shade"), std::tuple(D3DSPV_STAGE_CLOSEST_HIT, 12U, 8U));
    EXPECT_EQ(facts("escape"), std::tuple(D3DSPV_STAGE_MISS, 12U, 0U));
    EXPECT_EQ(facts("worker"), std::tuple(D3DSPV_STAGE_NODE, 0U, 0U));
    EXPECT_THAT(entry("generate").mangled_name, StrEq("\1?generate@@YAXXZ"));
}

TEST_F(EntryPoints, AreChosenByEitherNameOrCompiledThemselves) {
    const d3dspv_entry_point& shade = entry("shade");
    const Module module = compile(shade.shader);
    check_validity(module, {}, "shade");
    EXPECT_THAT(disassemble(module.words()), HasSubstr("OpEntryPoint ClosestHit"));
    EXPECT_EQ(compile(library.get(), "shade").text(), module.text());
    EXPECT_EQ(compile(library.get(), shade.mangled_name).text(), module.text());
    EXPECT_EQ(compile(shade.shader, "shade").text(), module.text());
}

TEST_F(EntryPoints, AreReadLaterInAnyOrderAndOutliveTheSource) {
    std::map<std::string, std::string> alone;
    for (const char* name : {"generate", "shade", "escape"})
        alone[name] = compile(parse_shader(source).get(), name).text();
    std::fill(source.bytes.begin(), source.bytes.end(), '\0');
    EXPECT_EQ(*d3dspv_shader_get_stage(entry("escape").shader), D3DSPV_STAGE_MISS);
    const d3dspv_resource* resource = d3dspv_shader_get_resource(entry("generate").shader, 0);
    ASSERT_NE(resource, nullptr);
    for (const char* name : {"escape", "shade", "shade", "generate", "escape"})
        EXPECT_EQ(compile(library.get(), name).text(), alone[name]) << name;
    EXPECT_EQ(d3dspv_shader_get_resource(entry("generate").shader, 0), resource);
}

TEST_F(EntryPoints, ThatCannotBeCompiledAreNamed) {
    EXPECT_THAT(refusal(library.get(), nullptr), HasSubstr("4 entry points"));
    EXPECT_THAT(refusal(library.get(), "shadow"),
                testing::AllOf(HasSubstr("no entry point shadow"), HasSubstr("escape")));
    EXPECT_THAT(refusal(entry("shade").shader, "escape"), HasSubstr("another entry point"));
    EXPECT_THAT(refusal(parse_shader(read_source("doc/examples/tint.dxil")).get(), "other"),
                HasSubstr("not a library"));
    const std::string node = refusal(library.get(), "worker", D3DSPV_ERROR_UNSUPPORTED);
    EXPECT_THAT(node, testing::ContainsRegex("rays.dxil: worker: .*work.graph"));
    EXPECT_EQ(refusal(entry("worker").shader, nullptr, D3DSPV_ERROR_UNSUPPORTED), node);
}

TEST_F(EntryPoints, ComeWithSubobjects) {
    std::map<std::string, d3dspv_subobject> found = subobjects();
    EXPECT_EQ(found.size(), 7U);
    EXPECT_EQ(std::pair(found["state"].kind, found["state"].flags), std::pair(D3DSPV_SUBOBJECT_STATE_CONFIG, 1U));
    EXPECT_EQ(std::pair(found["sizes"].max_payload_size, found["sizes"].max_attribute_size), std::pair(12U, 8U));
    EXPECT_EQ(std::pair(found["pipeline"].max_recursion_depth, found["pipeline"].flags), std::pair(2U, 0x200U));
    const d3dspv_subobject& group = found["group"];
    EXPECT_THAT((std::array{group.any_hit, group.closest_hit, group.intersection}),
                ElementsAre(StrEq(""), StrEq("shade"), StrEq("")));
    const d3dspv_subobject& association = found["association"];
    EXPECT_STREQ(association.subobject, "local_root");
    EXPECT_THAT(std::vector(association.exports, association.exports + association.export_count),
                ElementsAre(StrEq("shade"), StrEq("escape")));
}

TEST_F(EntryPoints, ReadALocalRootSignatureFromTheShaderRecord) {
    const d3dspv_subobject local = subobjects()["local_root"];
    const d3dspv_source_info stored{D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, nullptr, local.root_signature,
                                    local.root_signature_size};
    const auto signature = make(d3dspv_root_signature_parse, d3dspv_root_signature_free, &stored);
    const auto layout = make(d3dspv_layout_create, d3dspv_layout_free, signature.get(), nullptr);
    const Module module = compile(library.get(), "shade", d3dspv_layout_get_properties(layout.get())->binding_info);
    check_validity(module, {}, "shade");
    EXPECT_THAT(disassemble(module.words()), HasSubstr("ShaderRecordBuffer"));
    EXPECT_THAT(module.bindings(), testing::IsEmpty());
}

TEST_F(EntryPoints, DamagedSubobjectsAreLeftOutWithAWarning) {
    const size_t start = source.bytes.find("RDAT");
    uint32_t size = 0;
    std::memcpy(&size, &source.bytes[start + 4], sizeof size);
    size_t warning_count = 0;
    for (size_t offset = start + 8; offset < start + 8 + size; offset += 4) {
        Source damaged{.bytes = source.bytes, .flags = D3DSPV_SOURCE_IGNORE_CHECKSUM};
        std::memset(&damaged.bytes[offset], 0xfe, 4);
        const d3dspv_source_info info = damaged.info();
        d3dspv_container* parsed = nullptr;
        char* messages = nullptr;
        EXPECT_EQ(d3dspv_container_parse(&info, &parsed, &messages), D3DSPV_OK);
        const bool warns = take_messages(messages).find("subobjects are left out") != std::string::npos;
        EXPECT_TRUE(!warns || !d3dspv_container_get_subobject(parsed, 0));
        warning_count += warns;
        d3dspv_container_free(parsed);
    }
    EXPECT_GT(warning_count, 10U);
}

} // namespace
} // namespace d3dspv::test
