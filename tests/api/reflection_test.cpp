// What the API tells of a shader, before and after compiling it.
#include "api/objects.h"
#include "api/shaders.h"

#include "support/spirv.h"

#include <map>
#include <set>
#include <sstream>
#include <tuple>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

using Place = std::pair<uint32_t, uint32_t>;

/// The set and binding of each variable, as the module itself has them.
std::set<Place> decorated_places(const Module& module) {
    std::map<std::string, Place> variables;
    std::istringstream lines(disassemble(module.words()));
    for (std::string line; std::getline(lines, line);) {
        std::string opcode;
        std::string variable;
        std::string decoration;
        uint32_t value = 0;
        std::istringstream(line) >> opcode >> variable >> decoration >> value;
        if (opcode == "OpDecorate" && decoration == "DescriptorSet")
            variables[variable].first = value;
        else if (opcode == "OpDecorate" && decoration == "Binding")
            variables[variable].second = value;
    }
    std::set<Place> places;
    for (const auto& [variable, place] : variables)
        places.insert(place);
    return places;
}

/// Each as its register letter, space, first register, count, flags and descriptor type.
auto ranges_of(const Module& module) {
    std::vector<std::tuple<char, uint32_t, uint32_t, uint32_t, uint32_t, d3dspv_descriptor_type>> ranges;
    for (const d3dspv_binding& each : module.bindings())
        ranges.emplace_back("tubs"[each.register_class], each.space, each.first_register, each.count, each.flags,
                            each.descriptor_type);
    return ranges;
}

TEST(Reflection, GivesEachRangeItsRegistersAndType) {
    using testing::FieldsAre;
    for (const Source& source : both_containers("resource_arrays")) {
        EXPECT_THAT(
            ranges_of(translate(source)),
            UnorderedElementsAre(FieldsAre('b', 0, 0, 1, 0, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER),
                                 FieldsAre('b', 0, 1, 4, 0, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER),
                                 FieldsAre('s', 0, 2, 4, 0, D3DSPV_DESCRIPTOR_SAMPLER),
                                 FieldsAre('t', 0, 3, 4, 0, D3DSPV_DESCRIPTOR_SAMPLED_IMAGE),
                                 FieldsAre('t', 1, 5, D3DSPV_UNBOUNDED, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('t', 2, 0, D3DSPV_UNBOUNDED, 0, D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER),
                                 FieldsAre('u', 0, 0, 1, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 0, 1, 4, 0, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 0, 1, 4, D3DSPV_BINDING_COUNTER, D3DSPV_DESCRIPTOR_STORAGE_BUFFER),
                                 FieldsAre('u', 3, 0, 4, 0, D3DSPV_DESCRIPTOR_STORAGE_IMAGE)));
    }
}

TEST(Reflection, AHeapHasABindingForEachDescriptorType) {
    std::set<d3dspv_descriptor_type> types;
    for (const d3dspv_binding& binding : translate(behaviour_shader("heaps.dxil")).bindings()) {
        if (binding.flags & D3DSPV_BINDING_HEAP) {
            EXPECT_EQ(binding.count, D3DSPV_UNBOUNDED);
            types.insert(binding.descriptor_type);
        }
    }
    EXPECT_THAT(types, ElementsAre(D3DSPV_DESCRIPTOR_SAMPLER, D3DSPV_DESCRIPTOR_SAMPLED_IMAGE,
                                   D3DSPV_DESCRIPTOR_STORAGE_IMAGE, D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER,
                                   D3DSPV_DESCRIPTOR_UNIFORM_BUFFER, D3DSPV_DESCRIPTOR_STORAGE_BUFFER));
}

TEST(Reflection, BindingsNeverCollideAndCoverTheModules) {
    for (const Source& source : all_behaviour_shaders()) {
        SCOPED_TRACE(source.name);
        const Module module = translate(source);
        std::set<Place> reported;
        for (const d3dspv_binding& binding : module.bindings()) {
            EXPECT_TRUE(reported.insert({binding.set, binding.binding}).second);
            EXPECT_EQ(binding.set, module.properties().stage == D3DSPV_STAGE_PIXEL ? 1 : 0);
        }
        EXPECT_THAT(decorated_places(module), testing::IsSubsetOf(reported));
    }
}

TEST(Reflection, GivesTheStageAndModel) {
    const auto describe = [](const char* file) {
        const d3dspv_shader_properties properties = translate(behaviour_shader(file)).properties();
        return std::tuple(properties.stage, properties.model_major, properties.model_minor, properties.group_size[0]);
    };
    EXPECT_EQ(describe("transform.asm"), std::tuple(D3DSPV_STAGE_VERTEX, 4, 0, 0));
    EXPECT_EQ(describe("resource_arrays.asm"), std::tuple(D3DSPV_STAGE_COMPUTE, 5, 1, 4));
    EXPECT_EQ(describe("tint.dxil"), std::tuple(D3DSPV_STAGE_PIXEL, 6, 0, 0));
    EXPECT_EQ(describe("half.dxil"), std::tuple(D3DSPV_STAGE_COMPUTE, 6, 2, 64));
}

TEST(Reflection, GivesTheWaveSize) {
    const auto sizes = [](const Source& source) {
        const d3dspv_shader_properties properties = translate(source).properties();
        return std::pair(properties.min_wave_size, properties.max_wave_size);
    };
    EXPECT_EQ(sizes(behaviour_shader("waves.dxil")), std::pair(0U, 0U));
    EXPECT_EQ(sizes(read_source("tests/api/shaders/wave_size.dxil")), std::pair(32U, 32U));
    EXPECT_EQ(sizes(read_source("tests/api/shaders/wave_size_range.dxil")), std::pair(16U, 64U));
}

Source api_shader(const std::string& file) {
    return read_source("tests/api/shaders/" + file);
}

d3dspv_shader_properties parsed_properties(const std::string& file) {
    return *d3dspv_shader_get_properties(parse_shader(api_shader(file)).get());
}

TEST(Reflection, GivesThePreferredWaveSize) {
    EXPECT_EQ(parsed_properties("wave_size_range.dxil").preferred_wave_size, 32U);
    EXPECT_EQ(translate(api_shader("wave_size_range.dxil")).properties().preferred_wave_size, 32U);
    EXPECT_EQ(parsed_properties("wave_size.dxil").preferred_wave_size, 0U);
}

TEST(Reflection, NoticesAShaderThatUsesOnlyTheFirstWordOfItsBallots) {
    EXPECT_EQ(parsed_properties("ballots.first_word.dxil").traits, D3DSPV_TRAIT_ASSUMES_32_LANES);
    EXPECT_EQ(translate(api_shader("ballots.first_word.dxil")).properties().traits, 0U);
    for (const char* file :
         {"ballots.two_words.dxil", "ballots.indexed.dxil", "ballots.counted.dxil", "wave_size.dxil"})
        EXPECT_EQ(parsed_properties(file).traits, 0U) << file;
}

TEST(Reflection, NamesTheEntryPoint) {
    EXPECT_STREQ(d3dspv_shader_get_entry_name(parse_shader(api_shader("ballots.counted.dxil")).get()), "counted");
    EXPECT_EQ(d3dspv_shader_get_entry_name(parse_shader(api_shader("narrow_input.asm")).get()), nullptr);

    const auto library = parse_shader(api_shader("rays.dxil"));
    EXPECT_EQ(d3dspv_shader_get_entry_name(library.get()), nullptr);
    const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(library.get(), 0);
    ASSERT_NE(entry, nullptr);
    EXPECT_STREQ(d3dspv_shader_get_entry_name(entry->shader), entry->name);
}

TEST(Reflection, GivesTheLocationOffsetOfAModule) {
    const auto offset_of = [](const std::string& file) {
        return translate(read_source("tests/behaviour/stages/" + file)).properties().location_offset;
    };
    EXPECT_EQ(offset_of("patch_constants.hull.asm"), 0U);
    EXPECT_EQ(offset_of("patch_constants.wide_hull.asm"), 3U);
    EXPECT_EQ(offset_of("views.coloured_mesh.dxil"), 2U) << "the position and a colour come first";
    const auto shader = parse_shader(read_source("tests/behaviour/stages/patch_constants.wide_hull.asm"));
    EXPECT_EQ(d3dspv_shader_get_properties(shader.get())->location_offset, 0U);
}

TEST(Reflection, MarksAFeedbackMap) {
    const auto shader = parse_shader(read_source("tests/semantics/feedback.at_level.dxil"));
    std::vector<d3dspv_resource> maps;
    for (uint32_t i = 0; const d3dspv_resource* next = d3dspv_shader_get_resource(shader.get(), i); ++i) {
        if (next->flags & D3DSPV_RESOURCE_SAMPLER_FEEDBACK)
            maps.push_back(*next);
    }
    using testing::_;
    EXPECT_THAT(maps, ElementsAre(testing::FieldsAre(D3DSPV_REGISTER_UAV, 0, 1, 1, D3DSPV_RESOURCE_TEXTURE_2D,
                                                     D3DSPV_COMPONENT_UINT64, _, _)));
}

std::vector<Source> both_forms(const std::string& name) {
    return {read_source("tests/bindings/shaders/" + name + ".asm"),
            read_source("tests/bindings/shaders/" + name + ".dxil")};
}

TEST(Reflection, SaysHowEachResourceIsUsed) {
    using testing::_;
    using testing::FieldsAre;
    constexpr uint32_t read = D3DSPV_RESOURCE_USED | D3DSPV_RESOURCE_READ;
    constexpr uint32_t written = D3DSPV_RESOURCE_USED | D3DSPV_RESOURCE_WRITTEN;
    for (const Source& source : both_forms("buffers")) {
        const auto shader = parse_shader(source);
        std::vector<d3dspv_resource> resources;
        for (uint32_t i = 0; const d3dspv_resource* next = d3dspv_shader_get_resource(shader.get(), i); ++i)
            resources.push_back(*next);
        EXPECT_THAT(
            resources,
            UnorderedElementsAre(
                FieldsAre(D3DSPV_REGISTER_CBV, 2, 1, 1, D3DSPV_RESOURCE_CONSTANT_BUFFER, _, 32, read),
                FieldsAre(D3DSPV_REGISTER_SRV, 0, 0, 1, D3DSPV_RESOURCE_RAW_BUFFER, _, _, read),
                FieldsAre(D3DSPV_REGISTER_SRV, 0, 1, 1, D3DSPV_RESOURCE_STRUCTURED_BUFFER, _, 8, read),
                FieldsAre(D3DSPV_REGISTER_SRV, 0, 2, 1, D3DSPV_RESOURCE_TYPED_BUFFER, D3DSPV_COMPONENT_UINT32, _, read),
                FieldsAre(D3DSPV_REGISTER_UAV, 0, 0, 1, D3DSPV_RESOURCE_RAW_BUFFER, _, _, written),
                FieldsAre(D3DSPV_REGISTER_UAV, 0, 1, 1, D3DSPV_RESOURCE_STRUCTURED_BUFFER, _, 4,
                          read | written | D3DSPV_RESOURCE_ATOMICS | D3DSPV_RESOURCE_COUNTER)));
    }
}

TEST(Reflection, PairsTexturesWithSamplers) {
    for (const Source& source : both_forms("textures")) {
        const auto shader = parse_shader(source);
        std::vector<Place> pairs;
        for (uint32_t i = 0; const d3dspv_sampler_pair* pair = d3dspv_shader_get_sampler_pair(shader.get(), i); ++i)
            pairs.emplace_back(pair->texture_register, pair->sampler_register);
        EXPECT_THAT(pairs, ElementsAre(Place(0, 0), Place(0, 1), Place(0, D3DSPV_NO_REGISTER)));
    }
    for (const Source& source : both_containers("resource_arrays")) {
        const auto shader = parse_shader(source);
        const d3dspv_sampler_pair* pair = d3dspv_shader_get_sampler_pair(shader.get(), 1);
        ASSERT_NE(pair, nullptr);
        EXPECT_EQ(Place(pair->texture_register, pair->sampler_register), Place(4, D3DSPV_NO_REGISTER));
        EXPECT_EQ(Place(pair->texture->first_register, pair->sampler->first_register), Place(3, 2));
    }
}

TEST(Reflection, MarksTheInputsThatTheCodeDoesNotRead) {
    const auto shader =
        parse_shader({"ps_5_0\ndcl_input_ps linear v0.x\ndcl_input_ps linear v1.xy\ndcl_output o0\nmov o0, v1.y\nret",
                      D3DSPV_SOURCE_TYPE_D3D_ASM});
    const d3dspv_signature& inputs = d3dspv_shader_get_signatures(shader.get())->inputs;
    ASSERT_EQ(inputs.element_count, 2U);
    EXPECT_EQ(inputs.elements[0].flags, D3DSPV_ELEMENT_UNREAD);
    EXPECT_THAT(inputs.elements[1],
                testing::FieldsAre(testing::StrEq("TEXCOORD"), 1, 0, 0, D3DSPV_COMPONENT_FLOAT32, 1, 3, 3, 0, 0));
}

TEST(Reflection, GivesTheFactsOfTessellationAndGeometry) {
    for (const Source& source : both_forms("link.hull")) {
        const d3dspv_shader_properties hull = *d3dspv_shader_get_properties(parse_shader(source).get());
        EXPECT_EQ(
            std::tuple(hull.input_vertices, hull.output_vertices, hull.domain, hull.partitioning,
                       hull.tessellator_output),
            std::tuple(3U, 3U, D3DSPV_DOMAIN_TRIANGLES, D3DSPV_PARTITIONING_INTEGER, D3DSPV_TESSELLATOR_TRIANGLES_CW));
    }
    for (const Source& source : both_forms("link.geometry")) {
        const d3dspv_shader_properties geometry = translate(source).properties();
        EXPECT_EQ(std::tuple(geometry.input_primitive, geometry.output_primitive, geometry.output_vertices,
                             geometry.instance_count),
                  std::tuple(D3DSPV_PRIMITIVE_TRIANGLES, D3DSPV_PRIMITIVE_TRIANGLES, 3U, 1U));
    }
}

TEST(Reflection, GivesWhatThePipelineDependsOn) {
    const std::pair<const char*, d3dspv_trait> cases[] = {{"coverage", D3DSPV_TRAIT_WRITES_COVERAGE},
                                                          {"depth", D3DSPV_TRAIT_WRITES_DEPTH},
                                                          {"stencil", D3DSPV_TRAIT_WRITES_STENCIL},
                                                          {"layer_vertex", D3DSPV_TRAIT_WRITES_LAYER},
                                                          {"sample_rate", D3DSPV_TRAIT_RUNS_PER_SAMPLE},
                                                          {"count_early", D3DSPV_TRAIT_TESTS_EARLY},
                                                          {"discard", D3DSPV_TRAIT_DISCARDS}};
    for (const auto& [name, trait] : cases) {
        for (const Source& source : both_containers(name)) {
            EXPECT_TRUE(d3dspv_shader_get_properties(parse_shader(source).get())->traits & trait) << name;
            EXPECT_TRUE(translate(source, {.environment = D3DSPV_ENVIRONMENT_VULKAN_1_2}).properties().traits & trait)
                << name;
        }
    }
    for (const Source& source : both_forms("state")) {
        const d3dspv_shader_properties properties = translate(source).properties();
        EXPECT_EQ(std::pair(properties.traits, properties.target_mask), std::pair(0U, 3U));
    }
}

TEST(Reflection, GivesTheExtensionsThatTheVersionLacks) {
    const auto extensions = [](d3dspv_environment environment) {
        const Module module = translate(both_forms("arrays")[1], {.environment = environment});
        std::vector<std::string> names;
        for (uint32_t i = 0; const char* name = d3dspv_module_get_extension(module.get(), i); ++i)
            names.emplace_back(name);
        return names;
    };
    EXPECT_THAT(extensions(D3DSPV_ENVIRONMENT_VULKAN_1_1),
                ElementsAre("VK_EXT_descriptor_indexing", "VK_EXT_robustness2"));
    EXPECT_THAT(extensions(D3DSPV_ENVIRONMENT_VULKAN_1_2), ElementsAre("VK_EXT_robustness2"));
}

Source with_only_declarations(Source source) {
    source.flags |= D3DSPV_SOURCE_DECLARATIONS_ONLY;
    return source;
}

Module compile_parsed(const std::shared_ptr<d3dspv_shader>& shader) {
    const Options options;
    const d3dspv_compile_info info = options.info();
    d3dspv_module* module = nullptr;
    EXPECT_EQ(d3dspv_shader_compile(shader.get(), &info, &module, nullptr), D3DSPV_OK);
    return Module(module);
}

TEST(Reflection, GivesOnlyDeclarationsIfAskedAndCompilesTheSameModule) {
    const Source source{"ps_2_0\ndef c5, 1, 0, 0, 0\ndcl t1.xy\ndcl_2d s0\n"
                        "texld r0, t1, s0\nmad r0, r0, c3, c5\nmov oC0, r0\n",
                        D3DSPV_SOURCE_TYPE_D3D_ASM};
    const auto whole = parse_shader(source);
    const auto declared = parse_shader(with_only_declarations(source));
    EXPECT_NE(d3dspv_shader_get_resource(whole.get(), 0), nullptr);
    EXPECT_EQ(d3dspv_shader_get_resource(declared.get(), 0), nullptr);

    const d3dspv_shader_properties& properties = *d3dspv_shader_get_properties(declared.get());
    EXPECT_EQ(std::pair(properties.stage, properties.model_major), std::pair(D3DSPV_STAGE_PIXEL, 2U));
    const d3dspv_signatures& signatures = *d3dspv_shader_get_signatures(declared.get());
    ASSERT_EQ(std::pair(signatures.inputs.element_count, signatures.outputs.element_count), std::pair(1U, 1U));
    EXPECT_STREQ(signatures.inputs.elements->semantic, "TEXCOORD");
    EXPECT_EQ(signatures.inputs.elements->semantic_index, 1U);
    EXPECT_STREQ(signatures.outputs.elements->semantic, "COLOR");
    const d3dspv_definition* definition = d3dspv_shader_get_definition(declared.get(), 0);
    ASSERT_NE(definition, nullptr);
    EXPECT_EQ(definition->register_index, 5U);

    EXPECT_EQ(compile_parsed(declared).text(), translate(source).text());
}

TEST(Reflection, LeavesAFaultInTheCodeToCompilationIfItReadsOnlyDeclarations) {
    const Source source{"ps_2_0\ndcl t0\ntexld r0, t0, s0\nmov oC0, r0\n", D3DSPV_SOURCE_TYPE_D3D_ASM};
    const d3dspv_source_info whole = source.info();
    EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_SHADER, d3dspv_shader_parse, d3dspv_shader_free, &whole),
                testing::HasSubstr("s0 is not declared"));
    const auto declared = parse_shader(with_only_declarations(source));
    const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    EXPECT_THAT(
        failure_of(D3DSPV_ERROR_INVALID_SHADER, d3dspv_shader_compile, d3dspv_module_free, declared.get(), &info),
        testing::HasSubstr("s0 is not declared"));
}

TEST(Reflection, IsWholeForLaterModelsEvenIfOnlyDeclarationsAreAskedFor) {
    for (const Source& source : both_forms("arrays"))
        EXPECT_NE(d3dspv_shader_get_resource(parse_shader(with_only_declarations(source)).get(), 0), nullptr);
}

} // namespace
} // namespace d3dspv::test
