#include "root_reflection.h"

#include "api.h"
#include "binding_map.h"
#include "json.h"

#include <bit>
#include <cmath>

namespace d3dspv::compiler {
namespace {

Json volatility_names(uint32_t flags) {
    constexpr std::array low_bits{"descriptors_volatile", "data_volatile", "data_static_while_set_at_execute",
                                  "data_static"};
    Json result = flag_names(low_bits, flags);
    if (flags & D3DSPV_DESCRIPTORS_STATIC_KEEPING_BOUNDS_CHECKS)
        result.push_back("descriptors_static_keeping_bounds_checks");
    return result;
}

/// JSON has no infinity.
Json describe_lod(float lod) {
    return std::isinf(lod) ? Json(lod < 0 ? "-inf" : "inf") : Json(lod);
}

Json describe(const d3dspv_descriptor_range& range) {
    return {{"class", names::register_classes.at(range.register_class)},
            {"space", range.space},
            {"register", range.first_register},
            {"count", number_or_null(range.count)},
            {"offset", number_or_null(range.offset)},
            {"flags", volatility_names(range.flags)}};
}

Json describe(const d3dspv_root_parameter& parameter) {
    Json result = {{"type", names::root_parameter_types.at(parameter.type)},
                   {"visibility", names::visibilities.at(parameter.visibility)}};
    if (parameter.type == D3DSPV_ROOT_TABLE) {
        result["ranges"] = describe_each(parameter.ranges, parameter.range_count, describe);
        return result;
    }
    result["space"] = parameter.space;
    result["register"] = parameter.register_index;
    if (parameter.type == D3DSPV_ROOT_CONSTANTS)
        result["constant_count"] = parameter.constant_count;
    else
        result["flags"] = volatility_names(parameter.flags);
    return result;
}

Json describe(const d3dspv_static_sampler& sampler) {
    constexpr std::array flags{"uint_border_colour", "non_normalised_coordinates"};
    return {{"space", sampler.space},
            {"register", sampler.register_index},
            {"visibility", names::visibilities.at(sampler.visibility)},
            {"filter", sampler.filter},
            {"address_modes", {sampler.address_u, sampler.address_v, sampler.address_w}},
            {"mip_lod_bias", sampler.mip_lod_bias},
            {"max_anisotropy", sampler.max_anisotropy},
            {"comparison", sampler.comparison},
            {"border_colour", sampler.border_colour},
            {"min_lod", describe_lod(sampler.min_lod)},
            {"max_lod", describe_lod(sampler.max_lod)},
            {"flags", flag_names(flags, sampler.flags)}};
}

Json describe(const d3dspv_layout_binding& binding) {
    Json result = {{"set", binding.set},
                   {"binding", binding.binding},
                   {"descriptor_type", name_of(binding.descriptor_type)},
                   {"count", binding.count},
                   {"stage_flags", binding.stage_flags}};
    if (binding.static_sampler)
        result["static_sampler"] = describe(*binding.static_sampler);
    return result;
}

Json describe(const d3dspv_route& route) {
    Json result = {{"source", names::route_sources.at(route.source)}};
    if (route.source == D3DSPV_ROUTE_TABLE || route.source == D3DSPV_ROUTE_ROOT_DESCRIPTOR)
        result["parameter"] = route.parameter;
    if (route.source <= D3DSPV_ROUTE_ROOT_DESCRIPTOR)
        result["class"] = names::register_classes.at(route.register_class);
    if (route.view)
        result["view"] = names::views.at(std::countr_zero(static_cast<uint32_t>(route.view)));
    result.update({{"first", route.first},
                   {"count", route.count},
                   {"set", route.set},
                   {"binding", route.binding},
                   {"descriptor_type", name_of(route.descriptor_type)}});
    return result;
}

Json describe(const d3dspv_root_argument& argument) {
    return {{"offset", argument.offset}, {"size", argument.size}};
}

} // namespace

Json describe_root_signature(const d3dspv_source_info& source) {
    const auto parsed = make<d3dspv_root_signature>(source.name, d3dspv_root_signature_parse, &source);
    const d3dspv_root_signature_info& signature = *d3dspv_root_signature_get_info(parsed.get());
    return {{"version", "1." + std::to_string(signature.version - D3DSPV_ROOT_SIGNATURE_1_0)},
            {"flags", flag_names(names::root_signature_flags, signature.flags)},
            {"parameters", describe_each(signature.parameters, signature.parameter_count, describe)},
            {"static_samplers", describe_each(signature.static_samplers, signature.static_sampler_count, describe)}};
}

Json describe_layout(const d3dspv_layout_properties& layout) {
    return {{"first_set", layout.first_set},
            {"set_count", layout.set_count},
            {"resource_heap_set", number_or_null(layout.resource_heap_set)},
            {"sampler_heap_set", number_or_null(layout.sampler_heap_set)},
            {"table_set", number_or_null(layout.table_set)},
            {"root_set", number_or_null(layout.root_set)},
            {"root_data_size", layout.root_data_size},
            {"push_constant_size", layout.push_constant_size},
            {"arguments", describe_each(layout.arguments, layout.argument_count, describe)},
            {"bindings", describe_each(layout.bindings, layout.binding_count, describe)},
            {"routes", describe_each(layout.routes, layout.route_count, describe)},
            {"binding_map", describe_binding_map(*layout.binding_info)}};
}

} // namespace d3dspv::compiler
