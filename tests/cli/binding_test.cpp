// The options for bindings, state, linking and replays. Equal cache keys show that the library got equal arguments.
#include "cli/compiler.h"
#include "d3dspv_root_signature.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace d3dspv::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Arguments = std::vector<std::string>;

class CompilerBindings : public Compiler {
protected:
    CompilerBindings() {
        for (const std::string name : {"root", "numbered", "link.vertex", "link.pixel", "link.geometry"})
            write(name + ".dxil", read_source("tests/bindings/shaders/" + name + ".dxil").bytes);
        write("tint.dxil", read_source("doc/examples/tint.dxil").bytes);
        write("tint.json", read_source("doc/examples/tint.bindings.json").bytes);
        write("tiles.rts", read_source("doc/examples/bindless.root.dxil").bytes);
    }

    void expect_options(Arguments arguments, d3dspv_compile_info info) const {
        info.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO;
        info.flags |= D3DSPV_COMPILE_DEBUG_INFO;
        const Source source{read("numbered.dxil")};
        const d3dspv_source_info source_info = source.info();
        d3dspv_cache_key key;
        ASSERT_EQ(d3dspv_get_cache_key(&source_info, &info, &key, nullptr), D3DSPV_OK);
        std::string expected;
        for (const uint8_t byte : key.bytes)
            expected += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
        arguments.insert(arguments.end(), {"numbered.dxil", "-b", "cache-key"});
        EXPECT_EQ(output_of(arguments), expected + "\n") << arguments[0];
    }
};

TEST_F(CompilerBindings, FlagsAndWorkaroundsReachTheLibrary) {
    expect_options({"--ieee-multiply"}, {.flags = D3DSPV_COMPILE_IEEE_MULTIPLY});
    expect_options({"--definitions-in-buffer"}, {.flags = D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER});
    expect_options({"--workarounds", "no-array-guards,wave-barriers", "--workarounds=trust-driver-derivatives"},
                   {.workarounds = D3DSPV_WORKAROUND_NO_ARRAY_GUARDS | D3DSPV_WORKAROUND_WAVE_BARRIERS |
                                   D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES});
}

TEST_F(CompilerBindings, TheWorkaroundsForGamesReachTheLibrary) {
    const std::pair<const char*, d3dspv_workaround> cases[] = {
        {"clamp-descriptor-indices", D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES},
        {"precise", D3DSPV_WORKAROUND_PRECISE},
        {"uav-barriers", D3DSPV_WORKAROUND_UAV_BARRIERS},
        {"consistent-uav-barriers", D3DSPV_WORKAROUND_CONSISTENT_UAV_BARRIERS},
        {"finite-rsqrt", D3DSPV_WORKAROUND_FINITE_RSQRT},
        {"no-small-cube-levels", D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS},
        {"no-shading-rate", D3DSPV_WORKAROUND_NO_SHADING_RATE},
        {"zero-inactive-quad-lanes", D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES}};
    for (const auto& [name, flag] : cases)
        expect_options({"--workarounds", name}, {.workarounds = flag});
}

TEST_F(CompilerBindings, StateForViewsAndLimitsReachesTheLibrary) {
    const std::pair<const char*, d3dspv_parameter> cases[] = {
        {"view-ids=0x1b", {D3DSPV_PARAMETER_VIEW_IDS, D3DSPV_PARAMETER_CONSTANT, {0x1b}}},
        {"view-viewports=256", {D3DSPV_PARAMETER_VIEW_VIEWPORTS, D3DSPV_PARAMETER_CONSTANT, {256}}},
        {"location-offset=3", {D3DSPV_PARAMETER_LOCATION_OFFSET, D3DSPV_PARAMETER_CONSTANT, {3}}},
        {"last-descriptor=length:1:2:16",
         {D3DSPV_PARAMETER_LAST_DESCRIPTOR, D3DSPV_PARAMETER_BUFFER_LENGTH, {}, 0, 1, 2, 16}},
        {"last-sampler=2047", {D3DSPV_PARAMETER_LAST_SAMPLER, D3DSPV_PARAMETER_CONSTANT, {2047}}},
        {"max-tessellation-factor=8", {D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR, D3DSPV_PARAMETER_CONSTANT, {8}}},
        {"reported-wave-size=32", {D3DSPV_PARAMETER_REPORTED_WAVE_SIZE, D3DSPV_PARAMETER_CONSTANT, {32}}},
        {"max-reported-wave-size=32", {D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE, D3DSPV_PARAMETER_CONSTANT, {32}}}};
    for (const auto& [text, parameter] : cases) {
        const d3dspv_parameter_info state{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, &parameter, 1};
        expect_options({"--state", text}, {.next = &state});
    }
}

TEST_F(CompilerBindings, StateReachesTheLibrary) {
    const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
    const d3dspv_parameter parameters[] = {
        {static_cast<d3dspv_parameter_name>(D3DSPV_PARAMETER_TARGET_SWIZZLE_0 + 3), D3DSPV_PARAMETER_CONSTANT, {0x1b}},
        {D3DSPV_PARAMETER_FOG_COLOUR, D3DSPV_PARAMETER_SPECIALISATION_CONSTANT, {bits(1), bits(0.5F), 0, bits(-2)}, 7},
        {D3DSPV_PARAMETER_SAMPLE_COUNT, D3DSPV_PARAMETER_BUFFER, {}, 0, 1, 2, 16},
        {D3DSPV_PARAMETER_CLIP_PLANE_MASK, D3DSPV_PARAMETER_PUSH_CONSTANT, {}, 0, 0, 0, 8}};
    const d3dspv_parameter_info state{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, parameters, 4};
    expect_options({"--state", "target-swizzle-3=0x1b", "--state", "fog-colour=spec:7:1,0.5,0,-2", "--state",
                    "sample-count=buffer:1:2:16", "--state=clip-plane-mask=push:8"},
                   {.next = &state});
}

TEST_F(CompilerBindings, LinkingReachesTheLibrary) {
    const d3dspv_stream_output_entry entries[] = {{0, "NUMBERS", 2, 1, 2, 1}, {3, nullptr, 0, 0, 5, 2}};
    const d3dspv_stream_output_info output{
        D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO, nullptr, entries, 2, {0, 12}, D3DSPV_NO_STREAM};
    expect_options({"--capture", "1:NUMBERS2.yz,2:5:3", "--strides", "0,12", "--rasterised-stream", "none"},
                   {.next = &output});

    const d3dspv_usage_location locations[] = {{10, 0, 4}, {5, 11, 0}};
    const d3dspv_usage_info usages{D3DSPV_STRUCTURE_TYPE_USAGE_INFO, nullptr, locations, 2};
    expect_options({"--usage-locations", "COLOR=4,TEXCOORD11=0"}, {.next = &usages});

    const auto parse = [&](const char* name) {
        const Source source{read(name)};
        const d3dspv_source_info info = source.info();
        return runner::make(d3dspv_shader_parse, d3dspv_shader_free, &info);
    };
    const auto previous = parse("link.geometry.dxil");
    const auto following = parse("link.pixel.dxil");
    const d3dspv_link_info link{D3DSPV_STRUCTURE_TYPE_LINK_INFO,
                                nullptr,
                                d3dspv_shader_get_signatures(previous.get()),
                                D3DSPV_STAGE_GEOMETRY,
                                2,
                                d3dspv_shader_get_signatures(following.get()),
                                D3DSPV_STAGE_PIXEL};
    expect_options({"--previous", "link.geometry.dxil", "--previous-stream", "2", "--following", "link.pixel.dxil"},
                   {.next = &link});

    const json generated =
        json::parse(output_of({"numbered.dxil", "--pass-through", "lines_adjacency", "-b", "reflection"}));
    EXPECT_EQ(generated.at("input_primitive"), "lines_adjacency");
    EXPECT_EQ(generated.at("outputs").at(1).at("semantic"), "NUMBERS");
}

// Users keep such files, so this one must always mean this.
TEST_F(CompilerBindings, ABindingMapReachesTheLibrary) {
    const d3dspv_mapping mappings[] = {
        {.register_class = D3DSPV_REGISTER_CBV,
         .kind = D3DSPV_MAPPING_ROOT_CONSTANTS,
         .root_offset = 16,
         .root_size = 16},
        {.register_count = D3DSPV_UNBOUNDED,
         .flags = D3DSPV_MAPPING_TABLE_OFFSET,
         .set = 2,
         .binding = 5,
         .root_offset = 4},
        {.register_class = D3DSPV_REGISTER_SAMPLER, .stages = 1U << D3DSPV_STAGE_PIXEL, .set = 3, .binding = 1}};
    d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, nullptr, mappings, 3};
    expect_options({"--bindings", "tint.json"}, {.next = &bindings});
    write("saved.json", "\xef\xbb\xbf// From Notepad.\r\n" + read("tint.json"));
    expect_options({"--bindings", "saved.json"}, {.next = &bindings});

    write(
        "combined.json",
        R"({"version": 1.0, "combined_samplers": [{"texture_register": 2, "sampler_register": null, "set": 3, "binding": 4}]})");
    const d3dspv_combined_sampler combined{0, 2, 0, D3DSPV_NO_SAMPLER, 0, 3, 4};
    bindings = {D3DSPV_STRUCTURE_TYPE_BINDING_INFO, nullptr, nullptr, 0, &combined, 1};
    expect_options({"--bindings", "combined.json"}, {.next = &bindings});
}

TEST_F(CompilerBindings, TheFieldsOfAMappingReachTheLibrary) {
    write("fields.json", R"({"version": 1, "mappings": [
        {"class": "srv", "register": 0, "set": 0, "binding": 0, "flags": ["offset_buffer", "word_offsets"],
         "offsets_set": 0, "offsets_binding": 9, "entry_stride": 2},
        {"class": "uav", "register": 0, "set": 0, "binding": 1, "kind": "address_table",
         "flags": ["table_offset", "indirect_table"], "root_offset": 0, "table_shift": 5, "entry_offset": 3}]})");
    const d3dspv_mapping mappings[] = {
        {.flags = D3DSPV_MAPPING_OFFSET_BUFFER | D3DSPV_MAPPING_WORD_OFFSETS, .offsets_binding = 9},
        {.register_class = D3DSPV_REGISTER_UAV,
         .kind = D3DSPV_MAPPING_ADDRESS_TABLE,
         .flags = D3DSPV_MAPPING_TABLE_OFFSET | D3DSPV_MAPPING_INDIRECT_TABLE,
         .binding = 1}};
    const d3dspv_mapping_field fields[] = {
        {0, D3DSPV_FIELD_ENTRY_STRIDE, 2}, {1, D3DSPV_FIELD_TABLE_SHIFT, 5}, {1, D3DSPV_FIELD_ENTRY_OFFSET, 3}};
    const d3dspv_mapping_field_info field_info{D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO, nullptr, fields, 3};
    const d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, &field_info, mappings, 2};
    expect_options({"--bindings", "fields.json"}, {.next = &bindings});
}

TEST_F(CompilerBindings, AMistakeInABindingMapIsNamed) {
    const auto mapping = [](const std::string& members) {
        return R"({"version": 1, "mappings": [{)" + members + "}]}";
    };
    const std::string whole = R"("class": "srv", "register": 0, "set": 0, "binding": 0)";
    const std::pair<std::string, std::string> cases[] = {
        {"", "not JSON in UTF-8"},
        {"{\n\"version\": 1,}", "line 2"},
        {std::string("\xff\xfe{\0}\0", 6), "not JSON in UTF-8"},
        {std::string(100, '['), "nested deeper"},
        {"[]", "[] is not an object"},
        {"{}", R"(needs "version": 1)"},
        {R"({"version": 2, "news": 1})", "version 2, from a later release"},
        {R"({"version": 1, "mapping": []})", R"(the key "mapping" is not one of version, mappings)"},
        {R"({"version": 1, "mappings": {}})", "mappings: {} is not a list"},
        {mapping(whole + R"(, "set": 1)"), R"(the key "set" twice)"},
        {mapping(whole + R"(, "\u001b": 1)"), R"(mappings[0]: the key "\u001b")"},
        {mapping(whole + R"(, "space": -1)"), "mappings[0].space: -1 is not a whole number"},
        {mapping(whole + R"(, "space": "1")"), R"(mappings[0].space: "1" is not a whole number)"},
        {mapping(whole + R"(, "views": ["image"])"), R"(mappings[0].views: "image" is not one of texture)"},
        {mapping(whole + R"(, "flags": ["table_offset"])"), R"(mappings[0]: "root_offset" is missing)"},
        {mapping(R"("class": "srv", "register": 0, "set": 0)"), R"("binding" is missing)"},
        {mapping(whole + R"(, "table_shift": 32)"), "the table shift must be below 32"},
        {mapping(whole + R"(, "entry_stride": 0)"), "the entry stride must not be 0"},
        {mapping(whole + "}, {" + whole), "mappings 0 and 1 both hold t0 of space 0"},
    };
    for (const auto& [text, cause] : cases) {
        write("map.json", text);
        EXPECT_THAT(failure_of(1, {"tint.dxil", "--bindings", "map.json"}),
                    AllOf(StartsWith("map.json: "), HasSubstr(cause)));
    }
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--bindings", "tint.json", "-o", "tint.json"}), HasSubstr("would replace"));
}

TEST_F(CompilerBindings, ARootSignaturePlacesTheRegisters) {
    const Arguments layout = {"--layout", "root-addresses,mutable-heap", "--first-set", "1"};
    const auto with = [&](Arguments arguments) {
        arguments.insert(arguments.end(), layout.begin(), layout.end());
        return output_of(arguments);
    };
    const std::string embedded = with({"root.dxil", "--embedded-root-signature"});
    EXPECT_NE(embedded, translated("root.dxil"));
    EXPECT_EQ(with({"root.dxil", "--root-signature", "root.dxil"}), embedded);
    EXPECT_THAT(failure_of(1, {"tint.dxil", "--embedded-root-signature"}), HasSubstr("no root signature"));
    EXPECT_THAT(failure_of(1, {"root.dxil", "--root-signature", "tiles.rts"}),
                AllOf(StartsWith("root.dxil: "), HasSubstr("space 0")));
    EXPECT_EQ(json::parse(output_of({"root.dxil", "-b", "reflection"})).at("root_signature").at("parameters").size(),
              5U);

    const json tiles = json::parse(with({"tiles.rts", "-b", "reflection"}));
    EXPECT_EQ(tiles.at("root_signature").at("version"), "1.1");
    EXPECT_EQ(tiles.at("layout").at("arguments").dump(),
              R"([{"offset":0,"size":8},{"offset":8,"size":4},{"offset":12,"size":4}])");
    EXPECT_EQ(tiles.at("layout").at("bindings").at(0).at("descriptor_type"), "mutable");
    write("tiles.json", tiles.at("layout").at("binding_map").dump());
    EXPECT_EQ(output_of({"tint.dxil", "--bindings", "tiles.json", "-b", "cache-key"}),
              with({"tint.dxil", "--root-signature", "tiles.rts", "-b", "cache-key"}));
}

TEST_F(CompilerBindings, AReplayGivesTheSameBytes) {
    const std::string first =
        output_of({"tint.dxil", "--bindings", "tint.json", "--target-env", "vulkan1.1", "--previous",
                   "link.vertex.dxil", "--state", "target-swizzle-0=spec:3", "--save-replay", "tint.replay"});
    EXPECT_NE(first, translated("tint.dxil"));
    std::filesystem::remove(path("tint.dxil"));
    EXPECT_EQ(output_of({"--replay", "tint.replay"}), first);
    EXPECT_THAT(output_of({"--replay", "tint.replay", "-b", "reflection"}), HasSubstr("VK_EXT_descriptor_indexing"));

    const std::string text =
        output_of({"flow.dxil", "-b", "vsir", "--stop-after", "read", "--save-replay", "flow.replay"});
    EXPECT_EQ(output_of({"--replay", "flow.replay"}), text);
    EXPECT_EQ(output_of({"--replay", "flow.replay", "-b", "spirv-binary"}), translated("flow.dxil"));
}

TEST_F(CompilerBindings, AReplayKeepsARefusal) {
    const Exit first = run({"numbered.dxil", "--features", "none", "--save-replay", "bug"});
    EXPECT_EQ(first.status, 1);
    const auto cause_of = [](const std::string& errors) {
        return errors.substr(0, errors.find('\n')).substr(errors.find(':'));
    };
    EXPECT_EQ(cause_of(failure_of(1, {"--replay", "bug"})), cause_of(first.errors));

    std::string later = read("bug");
    ++later[later.find("RPLY") + 8];
    write("bug", later);
    EXPECT_THAT(failure_of(1, {"--replay", "bug", "--ignore-checksum"}), HasSubstr("from a later release"));
}

TEST_F(CompilerBindings, WrongUsageIsStatusTwo) {
    const std::pair<Arguments, std::string> cases[] = {
        {{"--replay", "bug"}, "excludes"},
        {{"--bindings", "tint.json", "--root-signature", "tiles.rts"}, "excludes"},
        {{"--layout", "mutable-heap"}, "--root-signature"},
        {{"--workarounds", "fast"}, "wave-barriers"},
        {{"--state", "target-swizzle-8=1"}, "not a parameter"},
        {{"--state", "sample-count=1.5"}, "not a whole number"},
        {{"--state", "fog-colour=1"}, "four numbers"},
        {{"--state", "sample-count=buffer:1"}, "buffer:SET:BINDING:OFFSET"},
        {{"--capture", "0:TEXCOORD.xz"}, "consecutive components"},
        {{"--capture", "0:1", "--strides", "4,4,4,4,4"}, "four values"},
        {{"--usage-locations", "COLOUR0=1"}, "COLOR"},
        {{"flow.dxil", "--output-dir", "out", "--save-replay", "bug"}, "one input"},
    };
    for (auto [arguments, hint] : cases) {
        arguments.emplace_back("tint.dxil");
        EXPECT_THAT(failure_of(2, arguments), HasSubstr(hint));
    }
    EXPECT_THAT(failure_of(2, {"--replay", "bug", "--lower-switch"}), HasSubstr("holds every option"));
}

} // namespace
} // namespace d3dspv::test
