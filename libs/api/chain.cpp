#include "api/chain.h"

#include "api/boundary.h"
#include "base/limits.h"
#include "base/target.h"
#include "passes/pipeline.h"

namespace d3dspv::api {
namespace {

constexpr Limit entry_name_limit{"the length of the module's entry point", 1024};
constexpr uint32_t compile_flags = 2 * D3DSPV_COMPILE_LIST_OFFSETS - 1;
constexpr uint32_t workarounds = 2 * D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES - 1;

void check_compile_info(const d3dspv_compile_info& info) {
    checked_enumerant(info.output_type, D3DSPV_OUTPUT_D3DBC, "output type");
    checked_enumerant(info.environment, D3DSPV_ENVIRONMENT_VULKAN_1_4, "environment");
    checked_enumerant(info.materialise, D3DSPV_MATERIALISE_ALL, "materialise");
    checked_enumerant(info.denormals, D3DSPV_DENORMALS_PRESERVE, "denormal mode");
    if (info.module_entry_point)
        entry_name_limit.check(std::strlen(info.module_entry_point));
    check_flags(info.flags, compile_flags, "compile");
    check_flags(info.workarounds, workarounds, "workaround");
    for (const d3dspv_feature& feature : checked_list(info.features, info.feature_count, "features"))
        checked_enumerant(feature, static_cast<d3dspv_feature>(feature_count - 1), "feature");
    if (info.stop_after) {
        require_argument(info.output_type == D3DSPV_OUTPUT_VSIR || info.output_type == D3DSPV_OUTPUT_CFG_DOT,
                         "only VSIR and Graphviz output can stop after a pass");
        if (!passes::find_pass(info.stop_after))
            misused("there is no pass \"{}\"", printable(info.stop_after));
    }
}

/// Records one structure of the chain, and returns the next. A cycle repeats a structure, so it is caught here too.
template <typename Structure>
const void* take(const void* link, const Structure*& slot, const char* name) {
    if (slot == link)
        misused("the chain of structures is a cycle, through its {}", name);
    if (slot)
        misused("the chain has more than one {}", name);
    slot = static_cast<const Structure*>(link);
    check(*slot);
    return slot->next;
}

} // namespace

void check(const d3dspv_trace_info& info) {
    require_argument(info.phase_ended, "the trace has no function to call");
}

void check(const d3dspv_instrument_info& info) {
    check_flags(info.checks, D3DSPV_CHECK_NAN | D3DSPV_CHECK_DESCRIPTOR_INDEX, "check");
}

void check(const d3dspv_label_info& info) {
    require_argument(info.label, "the label is NULL");
    Limit{"the length of the label", 1024}.check(std::strlen(info.label));
}

Chain::Chain(const d3dspv_compile_info* head) {
    if (!head)
        return;
    check_type(*head, D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, "d3dspv_compile_info");
    check_compile_info(*head);
    info = *head;
    for (const void* next = head->next; next;) {
        switch (const uint32_t type = raw_value(*static_cast<const d3dspv_structure_type*>(next))) {
        case D3DSPV_STRUCTURE_TYPE_BINDING_INFO: next = take(next, bindings, "d3dspv_binding_info"); break;
        case D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO: next = take(next, parameters, "d3dspv_parameter_info"); break;
        case D3DSPV_STRUCTURE_TYPE_LINK_INFO: next = take(next, link, "d3dspv_link_info"); break;
        case D3DSPV_STRUCTURE_TYPE_USAGE_INFO: next = take(next, usages, "d3dspv_usage_info"); break;
        case D3DSPV_STRUCTURE_TYPE_DRIVER_INFO: next = take(next, driver, "d3dspv_driver_info"); break;
        case D3DSPV_STRUCTURE_TYPE_TRACE_INFO: next = take(next, trace, "d3dspv_trace_info"); break;
        case D3DSPV_STRUCTURE_TYPE_NVAPI_INFO: next = take(next, nvapi, "d3dspv_nvapi_info"); break;
        case D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO: next = take(next, instrument, "d3dspv_instrument_info"); break;
        case D3DSPV_STRUCTURE_TYPE_LABEL_INFO: next = take(next, label, "d3dspv_label_info"); break;
        case D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO:
            next = take(next, mapping_fields, "d3dspv_mapping_field_info");
            break;
        case D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO:
            next = take(next, stream_output, "d3dspv_stream_output_info");
            break;
        default:
            require_argument(next != head, "the chain of structures is a cycle, through its d3dspv_compile_info");
            misused("the structure type {} cannot be chained to d3dspv_compile_info in this release", type);
        }
    }
    require_argument(!usages || !link, "the chain has both a d3dspv_usage_info and a d3dspv_link_info");
    if (mapping_fields)
        check(*mapping_fields, bindings);
}

} // namespace d3dspv::api
