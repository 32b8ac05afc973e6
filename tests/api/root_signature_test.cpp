// Root signatures, their layouts, and the containers that hold them.
#include "api/objects.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using Signature = std::shared_ptr<d3dspv_root_signature>;

/// As DXC serialises it.
Source compiled(const std::string& version) {
    return read_source("tests/api/shaders/root.v" + version + ".dxil");
}

std::string bare(const Source& container) {
    constexpr size_t headers = 44;
    return container.bytes.substr(headers);
}

Signature parse(const Source& source) {
    const d3dspv_source_info info = source.info();
    return make(d3dspv_root_signature_parse, d3dspv_root_signature_free, &info);
}

std::string parse_failure(const Source& source, d3dspv_result expected = D3DSPV_ERROR_INVALID_SHADER) {
    const d3dspv_source_info info = source.info();
    return failure_of(expected, d3dspv_root_signature_parse, d3dspv_root_signature_free, &info);
}

Signature convert(const Signature& signature, d3dspv_root_signature_version version) {
    return make(d3dspv_root_signature_convert, d3dspv_root_signature_free, signature.get(), version);
}

std::string write(const Signature& signature) {
    return bytes_of(make(d3dspv_root_signature_write, d3dspv_blob_free, signature.get()));
}

/// shaders/root.hlsl, to be changed.
struct Description {
    Description() = default;
    Description(const Description&) = delete;
    Description& operator=(const Description&) = delete;

    d3dspv_descriptor_range ranges[3] = {{D3DSPV_REGISTER_CBV, 0, 8, 2, D3DSPV_OFFSET_APPEND, 3},
                                         {D3DSPV_REGISTER_SRV, 1, 9, D3DSPV_UNBOUNDED, 4, 3},
                                         {D3DSPV_REGISTER_SAMPLER, 0, 0, 1, D3DSPV_OFFSET_APPEND, 1}};
    d3dspv_root_parameter parameters[4] = {
        {D3DSPV_ROOT_CONSTANTS, D3DSPV_VISIBILITY_VERTEX, 2, 1, 3},
        {D3DSPV_ROOT_UAV, D3DSPV_VISIBILITY_ALL, 7, 6, 0, D3DSPV_DATA_VOLATILE},
        {.ranges = ranges, .range_count = 2},
        {.visibility = D3DSPV_VISIBILITY_PIXEL, .ranges = ranges + 2, .range_count = 1}};
    d3dspv_static_sampler sampler{0x55, 1, 3, 1, 1.5F, 16, 4, 2, 0, std::numeric_limits<float>::max(), 4, 5};
    d3dspv_root_signature_info info{
        D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO, nullptr, D3DSPV_ROOT_SIGNATURE_1_1, 5, parameters, 4, &sampler, 1};

    Signature create() const { return make(d3dspv_root_signature_create, d3dspv_root_signature_free, &info); }

    std::shared_ptr<d3dspv_layout> layout(d3dspv_layout_info choices = {}) const {
        choices.type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO;
        return make(d3dspv_layout_create, d3dspv_layout_free, create().get(), &choices);
    }
};

TEST(RootSignature, IsWrittenAsDxcWritesIt) {
    EXPECT_EQ(write(Description().create()), compiled("1_1").bytes);
}

TEST(RootSignature, IsReadFromAContainerOrBare) {
    for (const Source& source : {compiled("1_0"), compiled("1_1")}) {
        EXPECT_EQ(write(parse(source)), source.bytes);
        EXPECT_EQ(write(parse({bare(source)})), source.bytes);
    }
}

TEST(RootSignature, IsReadFromAShader) {
    const Signature signature = parse(read_source("tests/bindings/shaders/root.dxil"));
    const d3dspv_root_signature_info& info = *d3dspv_root_signature_get_info(signature.get());
    ASSERT_EQ(info.parameter_count, 5U);
    EXPECT_THAT(info.parameters[4].ranges[0], FieldsAre(D3DSPV_REGISTER_SRV, 0, 2, 1, 1, 0));
    EXPECT_THAT(parse_failure(read_source("doc/examples/tint.dxil")), HasSubstr("holds no root signature"));
    EXPECT_THAT(parse_failure(read_source("tests/api/shaders/root.hlsl")), HasSubstr("not a compiled root signature"));
}

TEST(RootSignature, IsConvertedUpAndDown) {
    const Signature latest = convert(parse(compiled("1_0")), D3DSPV_ROOT_SIGNATURE_1_2);
    EXPECT_EQ(write(convert(latest, D3DSPV_ROOT_SIGNATURE_1_1)), compiled("1_1").bytes);
    EXPECT_EQ(write(convert(latest, D3DSPV_ROOT_SIGNATURE_1_0)), compiled("1_0").bytes);
}

TEST(RootSignature, KeepsTheFlagsOfSamplersOnlyInTheLatestVersion) {
    Description description;
    description.info.version = D3DSPV_ROOT_SIGNATURE_1_2;
    description.sampler.flags = D3DSPV_SAMPLER_NON_NORMALISED_COORDINATES;
    const std::string bytes = write(description.create());
    EXPECT_EQ(bare({bytes}), '\3' + bare(compiled("1_1")).substr(1) + std::string("\2\0\0\0", 4));
    const Signature signature = parse({bytes});
    EXPECT_EQ(d3dspv_root_signature_get_info(signature.get())->static_samplers->flags, 2U);
    EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, d3dspv_root_signature_convert, d3dspv_root_signature_free,
                           signature.get(), D3DSPV_ROOT_SIGNATURE_1_1),
                HasSubstr("need version 1.2"));
}

TEST(RootSignature, ThatBreaksARuleIsRefusedWithTheCause) {
    using D = Description;
    const std::pair<void (*)(D&), const char*> cases[] = {
        {[](D& d) { d.info.version = {}; }, "version is 0"},
        {[](D& d) { d.info.flags = 0x1000; }, "flags 0x1000 are unknown"},
        {[](D& d) { d.info.flags |= D3DSPV_ROOT_SIGNATURE_LOCAL; }, "local root signature has the other flags"},
        {[](D& d) { d.info.parameters = nullptr; }, "root parameters are NULL"},
        {[](D& d) { d.info.version = D3DSPV_ROOT_SIGNATURE_1_0; }, "root parameter 1: the flags 0x2 do not exist"},
        {[](D& d) { d.parameters[0].type = static_cast<d3dspv_root_parameter_type>(5); }, "type 5 is unknown"},
        {[](D& d) { d.parameters[0].space = 0xfffffff0; }, "root parameter 0: the space 0xfffffff0 is reserved"},
        {[](D& d) { d.parameters[1].flags = 0xa; }, "more than one promise"},
        {[](D& d) { d.parameters[2].ranges = nullptr; }, "root parameter 2: the count of ranges is not zero"},
        {[](D& d) { d.parameters[2].range_count = 3; }, "root parameter 2, range 2: samplers share a table"},
        {[](D& d) { d.ranges[0].count = 0; }, "range 0: the range is empty"},
        {[](D& d) { d.ranges[0].first_register = 0xffffffff; }, "run past the last"},
        {[](D& d) { d.ranges[0].offset = 0xfffffffe, d.ranges[0].count = 3; }, "past the end of any table"},
        {[](D& d) { std::swap(d.ranges[0], d.ranges[1]); }, "appended to an unbounded range"},
        {[](D& d) { d.ranges[0].flags = 9; }, "static data behind volatile descriptors"},
        {[](D& d) { d.ranges[0].flags = 0x10001; }, "both volatile and static"},
        {[](D& d) { d.ranges[2].flags = 2; }, "samplers have none"},
        {[](D& d) { d.parameters[0].space = 0, d.parameters[0].register_index = 9; },
         "root parameter 0: b9 of space 0 is also bound by root parameter 2, range 0"},
        {[](D& d) { d.sampler.space = d.sampler.register_index = 0; }, "static sampler 0: s0 of space 0 is also bound"},
        {[](D& d) { d.sampler.filter = 0x41; }, "the filter 0x41"},
        {[](D& d) { d.sampler.address_w = 0; }, "address mode 0"},
        {[](D& d) { d.sampler.address_u = 4, d.sampler.border_colour = 5; }, "border colour 5"},
        {[](D& d) { d.sampler.mip_lod_bias = 16; }, "LOD bias 16"},
        {[](D& d) { d.sampler.max_anisotropy = 17; }, "anisotropy 17"},
        {[](D& d) { d.sampler.filter = 0x80, d.sampler.comparison = 0; }, "comparison function 0"},
        {[](D& d) { d.sampler.min_lod = NAN; }, "not a number"},
        {[](D& d) { d.sampler.flags = 1; }, "static sampler 0: the flags 0x1 do not exist"},
    };
    for (const auto& [spoil, cause] : cases) {
        Description description;
        spoil(description);
        EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, d3dspv_root_signature_create, d3dspv_root_signature_free,
                               &description.info),
                    HasSubstr(cause));
    }
}

TEST(RootSignature, MayBindARegisterOnceForEachStage) {
    Description description;
    description.sampler.space = description.sampler.register_index = 0;
    description.sampler.visibility = D3DSPV_VISIBILITY_VERTEX;
    EXPECT_NE(description.create(), nullptr);
}

TEST(RootSignature, ThatIsDamagedIsRefusedWithTheCause) {
    const std::string whole = bare(compiled("1_1"));
    for (size_t size = 4; size < whole.size(); ++size)
        EXPECT_THAT(parse_failure({whole.substr(0, size)}), HasSubstr("the root signature is cut off"));

    const auto with_word = [&](size_t offset, uint32_t word) {
        Source source{whole};
        std::memcpy(&source.bytes[offset], &word, 4);
        return source;
    };
    EXPECT_THAT(parse_failure(with_word(0, 4), D3DSPV_ERROR_UNSUPPORTED), HasSubstr("later than 1.2"));
    EXPECT_THAT(parse_failure(with_word(4, 0xffffffff)), HasSubstr("cut off"));
    EXPECT_THAT(parse_failure(with_word(24, 9)), HasSubstr("parameter type 9 at byte 24"));
    EXPECT_THAT(parse_failure(with_word(28, 0x80000000)), HasSubstr("visibility 2147483648 at byte 28"));
    EXPECT_THAT(parse_failure(with_word(108, 0)), HasSubstr("root parameter 2, range 0: the range is empty"));

    for (size_t offset = 0; offset < whole.size(); offset += 4) {
        for (const uint32_t word : {0U, 3U, 0x7fffffffU, 0xfffffffcU, 0xffffffffU}) {
            const Source source = with_word(offset, word);
            const d3dspv_source_info info = source.info();
            d3dspv_root_signature* signature = nullptr;
            EXPECT_NE(d3dspv_root_signature_parse(&info, &signature, nullptr), D3DSPV_ERROR_INTERNAL);
            d3dspv_root_signature_free(signature);
        }
    }
}

std::vector<std::pair<uint32_t, uint32_t>> arguments_of(const std::shared_ptr<d3dspv_layout>& layout) {
    const d3dspv_layout_properties& properties = *d3dspv_layout_get_properties(layout.get());
    std::vector<std::pair<uint32_t, uint32_t>> result;
    for (const auto [offset, size] : std::span(properties.arguments, properties.argument_count))
        result.emplace_back(offset, size);
    return result;
}

TEST(Layout, SaysWhereEachRootParameterGoes) {
    using testing::_;
    using testing::Pair;
    Description description;
    EXPECT_THAT(arguments_of(description.layout()), ElementsAre(Pair(0, 12), Pair(_, 0), Pair(12, 4), Pair(16, 4)));
    EXPECT_THAT(arguments_of(description.layout({.flags = D3DSPV_LAYOUT_ROOT_ADDRESSES | D3DSPV_LAYOUT_BOUND_TABLES})),
                ElementsAre(Pair(0, 12), Pair(12, 8), Pair(_, 0), Pair(_, 0)));
    description.info.flags = D3DSPV_ROOT_SIGNATURE_LOCAL;
    EXPECT_THAT(arguments_of(description.layout()), ElementsAre(Pair(0, 12), Pair(16, 8), Pair(24, 4), Pair(32, 4)));
}

TEST(Layout, NumbersItsSetsFromTheFirst) {
    const auto layout = Description().layout(
        {.flags = D3DSPV_LAYOUT_MUTABLE_HEAP, .first_set = 2, .resource_heap_size = 50, .first_root_binding = 6});
    const d3dspv_layout_properties& properties = *d3dspv_layout_get_properties(layout.get());
    EXPECT_EQ(std::tuple(properties.set_count, properties.resource_heap_set, properties.sampler_heap_set,
                         properties.table_set, properties.root_set),
              std::tuple(3U, 2U, 3U, D3DSPV_NO_SET, 4U));
    constexpr uint32_t all = 0x7fffffff;
    EXPECT_THAT(std::vector(properties.bindings, properties.bindings + properties.binding_count),
                ElementsAre(FieldsAre(2, 0, D3DSPV_DESCRIPTOR_MUTABLE, 50, all, nullptr),
                            FieldsAre(2, 1, D3DSPV_DESCRIPTOR_STORAGE_BUFFER, 50, all, nullptr),
                            FieldsAre(3, 0, D3DSPV_DESCRIPTOR_SAMPLER, 2048, all, nullptr),
                            FieldsAre(4, 6, D3DSPV_DESCRIPTOR_STORAGE_BUFFER, 1, all, nullptr),
                            FieldsAre(4, 7, D3DSPV_DESCRIPTOR_SAMPLER, 1, all, testing::NotNull())));
}

TEST(Layout, MovesRootDataToABufferWhenItDoesNotFit) {
    for (const uint32_t room : {20U, 16U}) {
        const auto layout = Description().layout({.max_push_constant_size = room});
        const d3dspv_layout_properties& properties = *d3dspv_layout_get_properties(layout.get());
        EXPECT_EQ(properties.root_data_size, 20U);
        EXPECT_EQ(properties.push_constant_size, room == 20 ? 20 : 0);
        EXPECT_EQ(std::count_if(properties.routes, properties.routes + properties.route_count,
                                [](const d3dspv_route& route) { return route.source == D3DSPV_ROUTE_ROOT_BUFFER; }),
                  room == 20 ? 0 : 1);
    }
}

TEST(Layout, GivesMappingsThatPassTheChecksInEveryMode) {
    Description description;
    description.info.flags |= D3DSPV_ROOT_SIGNATURE_RESOURCE_HEAP_INDEXED | D3DSPV_ROOT_SIGNATURE_SAMPLER_HEAP_INDEXED;
    const d3dspv_source_info source{D3DSPV_STRUCTURE_TYPE_SOURCE_INFO};
    for (uint32_t flags = 0; flags < 2 * D3DSPV_LAYOUT_ACCELERATION_STRUCTURES; ++flags) {
        if ((flags & D3DSPV_LAYOUT_BOUND_TABLES) &&
            (flags & (D3DSPV_LAYOUT_COUNTER_ADDRESSES | D3DSPV_LAYOUT_OFFSET_BUFFER)))
            continue;
        const auto layout = description.layout({.flags = flags});
        const d3dspv_compile_info info{D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                       d3dspv_layout_get_properties(layout.get())->binding_info};
        d3dspv_cache_key key;
        EXPECT_EQ(d3dspv_get_cache_key(&source, &info, &key, nullptr), D3DSPV_OK) << flags;
    }
}

TEST(Layout, HidesWhatAStageMayNotSee) {
    const Source pixel{
        "ps_5_1\ndcl_constantbuffer CB0[1:1][1], immediateIndexed, space=2\ndcl_output o0\nmov o0, CB0[1][0]\nret",
        D3DSPV_SOURCE_TYPE_D3D_ASM};
    Description description;
    const auto result = [&] {
        const auto layout = description.layout();
        return try_translate(pixel, {.next = d3dspv_layout_get_properties(layout.get())->binding_info}).result;
    };
    EXPECT_EQ(result(), D3DSPV_ERROR_INVALID_ARGUMENT);
    description.parameters[0].visibility = D3DSPV_VISIBILITY_ALL;
    EXPECT_EQ(result(), D3DSPV_OK);
    description.info.flags = D3DSPV_ROOT_SIGNATURE_DENY_PIXEL;
    EXPECT_EQ(result(), D3DSPV_ERROR_INVALID_ARGUMENT);
}

TEST(Layout, RefusesWhatCannotBeLaidOut) {
    Description description;
    const auto failure = [&](d3dspv_result expected, uint32_t flags) {
        const d3dspv_layout_info info{D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO, nullptr, flags};
        return failure_of(expected, d3dspv_layout_create, d3dspv_layout_free, description.create().get(), &info);
    };
    EXPECT_THAT(failure(D3DSPV_ERROR_INVALID_ARGUMENT, 1U << 20), HasSubstr("unknown"));
    EXPECT_THAT(failure(D3DSPV_ERROR_INVALID_ARGUMENT, D3DSPV_LAYOUT_BOUND_TABLES | D3DSPV_LAYOUT_OFFSET_BUFFER),
                HasSubstr("bound tables"));
    description.parameters[0].constant_count = 61;
    EXPECT_THAT(failure(D3DSPV_ERROR_LIMIT, 0), HasSubstr("is 65, over the limit of 64"));
}

TEST(Containers, AreTakenApartAndPutTogether) {
    const Source source = read_source("tests/bindings/shaders/link.hull.dxil");
    const d3dspv_source_info info = source.info();
    const auto container = make(d3dspv_container_parse, d3dspv_container_free, &info);
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container.get(), &count);
    EXPECT_EQ(bytes_of(make(d3dspv_container_write, d3dspv_blob_free, parts, count)), source.bytes);
    const d3dspv_signatures& signatures = *d3dspv_container_get_signatures(container.get());
    EXPECT_EQ(std::tuple(signatures.inputs.element_count, signatures.outputs.element_count,
                         signatures.patch_constants.element_count),
              std::tuple(2U, 3U, 6U));
}

TEST(Containers, KeepPartsOfAnySize) {
    d3dspv_part parts[] = {{{'O', 'D', 'D', '1'}, "abc", 3}, {{'N', 'O', 'N', 'E'}, nullptr, 0}};
    const Source source{bytes_of(make(d3dspv_container_write, d3dspv_blob_free, parts, 2U))};
    EXPECT_EQ(source.bytes.substr(32), std::string("\x28\0\0\0\x34\0\0\0ODD1\3\0\0\0abc\0NONE\0\0\0\0", 28));
    parts[1].size = 1;
    EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, d3dspv_container_write, d3dspv_blob_free, parts, 2U),
                HasSubstr("part 1: its data is NULL"));
}

} // namespace
} // namespace d3dspv::test
