#include "reflection.h"

#include "json.h"
#include "library_reflection.h"
#include "root_reflection.h"

namespace d3dspv::compiler {
namespace {

Json describe(const d3dspv_binding& binding) {
    const bool has_no_register = binding.flags & (D3DSPV_BINDING_HEAP | D3DSPV_BINDING_STATE | D3DSPV_BINDING_FAULTS);
    const auto has = [&](uint32_t flag) { return (binding.flags & flag) != 0; };
    return {
        {"class", names::register_classes.at(binding.register_class)},
        {"space", has_no_register ? Json() : Json(binding.space)},
        {"register", has_no_register ? Json() : Json(binding.first_register)},
        {"count", number_or_null(binding.count)},
        {"counter", has(D3DSPV_BINDING_COUNTER)},
        {"heap", has(D3DSPV_BINDING_HEAP)},
        {"offsets", has(D3DSPV_BINDING_OFFSETS)},
        {"addresses", has(D3DSPV_BINDING_ADDRESSES)},
        {"state", has(D3DSPV_BINDING_STATE)},
        {"faults", has(D3DSPV_BINDING_FAULTS)},
        {"descriptor_type", name_of(binding.descriptor_type)},
        {"set", binding.set},
        {"binding", binding.binding},
    };
}

Json describe(const d3dspv_resource& resource) {
    const bool is_heap = resource.flags & D3DSPV_RESOURCE_HEAP;
    return {
        {"class", names::register_classes.at(resource.register_class)},
        {"space", is_heap ? Json() : Json(resource.space)},
        {"register", is_heap ? Json() : Json(resource.first_register)},
        {"count", number_or_null(resource.count)},
        {"kind", names::resource_kinds.at(resource.kind)},
        {"component_type", names::component_types.at(resource.component_type)},
        {"size", resource.size},
        {"flags", flag_names(names::resource_flags, resource.flags)},
    };
}

Json describe(const d3dspv_sampler_pair& pair) {
    return {{"texture_space", pair.texture->space},
            {"texture_register", number_or_null(pair.texture_register)},
            {"sampler_space", pair.sampler ? Json(pair.sampler->space) : Json()},
            {"sampler_register", number_or_null(pair.sampler_register)}};
}

Json describe(const d3dspv_signature_element& element) {
    return {
        {"semantic", element.semantic},
        {"index", element.semantic_index},
        {"stream", element.stream},
        {"system_value", element.system_value},
        {"component_type", names::component_types.at(element.component_type)},
        {"register", number_or_null(element.register_index)},
        {"mask", element.mask},
        {"unread", (element.flags & D3DSPV_ELEMENT_UNREAD) != 0},
    };
}

Json describe(const d3dspv_named_constant& constant) {
    return {
        {"name", constant.name},
        {"register_set", names::register_sets.at(constant.register_set)},
        {"register", constant.first_register},
        {"count", constant.register_count},
        {"class", constant.variable_class},
        {"type", constant.variable_type},
        {"rows", constant.rows},
        {"columns", constant.columns},
        {"elements", constant.elements},
    };
}

Json describe(const d3dspv_definition& definition) {
    return {{"register", definition.register_index}, {"bits", definition.value}};
}

/// Describes an extension. Its getter returns a C string, so describe_all() passes the first character.
Json describe(const char& name) {
    return &name;
}

Json describe(const d3dspv_feature& feature) {
    return d3dspv_feature_name(feature);
}

Json describe(const d3dspv_rule& rule) {
    return d3dspv_rule_name(rule);
}

Json describe(const d3dspv_shader_properties& properties) {
    Json result = {
        {"stage", names::stages.at(properties.stage)},
        {"shader_model", model_of(properties)},
        {"traits", flag_names(names::traits, properties.traits)},
        {"denormals", names::denormals.at(properties.denormals)},
    };
    const auto add_if = [&](uint32_t is_set, const char* key, const Json& value) {
        if (is_set)
            result[key] = value;
    };
    add_if(properties.group_size[0], "group_size", properties.group_size);
    add_if(properties.min_wave_size, "wave_size",
           {{"min", properties.min_wave_size}, {"max", properties.max_wave_size}});
    add_if(properties.preferred_wave_size, "preferred_wave_size", properties.preferred_wave_size);
    add_if(properties.stage == D3DSPV_STAGE_PIXEL, "target_mask", properties.target_mask);
    add_if(properties.input_vertices, "input_vertices", properties.input_vertices);
    add_if(properties.output_vertices, "output_vertices", properties.output_vertices);
    add_if(properties.domain, "domain", names::domains.at(properties.domain));
    add_if(properties.partitioning, "partitioning", names::partitionings.at(properties.partitioning));
    add_if(properties.tessellator_output, "tessellator_output",
           names::tessellator_outputs.at(properties.tessellator_output));
    add_if(properties.input_primitive, "input_primitive", names::primitives.at(properties.input_primitive));
    add_if(properties.output_primitive, "output_primitive", names::primitives.at(properties.output_primitive));
    add_if(properties.instance_count, "instance_count", properties.instance_count);
    add_if(properties.output_primitives, "output_primitives", properties.output_primitives);
    add_if(properties.location_offset, "location_offset", properties.location_offset);
    add_if(properties.payload_size, "payload_size", properties.payload_size);
    add_if(properties.attribute_size, "attribute_size", properties.attribute_size);
    return result;
}

/// Describes each item of a getter that returns null past the last.
template <typename Object, typename Item>
Json describe_all(const Object* object, const Item* (*get)(const Object*, uint32_t)) {
    Json result = Json::array();
    for (uint32_t i = 0; const Item* item = get(object, i); ++i)
        result.push_back(describe(*item));
    return result;
}

Json describe_shader(const Call& call, const d3dspv_shader* shader) {
    const Owned<d3dspv_module> module = call.translate();
    d3dspv_shader_properties properties = *d3dspv_module_get_properties(module.get());
    // A module's properties never have this trait.
    properties.traits |= d3dspv_shader_get_properties(shader)->traits & D3DSPV_TRAIT_ASSUMES_32_LANES;
    Json result = describe(properties);
    if (const char* name = d3dspv_shader_get_entry_name(shader))
        result["entry_name"] = name;
    result["resources"] = describe_all(shader, d3dspv_shader_get_resource);
    result["sampler_pairs"] = describe_all(shader, d3dspv_shader_get_sampler_pair);
    if (const d3dspv_signatures* signatures = d3dspv_shader_get_signatures(shader)) {
        const auto& [inputs, outputs, patch_constants] = *signatures;
        result["inputs"] = describe_each(inputs.elements, inputs.element_count, describe);
        result["outputs"] = describe_each(outputs.elements, outputs.element_count, describe);
        result["patch_constants"] = describe_each(patch_constants.elements, patch_constants.element_count, describe);
    }
    if (properties.model_major < 4) {
        result["named_constants"] = describe_all(shader, d3dspv_shader_get_named_constant);
        result["definitions"] = describe_all(shader, d3dspv_shader_get_definition);
    }

    result["bindings"] = describe_all(module.get(), d3dspv_module_get_binding);
    uint32_t feature_count = 0;
    const d3dspv_feature* features = d3dspv_module_get_features(module.get(), &feature_count);
    result["features"] = describe_each(features, feature_count, describe);
    result["extensions"] = describe_all(module.get(), d3dspv_module_get_extension);
    uint32_t rule_count = 0;
    const d3dspv_rule* rules = d3dspv_module_get_unkept_rules(module.get(), &rule_count);
    result["unkept_rules"] = describe_each(rules, rule_count, describe);
    return result;
}

Json describe_code(const Call& call) {
    const auto shader = make<d3dspv_shader>(call.source.name, d3dspv_shader_parse, &call.source);
    if (!call.info.entry_point && d3dspv_shader_get_properties(shader.get())->stage == D3DSPV_STAGE_LIBRARY)
        return describe_library(*shader, call.source);
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(shader.get(), i); ++i) {
        if (const std::string_view name = call.info.entry_point; name == entry->name || name == entry->mangled_name)
            return describe_shader(call, entry->shader);
    }
    return describe_shader(call, shader.get());
}

/// Whether the source is the data of an RTS0 part, which starts with its version.
bool is_bare_root_signature(const d3dspv_source_info& source) {
    using namespace std::string_view_literals;
    const std::string_view bytes(static_cast<const char*>(source.data), source.size);
    return bytes.starts_with("\1\0\0\0"sv) || bytes.starts_with("\2\0\0\0"sv) || bytes.starts_with("\3\0\0\0"sv);
}

} // namespace

Json describe_input(const Call& call) {
    const Owned<d3dspv_container> container = try_container(call.source);
    const bool has_root_signature = is_bare_root_signature(call.source) || find_part(container.get(), {"RTS0"});
    // An input that is not recognised is treated as a shader, because that gives the most useful error.
    const bool has_code = !has_root_signature || find_part(container.get(), {"DXIL", "ILDB", "SHEX", "SHDR"});
    Json result = has_code ? describe_code(call) : Json::object();
    if (has_root_signature)
        result["root_signature"] = describe_root_signature(call.source);
    if (!has_code)
        result["layout"] =
            describe_layout(*d3dspv_layout_get_properties(derive_layout(call.source, call.layout).get()));
    return result;
}

std::string reflect(const Call& call) {
    // Names from a shader may be any bytes.
    return describe_input(call).dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

} // namespace d3dspv::compiler
