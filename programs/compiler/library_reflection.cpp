#include "library_reflection.h"

#include "api.h"
#include "json.h"
#include "root_reflection.h"

namespace d3dspv::compiler {
namespace {

Json describe(const d3dspv_entry_point& entry) {
    const d3dspv_shader_properties& properties = *d3dspv_shader_get_properties(entry.shader);
    return {{"name", entry.name},
            {"mangled_name", entry.mangled_name},
            {"stage", names::stages.at(properties.stage)},
            {"payload_size", properties.payload_size},
            {"attribute_size", properties.attribute_size}};
}

Json describe_fields(const d3dspv_subobject& subobject, d3dspv_source_info source) {
    switch (subobject.kind) {
    case D3DSPV_SUBOBJECT_STATE_CONFIG: return {{"flags", subobject.flags}};
    case D3DSPV_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case D3DSPV_SUBOBJECT_LOCAL_ROOT_SIGNATURE:
        source.data = subobject.root_signature;
        source.size = subobject.root_signature_size;
        return {{"root_signature", describe_root_signature(source)}};
    case D3DSPV_SUBOBJECT_ASSOCIATION:
        return {{"subobject", subobject.subobject},
                {"exports", std::vector<std::string>(subobject.exports, subobject.exports + subobject.export_count)}};
    case D3DSPV_SUBOBJECT_SHADER_CONFIG:
        return {{"max_payload_size", subobject.max_payload_size}, {"max_attribute_size", subobject.max_attribute_size}};
    case D3DSPV_SUBOBJECT_HIT_GROUP:
        return {{"hit_group_type", subobject.hit_group_type},
                {"any_hit", subobject.any_hit},
                {"closest_hit", subobject.closest_hit},
                {"intersection", subobject.intersection}};
    default: return {{"max_recursion_depth", subobject.max_recursion_depth}, {"flags", subobject.flags}};
    }
}

} // namespace

Json describe_library(const d3dspv_shader& library, const d3dspv_source_info& source) {
    Json result = {{"stage", names::stages.at(D3DSPV_STAGE_LIBRARY)}};
    Json entry_points = Json::array();
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(&library, i); ++i) {
        entry_points.push_back(describe(*entry));
        // Only an entry point that can be translated reports the shader model.
        if (const auto* properties = d3dspv_shader_get_properties(entry->shader); properties->model_major != 0)
            result["shader_model"] = model_of(*properties);
    }

    const auto container = make<d3dspv_container>(source.name, d3dspv_container_parse, &source);
    Json subobjects = Json::array();
    for (uint32_t i = 0; const d3dspv_subobject* subobject = d3dspv_container_get_subobject(container.get(), i); ++i) {
        subobjects.push_back({{"kind", names::subobject_kinds.at(subobject->kind)}, {"name", subobject->name}});
        subobjects.back().update(describe_fields(*subobject, source));
    }
    result["entry_points"] = entry_points;
    result["subobjects"] = subobjects;
    return result;
}

} // namespace d3dspv::compiler
