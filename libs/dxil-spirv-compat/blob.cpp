#include "dxil-spirv-compat/blob.h"

#include <algorithm>
#include <array>

using namespace d3dspv;
using namespace d3dspv::dxil_spirv;

namespace {

void log_file_event(const std::string& text) {
    log(DXIL_SPV_LOG_LEVEL_WARN, text);
}

Owned<d3dspv_shader> parse_shader(const d3dspv_source_info& source) {
    std::string warnings;
    Owned<d3dspv_shader> shader = make<d3dspv_shader>(warnings, d3dspv_shader_parse, &source);
    if (!warnings.empty())
        log(DXIL_SPV_LOG_LEVEL_WARN, warnings);
    return shader;
}

Subobject convert_subobject(const d3dspv_subobject& given) {
    Subobject subobject{{.kind = static_cast<dxil_spv_rdat_subobject_kind>(given.kind),
                         .subobject_name = given.name,
                         .hit_group_type = given.hit_group_type == DXIL_SPV_HIT_GROUP_TYPE_PROCEDURAL
                                               ? DXIL_SPV_HIT_GROUP_TYPE_PROCEDURAL
                                               : DXIL_SPV_HIT_GROUP_TYPE_TRIANGLE,
                         .payload = given.root_signature,
                         .payload_size = given.root_signature_size}};
    const auto set_arguments = [&](uint32_t first, uint32_t second) {
        subobject.description.args[0] = first;
        subobject.description.args[1] = second;
    };
    switch (given.kind) {
    case D3DSPV_SUBOBJECT_STATE_CONFIG: set_arguments(given.flags, 0); break;
    case D3DSPV_SUBOBJECT_SHADER_CONFIG: set_arguments(given.max_payload_size, given.max_attribute_size); break;
    case D3DSPV_SUBOBJECT_PIPELINE_CONFIG:
    case D3DSPV_SUBOBJECT_PIPELINE_CONFIG_1: set_arguments(given.max_recursion_depth, given.flags); break;
    case D3DSPV_SUBOBJECT_HIT_GROUP: subobject.names = {given.any_hit, given.closest_hit, given.intersection}; break;
    case D3DSPV_SUBOBJECT_ASSOCIATION:
        subobject.names = {given.subobject};
        subobject.names.insert(subobject.names.end(), given.exports, given.exports + given.export_count);
        break;
    default: break;
    }
    subobject.description.exports = subobject.names.data();
    subobject.description.num_exports = count_of(subobject.names);
    return subobject;
}

} // namespace

dxil_spv_shader_stage d3dspv::dxil_spirv::stage_of(d3dspv_stage stage) {
    // The interface calls a node of a work graph a compute shader. It is refused when it is compiled.
    static constexpr std::array stages = {
        DXIL_SPV_STAGE_VERTEX,        DXIL_SPV_STAGE_HULL,     DXIL_SPV_STAGE_DOMAIN,
        DXIL_SPV_STAGE_GEOMETRY,      DXIL_SPV_STAGE_PIXEL,    DXIL_SPV_STAGE_COMPUTE,
        DXIL_SPV_STAGE_AMPLIFICATION, DXIL_SPV_STAGE_MESH,     DXIL_SPV_STAGE_RAY_GENERATION,
        DXIL_SPV_STAGE_INTERSECTION,  DXIL_SPV_STAGE_ANY_HIT,  DXIL_SPV_STAGE_CLOSEST_HIT,
        DXIL_SPV_STAGE_MISS,          DXIL_SPV_STAGE_CALLABLE, DXIL_SPV_STAGE_COMPUTE};
    return stage < stages.size() ? stages[stage] : DXIL_SPV_STAGE_UNKNOWN;
}

dxil_spv_parsed_blob_s::dxil_spv_parsed_blob_s(const void* data, size_t size)
    : bytes(static_cast<const char*>(data), size), source{.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO,
                                                          .data = bytes.data(),
                                                          .size = size,
                                                          .flags = D3DSPV_SOURCE_IGNORE_CHECKSUM},
      files(source, log_file_event), shader_(parse_shader(source)) {
    const d3dspv_shader_properties& properties = *d3dspv_shader_get_properties(shader_.get());
    if (properties.stage == D3DSPV_STAGE_LIBRARY) {
        read_library(data);
        return;
    }
    if (properties.model_major < 4)
        fail(DXIL_SPV_ERROR_PARSER, "Direct3D 12 does not take shaders of models 1 to 3");
    const char* name = d3dspv_shader_get_entry_name(shader_.get());
    entry_points.push_back({name ? name : "main", name ? name : "main", properties.stage});
}

void dxil_spv_parsed_blob_s::read_library(const void* data) {
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(shader_.get(), i); ++i)
        entry_points.push_back({entry->name, entry->mangled_name, *d3dspv_shader_get_stage(entry->shader)});
    // vkd3d-proton reads a root signature after it has freed the blob, so that must point into the caller's bytes.
    d3dspv_source_info original = source;
    original.data = data;
    std::string warnings;
    container_ = make<d3dspv_container>(warnings, d3dspv_container_parse, &original);
    if (!warnings.empty())
        log(DXIL_SPV_LOG_LEVEL_WARN, warnings);
    for (uint32_t i = 0; const d3dspv_subobject* subobject = d3dspv_container_get_subobject(container_.get(), i); ++i)
        subobjects.push_back(convert_subobject(*subobject));
}

uint32_t dxil_spv_parsed_blob_s::find_entry_point(std::string_view name) const {
    const auto found = std::find_if(entry_points.begin(), entry_points.end(), [&](const EntryPoint& each) {
        return each.mangled_name == name || each.name == name;
    });
    return static_cast<uint32_t>(found - entry_points.begin());
}

Lease dxil_spv_parsed_blob_s::lease(uint32_t entry_point) {
    if (is_library())
        return {d3dspv_shader_get_entry_point(shader_.get(), entry_point)->shader};
    Lease result{nullptr, is_leased_.exchange(true) ? parse_shader(source) : std::move(shader_)};
    result.shader = result.owned.get();
    return result;
}
