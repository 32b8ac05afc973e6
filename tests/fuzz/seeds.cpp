#include "fuzz/seeds.h"

#include "api/objects.h"
#include "fuzz/parts.h"
#include "support/files.h"
#include "support/project_shaders.h"

#include <algorithm>

namespace d3dspv::fuzz {
namespace {

using namespace test;

std::vector<Source> all_bytecode() {
    std::vector<Source> sources;
    for (const Source& source : project_shaders()) {
        if (const std::optional<Source> bytecode = assembled(source))
            sources.push_back(*bytecode);
    }
    return sources;
}

bool is_among(const Part& part, std::initializer_list<std::string_view> tags) {
    return std::find(tags.begin(), tags.end(), part.tag) != tags.end();
}

/// The containers that have a part of `wanted`, less the parts that would only soak up mutations.
Seeds containers(std::initializer_list<std::string_view> wanted, std::initializer_list<std::string_view> dropped) {
    Seeds seeds;
    for (const Source& source : all_bytecode()) {
        std::vector<Part> parts = read_parts(source.bytes);
        std::erase_if(parts, [&](const Part& part) {
            return is_among(part, dropped) || is_among(part, {"STAT", "HASH", "PSV0", "VERS", "ILDN"});
        });
        if (std::any_of(parts.begin(), parts.end(), [&](const Part& part) { return is_among(part, wanted); }))
            seeds.insert(write_parts(parts));
    }
    return seeds;
}

std::string replay_of(const Source& source, const void* chained, uint32_t workarounds = 0) {
    const d3dspv_source_info source_info = source.info();
    const d3dspv_compile_info info = Options{.workarounds = workarounds, .next = chained}.info();
    return bytes_of(make(d3dspv_replay_write, d3dspv_blob_free, &source_info, &info));
}

/// A mapping for each of the shader's ranges, a field of the first, and some late state.
std::string bound_replay(const Source& source, const d3dspv_shader* shader, uint32_t turn) {
    std::vector<d3dspv_mapping> mappings;
    for (uint32_t i = 0; const d3dspv_resource* resource = d3dspv_shader_get_resource(shader, i); ++i) {
        mappings.push_back({.register_class = resource->register_class,
                            .space = resource->space,
                            .first_register = resource->first_register,
                            .register_count = resource->count,
                            .flags = resource->flags & D3DSPV_RESOURCE_HEAP ? uint32_t{D3DSPV_MAPPING_HEAP} : 0U,
                            .binding = i});
    }
    const auto from = static_cast<d3dspv_parameter_source>(turn % 4);
    const d3dspv_parameter parameters[] = {
        {D3DSPV_PARAMETER_SAMPLE_COUNT, from, {4}, 0, 1, 0, 64},
        {D3DSPV_PARAMETER_LAYER_COUNT, from, {2}, 1, 1, 0, 68},
        {static_cast<d3dspv_parameter_name>(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION + turn / 4 % 18), from, {1}, 2, 1, 0},
        {D3DSPV_PARAMETER_VIEW_IDS, from, {0x1b}, 10, 1, 0, 72},
        {D3DSPV_PARAMETER_VIEW_VIEWPORTS, from, {0x100}, 11, 1, 0, 76},
        {D3DSPV_PARAMETER_LOCATION_OFFSET, D3DSPV_PARAMETER_CONSTANT, {turn % 3}},
        {D3DSPV_PARAMETER_LAST_DESCRIPTOR, D3DSPV_PARAMETER_BUFFER_LENGTH, {}, 0, 1, 1, 8},
        {D3DSPV_PARAMETER_LAST_SAMPLER, from, {15}, 12, 1, 0, 80},
        {D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR, from, {8}, 13, 1, 0, 84},
        {D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE, from, {32}, 14, 1, 0, 88},
    };
    const d3dspv_parameter_info state{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, parameters, std::size(parameters)};
    const d3dspv_mapping_field field{0, static_cast<d3dspv_mapping_field_name>(turn % 3), 2};
    const d3dspv_mapping_field_info fields{D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO, &state, &field,
                                           mappings.empty() ? 0U : 1U};
    const d3dspv_binding_info bindings{D3DSPV_STRUCTURE_TYPE_BINDING_INFO, &fields, mappings.data(),
                                       static_cast<uint32_t>(mappings.size())};
    return replay_of(source, &bindings, D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES);
}

/// Neighbours that fit the shader, and stream output of its first output.
std::string linked_replay(const Source& source, const d3dspv_shader* shader) {
    const d3dspv_signatures* own = d3dspv_shader_get_signatures(shader);
    const d3dspv_stage stage = d3dspv_shader_get_properties(shader)->stage;
    if (!own || own->outputs.element_count == 0)
        return replay_of(source, nullptr);
    const d3dspv_signatures neighbour{own->outputs, own->inputs, own->patch_constants};
    const d3dspv_signature_element& first = own->outputs.elements[0];
    const d3dspv_stream_output_entry entry{first.stream, first.semantic, first.semantic_index, 0, 1};
    const d3dspv_stream_output_info capture{D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO, nullptr, &entry, 1};
    const bool is_last = stage == D3DSPV_STAGE_VERTEX || stage == D3DSPV_STAGE_DOMAIN || stage == D3DSPV_STAGE_GEOMETRY;
    const d3dspv_link_info link{
        .type = D3DSPV_STRUCTURE_TYPE_LINK_INFO,
        .next = is_last ? &capture : nullptr,
        .previous = stage == D3DSPV_STAGE_VERTEX || stage == D3DSPV_STAGE_MESH ? nullptr : &neighbour,
        .following = stage == D3DSPV_STAGE_PIXEL ? nullptr : &neighbour,
        .following_stage = stage == D3DSPV_STAGE_HULL ? D3DSPV_STAGE_DOMAIN : D3DSPV_STAGE_PIXEL};
    return replay_of(source, &link);
}

} // namespace

Seeds container_seeds() {
    return containers({"RTS0", "RDAT", "OSGN", "OSG1", "OSG5"}, {"DXIL", "ILDB", "SHEX", "SHDR", "SFI0"});
}

Seeds d3dbc_seeds() {
    Seeds seeds;
    for (const Source& source : all_bytecode()) {
        if (!source.bytes.starts_with("DXBC"))
            seeds.insert(source.bytes);
    }
    return seeds;
}

Seeds dxbc_seeds() {
    return containers({"SHEX", "SHDR"}, {});
}

Seeds dxil_seeds() {
    return containers({"DXIL"}, {"ILDB", "RDAT", "RTS0", "SFI0"});
}

Seeds assembly_seeds() {
    Seeds seeds;
    for (const Source& source : project_shaders()) {
        if (source.type == D3DSPV_SOURCE_TYPE_D3D_ASM)
            seeds.insert(source.bytes);
    }
    return seeds;
}

Seeds vsir_seeds() {
    Seeds seeds;
    size_t turn = 0;
    for (const Source& source : project_shaders()) {
        for (const std::string& entry : entry_names(source)) {
            const Options options{.output_type = D3DSPV_OUTPUT_VSIR,
                                  .stop_after = ++turn % 4 ? "read" : nullptr,
                                  .entry_point = entry.empty() ? nullptr : entry.c_str()};
            if (const Translation translation = translate_source(source, options); translation.result == D3DSPV_OK)
                seeds.insert(translation.module.text());
        }
    }
    return seeds;
}

Seeds replay_seeds() {
    Seeds seeds = {read_file(source_path("tests/api/shaders/format_1.replay"))};
    uint32_t turn = 0;
    for (const Source& source : all_bytecode()) {
        try {
            const auto shader = parse_shader(source);
            seeds.insert(bound_replay(source, shader.get(), turn++));
            seeds.insert(linked_replay(source, shader.get()));
        } catch (const runner::Failure&) {
            // Some shaders are there to be refused, and some do not fit these options.
            seeds.insert(replay_of(source, nullptr));
        }
    }
    return seeds;
}

} // namespace d3dspv::fuzz
