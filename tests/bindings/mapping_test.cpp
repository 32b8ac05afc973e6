// Each mode of d3dspv_binding_info, with the descriptors written by hand where its mappings say.
#include "shader-runner/root_signature.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

#include <bit>
#include <utility>

namespace d3dspv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Slot rows{Slot::b, 1, 2}, raw{Slot::t, 0}, pairs{Slot::t, 1}, typed{Slot::t, 2}, results{Slot::u, 0},
    counted{Slot::u, 1}, counter{Slot::counter, 1}, image{Slot::t, 0, 9}, written{Slot::u, 1, 9}, own{Slot::state},
    bounded_array{Slot::t, 2}, unbounded_array{Slot::t, 3, 1};

class Mappings : public testing::TestWithParam<const char*> {
protected:
    Mappings() { setup.descriptors.emplace(); }

    /// Gives the slot's register a binding of its own in set 1, in the reverse of the order of the calls.
    d3dspv_mapping& bind(const Slot& slot, const Resource& resource) {
        constexpr d3dspv_register_class classes[] = {D3DSPV_REGISTER_SRV, D3DSPV_REGISTER_UAV, D3DSPV_REGISTER_CBV,
                                                     D3DSPV_REGISTER_SAMPLER, D3DSPV_REGISTER_UAV};
        const auto binding = static_cast<uint32_t>(20 - mappings.size());
        put(slot, resource, {1, binding});
        return mappings[slot] = {.register_class = classes[slot.kind],
                                 .space = slot.kind == Slot::b ? slot.space : 0,
                                 .first_register = slot.index,
                                 .views = slot.kind == Slot::counter ? uint32_t{D3DSPV_VIEW_COUNTER} : 0,
                                 .set = 1,
                                 .binding = binding};
    }

    void put(const Slot& slot, const Resource& resource, runner::Place place) {
        resources[slot] = resource;
        (*setup.descriptors)[place] = {slot};
    }

    /// Moves the slot's descriptor along its binding.
    void move(const Slot& slot, uint32_t element) {
        const d3dspv_mapping& mapping = mappings.at(slot);
        setup.descriptors->erase({mapping.set, mapping.binding});
        put(slot, resources.at(slot), {mapping.set, mapping.binding, element});
    }

    void give_address(const Slot& slot, uint32_t offset, std::optional<Slot> holder = {}) {
        d3dspv_mapping& mapping = mappings.at(slot);
        mapping.kind = D3DSPV_MAPPING_ROOT_ADDRESS;
        mapping.flags = holder ? uint32_t{D3DSPV_MAPPING_ROOT_BUFFER} : 0;
        mapping.root_offset = offset;
        setup.addresses.push_back({slot, offset, holder});
    }

    /// Leaves `before` words of the descriptor before the view, and two after it.
    void widen(const Slot& slot, uint32_t before, Words& offsets) {
        Words& words = std::get<Buffer>(resources.at(slot)).words;
        d3dspv_mapping& mapping = mappings.at(slot);
        const bool is_typed = slot.kind == typed.kind && slot.index == typed.index;
        const uint32_t unit = is_typed || (mapping.flags & D3DSPV_MAPPING_WORD_OFFSETS) ? 1 : 4;
        mapping.flags |= D3DSPV_MAPPING_OFFSET_BUFFER;
        mapping.offsets_binding = 3;
        mapping.first_offset = static_cast<uint32_t>(offsets.size() / 2);
        offsets.insert(offsets.end(), {unit * before, unit * static_cast<uint32_t>(words.size())});
        words.insert(words.begin(), before, 99);
        words.insert(words.end(), 2, 99);
        put(own, Buffer{offsets}, {0, 3});
    }

    Translation compile(const std::string& name) const {
        std::vector<d3dspv_mapping> list;
        std::vector<d3dspv_mapping_field> field_list;
        for (const auto& [slot, mapping] : mappings) {
            for (auto [field, end] = fields.equal_range(slot); field != end; ++field)
                field_list.push_back({static_cast<uint32_t>(list.size()), field->second.first, field->second.second});
            list.push_back(mapping);
        }
        const d3dspv_parameter_info state{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, parameters.data(),
                                          static_cast<uint32_t>(parameters.size())};
        const d3dspv_mapping_field_info field_info{D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO, &state, field_list.data(),
                                                   static_cast<uint32_t>(field_list.size())};
        const d3dspv_binding_info info{D3DSPV_STRUCTURE_TYPE_BINDING_INFO,
                                       &field_info,
                                       list.data(),
                                       static_cast<uint32_t>(list.size()),
                                       combined.data(),
                                       static_cast<uint32_t>(combined.size()),
                                       0,
                                       3};
        return try_translate(shader(name), {.workarounds = workarounds, .next = &info});
    }

    static Source shader(const std::string& name) {
        return read_source("tests/bindings/shaders/" + name + "." + GetParam());
    }

    Words run(const std::string& name) {
        const Translation translation = compile(name);
        if (translation.result != D3DSPV_OK)
            fail_test(translation.messages);
        resources = dispatch(translation.module, resources, {1, 1, 1}, setup);
        return words_of(resources.at(results));
    }

    void bind_buffers() {
        bind(rows, Buffer{{1, 11, 0, 0, 0, 0, 12, 0}});
        bind(raw, Buffer{{20, 21, 22}});
        bind(pairs, Buffer{{30, 31, 32, 33}});
        bind(typed, Buffer{{40, 41}, VK_FORMAT_R32_UINT});
        bind(results, Buffer{Words(8)});
        bind(counted, Buffer{{50, 51, 52}});
        bind(counter, Buffer{{2}});
    }

    void check_buffers(const Words& counted_words = {55, 51, 77}) {
        EXPECT_THAT(run("buffers"), ElementsAre(11, 12, 21, 22, 33, 41, 2, 50));
        EXPECT_EQ(words_of(resources.at(counted)), counted_words);
        EXPECT_THAT(words_of(resources.at(counter)), ElementsAre(3));
    }

    /// Both arrays are in a table at descriptor 4 of one binding, whose 12 buffers each hold their own number.
    void bind_arrays() {
        bind(results, Buffer{Words(4)});
        setup.push_constants = {4};
        mappings[bounded_array] = {.first_register = 2, .register_count = 3, .flags = D3DSPV_MAPPING_TABLE_OFFSET};
        mappings[unbounded_array] = {.space = 1,
                                     .first_register = 3,
                                     .register_count = D3DSPV_UNBOUNDED,
                                     .flags = D3DSPV_MAPPING_TABLE_OFFSET,
                                     .first_descriptor = 3};
        for (uint32_t element = 0; element < 12; ++element)
            put({Slot::t, element}, Buffer{{element}}, {0, 0, element});
    }

    void bind_textures() {
        const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
        bind(image, Image{.format = VK_FORMAT_R32_SFLOAT, .width = 3, .words = {bits(1), bits(2), bits(3)}});
        bind({Slot::s, 0}, Sampler{});
        bind({Slot::s, 1}, Sampler{.address_mode = VK_SAMPLER_ADDRESS_MODE_REPEAT});
        bind(results, Buffer{Words(3)});
        bind(written, Image{.format = VK_FORMAT_R32_UINT});
    }

    std::map<Slot, d3dspv_mapping> mappings;
    std::multimap<Slot, std::pair<d3dspv_mapping_field_name, uint32_t>> fields;
    std::vector<d3dspv_combined_sampler> combined;
    std::vector<d3dspv_parameter> parameters;
    uint32_t workarounds = 0;
    Resources resources;
    runner::Setup setup;
};

INSTANTIATE_TEST_SUITE_P(From, Mappings, testing::Values("asm", "dxil"), [](const auto& each) { return each.param; });

TEST_P(Mappings, RegistersGoToSetsAndBindings) {
    bind_buffers();
    check_buffers();
}

TEST_P(Mappings, ARegisterMayBeAnElementOfAnArray) {
    require_current_driver("its arrays of descriptors cannot be partially bound");
    bind_buffers();
    for (const Slot& slot : {rows, raw, typed, counted, counter}) {
        mappings[slot].first_descriptor = 2;
        move(slot, 2);
    }
    check_buffers();
}

TEST_P(Mappings, TableOffsetsComeFromPushConstants) {
    bind_buffers();
    setup.push_constants = {9, 3, 5};
    for (const Slot& slot : {rows, raw, pairs, typed, counted, counter}) {
        const uint32_t word = slot.kind == Slot::t ? 1 : 2;
        mappings[slot].flags = D3DSPV_MAPPING_TABLE_OFFSET;
        mappings[slot].root_offset = 4 * word;
        mappings[slot].first_descriptor = 1;
        move(slot, setup.push_constants[word] + 1);
    }
    check_buffers();
}

TEST_P(Mappings, ArraysAndUnboundedRangesStartWithinATable) {
    bind_arrays();
    EXPECT_THAT(run("arrays"), ElementsAre(4 + 1, 4 + 3 + 2, 4 + 2, 4 + 3 + 3));
}

TEST_P(Mappings, ATableOffsetIsShiftedByTheLastValueGiven) {
    bind_arrays();
    setup.push_constants = {19};
    fields = {{bounded_array, {D3DSPV_FIELD_TABLE_SHIFT, 1}},
              {bounded_array, {D3DSPV_FIELD_TABLE_SHIFT, 3}},
              {unbounded_array, {D3DSPV_FIELD_TABLE_SHIFT, 2}}};
    EXPECT_THAT(run("arrays"), ElementsAre(2 + 1, 4 + 3 + 2, 2 + 2, 4 + 3 + 3));
}

TEST_P(Mappings, TheLastDescriptorIsTheLengthOfABuffer) {
    bind_arrays();
    workarounds = D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES;
    parameters = {{.name = D3DSPV_PARAMETER_LAST_DESCRIPTOR,
                   .source = D3DSPV_PARAMETER_BUFFER_LENGTH,
                   .binding = 3,
                   .offset = 8}};
    put(own, Buffer{Words(18)}, {0, 3});
    EXPECT_THAT(run("arrays"), ElementsAre(5, 9, 6, 9));
    put(own, Buffer{Words(11)}, {0, 3});
    EXPECT_THAT(run("arrays"), ElementsAre(5, 5, 5, 5));
}

TEST_P(Mappings, AnIndexIsClampedToABoundedBindingAfterTheTableOffset) {
    bind_arrays();
    workarounds = D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES;
    mappings[bounded_array].descriptor_count = mappings[unbounded_array].descriptor_count = 12;
    setup.push_constants = {9};
    EXPECT_THAT(run("arrays"), ElementsAre(10, 11, 11, 11));
}

TEST_P(Mappings, RootConstantsArePushConstants) {
    bind_buffers();
    mappings[rows].kind = D3DSPV_MAPPING_ROOT_CONSTANTS;
    mappings[rows].root_offset = 4;
    mappings[rows].root_size = 28;
    setup.push_constants = {99, 1, 11, 0, 0, 0, 0, 12};
    resources.erase(rows);
    check_buffers();
}

TEST_P(Mappings, RootConstantsReadAsZeroPastTheirEnd) {
    bind_buffers();
    mappings[rows].kind = D3DSPV_MAPPING_ROOT_CONSTANTS;
    mappings[rows].root_size = 24;
    setup.push_constants = {1, 11, 0, 0, 0, 0, 12, 0};
    EXPECT_THAT(run("buffers"), ElementsAre(11, 0, 21, 22, 33, 41, 2, 50));
}

TEST_P(Mappings, RootConstantsAreInAUniformBuffer) {
    bind_buffers();
    mappings[rows].kind = D3DSPV_MAPPING_ROOT_CONSTANTS;
    mappings[rows].flags = D3DSPV_MAPPING_ROOT_BUFFER;
    mappings[rows].root_offset = 12;
    mappings[rows].root_size = 32;
    put(own, Buffer{{99, 99, 99, 1, 11, 0, 0, 0, 0, 12, 0, 99}}, {0, 3});
    resources.erase(rows);
    check_buffers();
}

TEST_P(Mappings, RootDescriptorsAndCountersAreAddresses) {
    bind_buffers();
    setup.push_constants.resize(13);
    for (uint32_t offset = 4; const Slot& slot : {rows, raw, pairs, results, counted, counter})
        give_address(slot, std::exchange(offset, offset + 8));
    check_buffers();
}

TEST_P(Mappings, AddressesAreInAUniformBuffer) {
    bind_buffers();
    put(own, Buffer{Words(8)}, {0, 3});
    give_address(rows, 12, own);
    give_address(counted, 20, own);
    check_buffers();
}

TEST_P(Mappings, CountersComeFromATableOfAddresses) {
    bind_buffers();
    d3dspv_mapping& mapping = mappings[counter];
    mapping.kind = D3DSPV_MAPPING_ADDRESS_TABLE;
    mapping.first_descriptor = 2;
    put(own, Buffer{Words(6)}, {mapping.set, mapping.binding});
    EXPECT_THAT(run("buffers"), ElementsAre(11, 12, 21, 22, 33, 41, 0, 77)) << "a null address counts as 0";

    resources[counted] = Buffer{{50, 51, 52}};
    setup.addresses.push_back({counter, 16, own});
    check_buffers();
}

TEST_P(Mappings, AnIndirectTableOfAddressesHasAStrideAndAnOffset) {
    bind_buffers();
    d3dspv_mapping& mapping = mappings[counter];
    mapping.kind = D3DSPV_MAPPING_ADDRESS_TABLE;
    mapping.flags = D3DSPV_MAPPING_INDIRECT_TABLE;
    mapping.first_descriptor = 2;
    fields = {{counter, {D3DSPV_FIELD_ENTRY_STRIDE, 3}}, {counter, {D3DSPV_FIELD_ENTRY_OFFSET, 1}}};
    const Slot table{Slot::state, 1};
    resources[table] = Buffer{Words(16)};
    put(own, Buffer{Words(4)}, {mapping.set, mapping.binding});
    setup.addresses = {{table, 0, own}, {counter, 8 * (2 * 3 + 1), table}};
    check_buffers();
}

TEST_P(Mappings, AnOffsetBufferMayCountWords) {
    bind_buffers();
    Words offsets;
    for (const Slot& slot : {raw, pairs, typed, counted}) {
        mappings[slot].flags = D3DSPV_MAPPING_WORD_OFFSETS;
        widen(slot, 2, offsets);
    }
    check_buffers({99, 99, 55, 51, 77, 99, 99});
}

TEST_P(Mappings, ACounterMayLieAnywhereInItsBuffer) {
    for (const std::string_view place : {"storage", "texels", "address"}) {
        bind_buffers();
        resources[counter] = Buffer{{7, 8, 2, 9}};
        setup.push_constants.resize(2);
        if (place == "address")
            give_address(counter, 0);
        if (place == "texels")
            mappings[counter].flags = D3DSPV_MAPPING_TEXEL_BUFFER;
        mappings[counter].flags |= D3DSPV_MAPPING_COUNTER_OFFSET;
        mappings[counter].first_offset = 2;
        EXPECT_THAT(run("buffers"), ElementsAre(11, 12, 21, 22, 33, 41, 2, 50)) << place;
        EXPECT_THAT(words_of(resources.at(counter)), ElementsAre(7, 8, 3, 9)) << place;
        mappings.clear();
    }
}

TEST_P(Mappings, UntypedBuffersAreTexelBuffersOneByOne) {
    bind_buffers();
    for (const Slot& slot : {raw, counted, counter})
        mappings[slot].flags = D3DSPV_MAPPING_TEXEL_BUFFER;
    std::map<uint32_t, d3dspv_descriptor_type> types;
    for (const d3dspv_binding& binding : compile("buffers").module.bindings())
        types[binding.binding] = binding.descriptor_type;
    EXPECT_EQ(types[mappings[raw].binding], D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER);
    EXPECT_EQ(types[mappings[pairs].binding], D3DSPV_DESCRIPTOR_STORAGE_BUFFER);
    EXPECT_EQ(types[mappings[counted].binding], D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER);
    EXPECT_EQ(types[mappings[counter].binding], D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER);
    check_buffers();
}

TEST_P(Mappings, AutomaticUavsMayBeTexelBuffers) {
    bind_buffers();
    const Module module = translate(shader("buffers"), {.flags = D3DSPV_COMPILE_TEXEL_BUFFER_UAVS});
    EXPECT_THAT(module.bindings(), testing::Contains(testing::Field(&d3dspv_binding::descriptor_type,
                                                                    D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER)));
    EXPECT_THAT(words_of(dispatch(module, resources).at(results)), ElementsAre(11, 12, 21, 22, 33, 41, 2, 50));
}

TEST_P(Mappings, ConstantBuffersAreStorageBuffers) {
    bind_buffers();
    mappings[rows].flags = D3DSPV_MAPPING_STORAGE_BUFFER;
    EXPECT_THAT(compile("buffers").module.bindings(),
                testing::Not(testing::Contains(
                    testing::Field(&d3dspv_binding::descriptor_type, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER))));
    check_buffers();
}

TEST_P(Mappings, AnOffsetBufferMovesEachView) {
    bind_buffers();
    Words offsets = {0, 0};
    for (uint32_t before = 0; const Slot& slot : {counted, raw, pairs, typed})
        widen(slot, ++before, offsets);
    check_buffers({99, 55, 51, 77, 99, 99});
}

TEST_P(Mappings, AnOffsetBufferEndsEachView) {
    for (const uint32_t flags : {0U, uint32_t{D3DSPV_MAPPING_TEXEL_BUFFER}}) {
        mappings.clear();
        bind_buffers();
        Words offsets;
        for (const Slot& slot : {counted, raw, typed}) {
            mappings[slot].flags = flags;
            widen(slot, 1, offsets);
        }
        EXPECT_THAT(run("bounds"), ElementsAre(12, 2, 3, 22, 0, 41, 0, 0));
        EXPECT_THAT(words_of(resources.at(counted)), ElementsAre(99, 50, 51, 8, 99, 99));
    }
}

TEST_P(Mappings, TexturesAndSamplersAreSeparate) {
    bind_textures();
    EXPECT_THAT(run("textures"), ElementsAre(3, 1, 3));
    EXPECT_THAT(words_of(resources.at(written)), ElementsAre(6));
}

TEST_P(Mappings, TexturesAndSamplersAreCombined) {
    bind_textures();
    for (const uint32_t sampler : {0U, 1U, D3DSPV_NO_SAMPLER}) {
        combined.push_back({.sampler_register = sampler, .binding = sampler + 1});
        (*setup.descriptors)[{0, sampler + 1}] = {image, Slot{Slot::s, sampler}};
        mappings.erase({Slot::s, sampler});
    }
    mappings.erase(image);
    EXPECT_THAT(run("textures"), ElementsAre(3, 1, 3));
}

TEST_P(Mappings, StaticSamplersAreBuiltIntoTheLayout) {
    require_current_driver("its arrays of descriptors cannot be partially bound");
    const d3dspv_descriptor_range ranges[] = {{D3DSPV_REGISTER_SRV, 0, 0, 1, 0}, {D3DSPV_REGISTER_UAV, 0, 0, 2, 1}};
    const d3dspv_root_parameter table{.ranges = ranges, .range_count = 2};
    const d3dspv_static_sampler samplers[] = {{0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1}, {0, 3, 3, 3}};
    const d3dspv_root_signature_info description{
        D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO, nullptr, D3DSPV_ROOT_SIGNATURE_1_0, 0, &table, 1, samplers, 2};
    const d3dspv_layout_info choices{.type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO, .flags = D3DSPV_LAYOUT_BOUND_TABLES};
    const auto signature = runner::make(d3dspv_root_signature_create, d3dspv_root_signature_free, &description);
    const auto derived = runner::make(d3dspv_layout_create, d3dspv_layout_free, signature.get(), &choices);
    const d3dspv_layout_properties& layout = *d3dspv_layout_get_properties(derived.get());

    bind_textures();
    setup.descriptors.emplace();
    setup.layout.emplace();
    for (const d3dspv_layout_binding& each : std::span(layout.bindings, layout.binding_count)) {
        setup.layout->push_back(
            {each.set, each.binding, each.count, {static_cast<VkDescriptorType>(each.descriptor_type)}});
        if (each.static_sampler)
            setup.layout->back().static_sampler = runner::to_sampler(*each.static_sampler);
    }
    for (const d3dspv_route& route : std::span(layout.routes, layout.route_count)) {
        const bool is_uav = route.register_class == D3DSPV_REGISTER_UAV;
        if (route.view == D3DSPV_VIEW_TEXTURE)
            (*setup.descriptors)[{route.set, route.binding, is_uav}] = {is_uav ? written : image};
        else if (route.view == D3DSPV_VIEW_UNTYPED_BUFFER && is_uav)
            (*setup.descriptors)[{route.set, route.binding}] = {results};
    }
    const Module module = translate(shader("textures"), {.next = layout.binding_info});
    EXPECT_THAT(words_of(dispatch(module, resources, {1, 1, 1}, setup).at(results)), ElementsAre(3, 1, 3));
}

TEST_P(Mappings, AResourceWithoutAPlaceIsNamed) {
    const auto refusal = [&] {
        const Translation translation = compile("buffers");
        EXPECT_EQ(translation.result, D3DSPV_ERROR_INVALID_ARGUMENT);
        mappings.clear();
        bind_buffers();
        return translation.messages;
    };
    bind_buffers();
    mappings.erase(rows);
    EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("b1"), HasSubstr("space 2")));
    mappings.erase(counter);
    EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("counter"), HasSubstr("u1"), HasSubstr("space 0")));
    mappings[typed].views = D3DSPV_VIEW_TEXTURE;
    EXPECT_THAT(refusal(), HasSubstr("t2"));
    mappings[raw].stages = 1U << D3DSPV_STAGE_PIXEL;
    EXPECT_THAT(refusal(), HasSubstr("t0"));
    give_address(typed, 0);
    EXPECT_THAT(refusal(), HasSubstr("t2"));
}

} // namespace
} // namespace d3dspv::test
