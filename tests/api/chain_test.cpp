// The chain of options: what is refused, and that the cache key and a replay hold all of it.
#include "api/objects.h"
#include "support/files.h"

#include <cstring>
#include <set>
#include <utility>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

/// A call with every structure in its chain.
struct Call {
    Call() = default;
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    d3dspv_signature_element elements[2] = {{"NUMBERS", 2, 0, 0, D3DSPV_COMPONENT_UINT32, 1, 7},
                                            {"OTHER", 0, 0, 0, D3DSPV_COMPONENT_UINT32, 2, 1}};
    d3dspv_signatures neighbour{{elements, 2}, {elements, 1}, {elements, 1}};
    d3dspv_link_info link{D3DSPV_STRUCTURE_TYPE_LINK_INFO, nullptr, nullptr, {}, 0, &neighbour, D3DSPV_STAGE_PIXEL};
    d3dspv_stream_output_entry entries[2] = {{0, "NUMBERS", 2, 0, 2, 0}, {0, nullptr, 0, 0, 1, 3}};
    d3dspv_stream_output_info output{D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO, &link, entries, 2, {16}};
    d3dspv_parameter parameters[2] = {{D3DSPV_PARAMETER_INVARIANT_POSITION},
                                      {D3DSPV_PARAMETER_FOG_COLOUR, D3DSPV_PARAMETER_SPECIALISATION_CONSTANT}};
    d3dspv_parameter_info state{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, &output, parameters, 2};
    d3dspv_mapping mappings[2] = {{.register_class = D3DSPV_REGISTER_SRV}, {D3DSPV_REGISTER_UAV, 7, 5, 3}};
    d3dspv_combined_sampler combined[2] = {{}, {.texture_register = 9}};
    d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, &state, mappings, 2, combined, 2};
    d3dspv_feature features[3] = {D3DSPV_FEATURE_DRAW_PARAMETERS, D3DSPV_FEATURE_TRANSFORM_FEEDBACK,
                                  D3DSPV_FEATURE_CLIP_DISTANCE};
    d3dspv_compile_info info{D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, &bindings, D3DSPV_OUTPUT_SPIRV,
                             D3DSPV_ENVIRONMENT_VULKAN_1_1,      features,  3};
    Source shader = read_source("tests/bindings/shaders/numbered.asm");
    d3dspv_source_info source = shader.info();

    /// It cannot be in a chain with `link`.
    d3dspv_usage_location locations[2] = {{5, 1, 2}, {10, 0, 20}};
    d3dspv_usage_info usages{D3DSPV_STRUCTURE_TYPE_USAGE_INFO, nullptr, locations, 2};

    /// Only add_fields() chains it, because a replay in format 1 cannot hold it.
    d3dspv_mapping_field fields[2] = {{0, D3DSPV_FIELD_TABLE_SHIFT, 5}, {1, D3DSPV_FIELD_ENTRY_STRIDE, 2}};
    d3dspv_mapping_field_info field_info{D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO, nullptr, fields, 2};

    void add_fields() { link.next = &field_info; }

    /// Makes the first parameter the length of a buffer.
    void measure(d3dspv_parameter_name name, uint32_t unit) {
        parameters[0] = {.name = name, .source = D3DSPV_PARAMETER_BUFFER_LENGTH, .offset = unit};
    }

    std::string replay() const { return bytes_of(make(d3dspv_replay_write, d3dspv_blob_free, &source, &info)); }
};

/// Empty if the call is refused.
std::string key_of(const d3dspv_source_info* source, const d3dspv_compile_info* info) {
    d3dspv_cache_key key;
    if (d3dspv_get_cache_key(source, info, &key, nullptr) != D3DSPV_OK)
        return "";
    return {std::begin(key.bytes), std::end(key.bytes)};
}

std::shared_ptr<d3dspv_replay> open_replay(const Source& file) {
    const d3dspv_source_info info = file.info();
    return make(d3dspv_replay_parse, d3dspv_replay_free, &info);
}

std::string replay_failure(const Source& file, d3dspv_result expected) {
    const d3dspv_source_info info = file.info();
    return failure_of(expected, d3dspv_replay_parse, d3dspv_replay_free, &info);
}

std::string output_of(const d3dspv_source_info* source, const d3dspv_compile_info* info) {
    size_t size = 0;
    const auto module = make(d3dspv_translate, d3dspv_module_free, source, info);
    const void* code = d3dspv_module_get_code(module.get(), &size);
    return {static_cast<const char*>(code), size};
}

class EveryOption : public testing::Test {
protected:
    /// Expects a key that no other call had, and a replay that gives it back.
    void expect_new_key() {
        const std::string key = key_of(&call.source, &call.info);
        ASSERT_NE(key, "");
        EXPECT_TRUE(keys.insert(key).second);
        const auto replay = open_replay({call.replay()});
        EXPECT_EQ(key_of(d3dspv_replay_get_source(replay.get()), d3dspv_replay_get_compile_info(replay.get())), key);
    }

    template <typename Field>
    void try_value(Field& field, std::type_identity_t<Field> value) {
        SCOPED_TRACE(testing::Message() << "at byte "
                                        << reinterpret_cast<char*>(&field) - reinterpret_cast<char*>(&call));
        std::swap(field, value);
        expect_new_key();
        std::swap(field, value);
    }

    /// Flips in each word the lowest bit that leaves the call valid.
    void try_words(void* first, size_t size) {
        for (auto* word = static_cast<uint8_t*>(first); size != 0; word += 4, size -= 4) {
            const auto flipped = [old = *word](uint32_t bit) { return static_cast<uint8_t>(old ^ 1U << bit); };
            const uint8_t old = *word;
            uint32_t bit = 0;
            for (*word = flipped(0); bit < 7 && key_of(&call.source, &call.info).empty();)
                *word = flipped(++bit);
            try_value(*word, std::exchange(*word, old));
        }
    }

    void try_each(auto&... fields) { (try_words(&fields, sizeof fields), ...); }

    Call call;
    std::set<std::string> keys = {key_of(&call.source, &call.info)};
};

TEST_F(EveryOption, OfTheDriverChangesTheKey) {
    d3dspv_driver_info driver{D3DSPV_STRUCTURE_TYPE_DRIVER_INFO, nullptr, D3DSPV_DRIVER_MESA_RADV};
    call.link.next = &driver;
    expect_new_key();
    auto& [tag, next, driver_id] = driver;
    try_value(driver_id, 1000);
}

// Naming the fields in bindings makes this fail to compile when a structure gains one.
TEST_F(EveryOption, OfTheSourceAndTheTargetChangesTheKey) {
    auto& [source_tag, source_next, data, size, name, source_type, source_flags] = call.source;
    try_each(source_type, source_flags);
    try_value(size, size - 1);
    try_value(call.shader.bytes.back(), ' ');

    auto& [tag, next, output_type, environment, features, feature_count, flags, materialise, workarounds, stop_after,
           entry_point, module_entry_point, denormals] = call.info;
    try_each(output_type, environment, call.features, materialise, denormals);
    for (uint32_t bit = 1; bit <= D3DSPV_COMPILE_LIST_OFFSETS; bit *= 2)
        try_value(flags, bit);
    for (uint32_t bit = 1; bit <= D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES; bit *= 2)
        try_value(workarounds, bit);
    try_value(entry_point, "main");
    try_value(module_entry_point, "main");
    feature_count = 0;
    expect_new_key();
    try_value(features, nullptr);
    output_type = D3DSPV_OUTPUT_VSIR;
    expect_new_key();
    try_value(stop_after, "read");
}

TEST_F(EveryOption, OfTheBindingsAndTheStateChangesTheKey) {
    auto& [tag, next, mappings, mapping_count, combined, combined_count, root_set, root_binding] = call.bindings;
    try_each(call.mappings[0], call.combined, root_set, root_binding);
    try_value(mapping_count, 1);
    try_value(combined_count, 1);
    try_value(call.info.next, next);

    auto& [state_tag, state_next, parameters, parameter_count] = call.state;
    try_each(call.parameters[1]);
    try_value(parameter_count, 1);
    try_value(next, state_next);
}

TEST_F(EveryOption, OfTheMappingFieldsChangesTheKey) {
    auto& [tag, next, fields, field_count] = call.field_info;
    call.add_fields();
    expect_new_key();
    try_each(call.fields);
    try_value(field_count, 1);
}

TEST_F(EveryOption, OfNvapiChangesTheKey) {
    d3dspv_nvapi_info nvapi{D3DSPV_STRUCTURE_TYPE_NVAPI_INFO};
    auto& [tag, next, space, register_index] = nvapi;
    call.link.next = &nvapi;
    expect_new_key();
    try_each(space, register_index);
}

TEST_F(EveryOption, OfDebuggingChangesTheKey) {
    d3dspv_label_info label_info{D3DSPV_STRUCTURE_TYPE_LABEL_INFO, nullptr, "sky"};
    d3dspv_instrument_info instrument{D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO};
    auto& [tag, next, checks, set, binding] = instrument;
    auto& [label_tag, label_next, label] = label_info;
    call.link.next = &instrument;
    expect_new_key();
    try_each(checks, set, binding);
    next = &label_info;
    expect_new_key();
    try_value(label, "sea");
}

TEST_F(EveryOption, OfLinkingChangesTheKey) {
    auto& [tag, next, previous, previous_stage, previous_stream, following, following_stage] = call.link;
    try_each(previous_stage, previous_stream);
    try_value(previous, following);
    try_value(following, nullptr);
    try_value(following_stage, D3DSPV_STAGE_HULL);
    auto& [inputs, outputs, patch_constants] = call.neighbour;
    for (d3dspv_signature* signature : {&inputs, &outputs, &patch_constants})
        try_value(signature->element_count, 0);
    auto& [semantic, index, stream, system_value, type, register_index, mask, usage, precision, flags] =
        call.elements[1];
    try_value(semantic, "OTHERS");
    try_each(index, stream, system_value, type, register_index, mask, usage, precision, flags);

    auto& [usage_tag, usage_next, locations, location_count] = call.usages;
    call.output.next = nullptr;
    expect_new_key();
    call.output.next = &call.usages;
    expect_new_key();
    try_each(call.locations);
    try_value(location_count, 0);
}

TEST_F(EveryOption, OfStreamOutputChangesTheKey) {
    auto& [tag, next, entries, entry_count, strides, rasterised_stream] = call.output;
    try_each(strides, rasterised_stream);
    try_value(entry_count, 1);
    try_value(call.state.next, next);
    auto& [stream, semantic, index, first, count, buffer] = call.entries[0];
    try_each(stream, index, first, count, buffer);
    try_value(semantic, "");
    try_value(semantic, nullptr);
}

TEST(CacheKey, IgnoresTheNameAndTheOrderOfTheChain) {
    Call call;
    const std::string key = key_of(&call.source, &call.info);
    call.source.name = "another";
    call.info.next = &call.state;
    call.link.next = &call.bindings;
    call.bindings.next = nullptr;
    EXPECT_EQ(key_of(&call.source, &call.info), key);
    const d3dspv_compile_info defaults{D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    EXPECT_EQ(key_of(&call.source, nullptr), key_of(&call.source, &defaults));
}

TEST(CacheKey, IsTheChecksumOfAReplayThatIsNamedAfterTheHashOfTheSources) {
    Call call;
    const std::string definition = read_file(D3DSPV_SOURCE_HASH);
    const std::string hash = definition.substr(definition.rfind("= \"") + 3, 64);
    call.source.name = hash.c_str();
    EXPECT_EQ(call.replay().substr(4, 16), key_of(&call.source, &call.info));
    EXPECT_STREQ(d3dspv_replay_get_version(open_replay({call.replay()}).get()), d3dspv_version());
}

TEST(Replay, GivesTheSameOutputWithoutTheCallersMemory) {
    auto call = std::make_unique<Call>();
    const std::string expected = output_of(&call->source, &call->info);
    EXPECT_NE(expected, output_of(&call->source, nullptr));
    const auto replay = open_replay({call->replay()});
    call.reset();
    EXPECT_EQ(output_of(d3dspv_replay_get_source(replay.get()), d3dspv_replay_get_compile_info(replay.get())),
              expected);
    EXPECT_STREQ(d3dspv_replay_get_source(replay.get())->name, "tests/bindings/shaders/numbered.asm");
}

// Never write this file again: it stands for what users have stored.
TEST(Replay, OfTheFirstFormatStillOpens) {
    const auto replay = open_replay(read_source("tests/api/shaders/format_1.replay"));
    const Call call;
    EXPECT_EQ(key_of(&call.source, d3dspv_replay_get_compile_info(replay.get())), key_of(&call.source, &call.info));
    EXPECT_EQ(d3dspv_replay_get_source(replay.get())->source_type, D3DSPV_SOURCE_TYPE_D3D_ASM);
}

TEST(Replay, ThatIsNewerOrDamagedIsRefused) {
    constexpr size_t format_offset = 48;
    const std::string whole = Call().replay();
    Source file{.bytes = whole};
    ++file.bytes[format_offset];
    EXPECT_THAT(replay_failure(file, D3DSPV_ERROR_CHECKSUM), HasSubstr("checksum"));
    file.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
    EXPECT_THAT(replay_failure(file, D3DSPV_ERROR_UNSUPPORTED), HasSubstr("format 3, from a later release"));
    EXPECT_THAT(replay_failure({whole.substr(0, 100)}, D3DSPV_ERROR_INVALID_SHADER), HasSubstr("cut off"));
    EXPECT_THAT(replay_failure(read_source("doc/examples/tint.dxil"), D3DSPV_ERROR_INVALID_SHADER),
                HasSubstr("not a replay"));
    EXPECT_THAT(try_translate({whole}).messages, HasSubstr("a replay, not a shader"));

    for (size_t offset = format_offset + 4; offset < whole.find("RSRC"); offset += 4) {
        file.bytes = whole;
        std::memset(&file.bytes[offset], 0xff, 4);
        const d3dspv_source_info info = file.info();
        d3dspv_replay* replay = nullptr;
        EXPECT_THAT(d3dspv_replay_parse(&info, &replay, nullptr),
                    testing::AnyOf(D3DSPV_OK, D3DSPV_ERROR_INVALID_SHADER));
        d3dspv_replay_free(replay);
    }
}

TEST(Chain, ThatIsWrongIsRefusedWithTheCause) {
    const std::pair<void (*)(Call&), const char*> cases[] = {
        {[](Call& c) { c.link.next = &c.source; }, "structure type 1 cannot be chained"},
        {[](Call& c) { c.link.next = &c.state; }, "a cycle, through its d3dspv_parameter_info"},
        {[](Call& c) { c.link.next = &c.info; }, "a cycle, through its d3dspv_compile_info"},
        {[](Call& c) { c.link.next = &c.usages; }, "both"},
        {[](Call& c) { c.link.next = &c.usages, c.usages.type = c.state.type; }, "more than one d3dspv_parameter_info"},
        {[](Call& c) { c.bindings.mappings = nullptr; }, "the mappings are NULL"},
        {[](Call& c) { c.bindings.combined_samplers = nullptr; }, "the combined samplers are NULL"},
        {[](Call& c) {
             c.mappings[0] = {D3DSPV_REGISTER_UAV, 7, 7};
         },
         "mappings 1 and 0 both hold u7 of space 7"},
        {[](Call& c) {
             c.mappings[0].flags = c.mappings[1].flags = D3DSPV_MAPPING_HEAP,
             c.mappings[0].register_class = D3DSPV_REGISTER_UAV, c.mappings[0].register_count = D3DSPV_UNBOUNDED;
         },
         "both hold u5 of the heap"},
        {[](Call& c) { c.mappings[1].flags = D3DSPV_MAPPING_COUNTER_OFFSET; }, "mapping 1: a counter's offset"},
        {[](Call& c) { c.mappings[1].flags = 1U << 20; }, "mapping 1: the mapping flags 0x100000"},
        {[](Call& c) { c.mappings[1].views = D3DSPV_VIEW_COUNTER | D3DSPV_VIEW_TEXTURE; }, "no other view"},
        {[](Call& c) { c.mappings[1].first_register = 0xfffffffe; }, "run past the last"},
        {[](Call& c) { c.mappings[1].kind = D3DSPV_MAPPING_ROOT_ADDRESS; }, "for one register"},
        {[](Call& c) { c.mappings[0].kind = D3DSPV_MAPPING_ROOT_CONSTANTS; }, "only a constant buffer"},
        {[](Call& c) { c.mappings[0].root_offset = 2; }, "multiples of 4"},
        {[](Call& c) { c.mappings[0].kind = D3DSPV_MAPPING_ROOT_ADDRESS, c.mappings[0].root_offset = 0xfffc; },
         "past byte"},
        {[](Call& c) { c.mappings[0].first_descriptor = c.mappings[0].descriptor_count = 2; },
         "past the end of a binding"},
        {[](Call& c) { c.mappings[1].flags = D3DSPV_MAPPING_INDIRECT_TABLE; }, "mapping 1: only an address table"},
        {[](Call& c) { c.add_fields(), c.field_info.fields = nullptr; }, "the mapping fields are NULL"},
        {[](Call& c) { c.add_fields(), c.fields[1].mapping = 2; }, "mapping field 1: there is no mapping 2"},
        {[](Call& c) { c.add_fields(), c.info.next = &c.state; }, "mapping field 0: there is no mapping 0"},
        {[](Call& c) { c.add_fields(), c.fields[0].name = static_cast<d3dspv_mapping_field_name>(3); },
         "name 3 is unknown"},
        {[](Call& c) { c.add_fields(), c.fields[0].value = 32; }, "the table shift must be below 32"},
        {[](Call& c) { c.add_fields(), c.fields[1].value = 0; }, "the entry stride must not be 0"},
        {[](Call& c) { c.combined[1].texture_register = 0; }, "t0 of space 0 is combined twice"},
        {[](Call& c) { c.state.parameters = nullptr; }, "the parameters are NULL"},
        {[](Call& c) { c.parameters[0].name = static_cast<d3dspv_parameter_name>(21); }, "the name 21 is unknown"},
        {[](Call& c) { c.parameters[0].name = c.parameters[1].name; },
         "parameter 1: an earlier parameter has the same name"},
        {[](Call& c) { c.parameters[0].source = c.parameters[1].source, c.parameters[0].constant_id = 3; },
         "same constant id"},
        {[](Call& c) { c.parameters[1].name = D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING; }, "must be a constant"},
        {[](Call& c) { c.parameters[1].source = D3DSPV_PARAMETER_BUFFER, c.parameters[1].offset = 0xfff4; },
         "past byte"},
        {[](Call& c) { c.parameters[1].name = D3DSPV_PARAMETER_LOCATION_OFFSET; }, "a constant below 32"},
        {[](Call& c) { c.parameters[0].name = D3DSPV_PARAMETER_LOCATION_OFFSET, c.parameters[0].value[0] = 32; },
         "a constant below 32"},
        {[](Call& c) { c.measure(D3DSPV_PARAMETER_SAMPLE_COUNT, 4); }, "only the last descriptor or sampler"},
        {[](Call& c) { c.measure(D3DSPV_PARAMETER_LAST_DESCRIPTOR, 0); }, "must not be 0"},
        {[](Call& c) { c.measure(D3DSPV_PARAMETER_LAST_SAMPLER, 2); }, "a multiple of 4"},
        {[](Call& c) { c.elements[1].semantic = nullptr; }, "signature element 1: the semantic is NULL"},
        {[](Call& c) { c.elements[1].register_index = 32; }, "register is past the last"},
        {[](Call& c) { c.link.following_stage = D3DSPV_STAGE_VERTEX; }, "the following stage must be"},
        {[](Call& c) { c.link.following_stage = D3DSPV_STAGE_DOMAIN; },
         "a domain shader cannot follow a vertex shader"},
        {[](Call& c) { c.link.previous = &c.neighbour; }, "a vertex shader takes no inputs from a stage before it"},
        {[](Call& c) { c.output.strides[0] = 4; }, "entry 0: it ends past the 4 bytes"},
        {[](Call& c) { c.entries[1].stream = 1, c.entries[1].buffer = 0; }, "another stream goes to the same buffer"},
        {[](Call& c) { c.entries[0].semantic_index = 3; }, "entry 0: stream 0 has no output NUMBERS3"},
        {[](Call& c) { c.entries[0].first_component = 2; }, "NUMBERS2 has only 3 components"},
        {[](Call& c) { c.output.next = &c.usages, c.locations[1].location = 2; }, "the same location"},
    };
    for (const auto& [spoil, cause] : cases) {
        Call call;
        spoil(call);
        EXPECT_THAT(
            failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, d3dspv_translate, d3dspv_module_free, &call.source, &call.info),
            HasSubstr(cause));
    }
}

TEST(Chain, MayMapARegisterOnceForEachStageAndView) {
    Call call;
    call.mappings[0] = {.stages = 1, .views = D3DSPV_VIEW_TEXTURE};
    for (const d3dspv_mapping& other : {d3dspv_mapping{.stages = 2}, d3dspv_mapping{.views = D3DSPV_VIEW_TYPED_BUFFER},
                                        d3dspv_mapping{.flags = D3DSPV_MAPPING_HEAP}}) {
        call.mappings[1] = other;
        EXPECT_NE(key_of(&call.source, &call.info), "");
    }
}

} // namespace
} // namespace d3dspv::test
