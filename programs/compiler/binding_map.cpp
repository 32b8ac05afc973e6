#include "binding_map.h"

#include "api.h"
#include "files.h"
#include "json_reader.h"
#include "refusal.h"

#include <fmt/core.h>

namespace d3dspv::compiler {
namespace {

constexpr uint32_t format_version = 1;
constexpr size_t most_bytes = size_t{4} << 20;

/// Writes a JSON object, with the same functions as ObjectReader.
struct ObjectWriter {
    void number(const char* key, uint32_t value) { object[key] = value; }
    void number_or_null(const char* key, uint32_t value) { object[key] = compiler::number_or_null(value); }
    void flags(const char* key, uint32_t value, names::List list) { object[key] = flag_names(list, value); }
    void choice(const char* key, uint32_t value, names::List list) { object[key] = list[value]; }

    Json& object;
};

void transfer(auto& object, d3dspv_mapping& mapping) {
    object.choice("class", mapping.register_class, names::register_classes);
    object.number("space", mapping.space);
    object.number("register", mapping.first_register);
    object.number_or_null("count", mapping.register_count);
    object.flags("stages", mapping.stages, names::stages);
    object.flags("views", mapping.views, names::views);
    object.choice("kind", mapping.kind, names::mapping_kinds);
    object.flags("flags", mapping.flags, names::mapping_flags);
    object.number("set", mapping.set);
    object.number("binding", mapping.binding);
    object.number("first_descriptor", mapping.first_descriptor);
    object.number_or_null("descriptor_count", mapping.descriptor_count);
    object.number("root_offset", mapping.root_offset);
    object.number("root_size", mapping.root_size);
    object.number("offsets_set", mapping.offsets_set);
    object.number("offsets_binding", mapping.offsets_binding);
    object.number("first_offset", mapping.first_offset);
}

void transfer(auto& object, d3dspv_combined_sampler& combined) {
    object.number("texture_space", combined.texture_space);
    object.number("texture_register", combined.texture_register);
    object.number("sampler_space", combined.sampler_space);
    object.number_or_null("sampler_register", combined.sampler_register);
    object.flags("stages", combined.stages, names::stages);
    object.number("set", combined.set);
    object.number("binding", combined.binding);
}

/// Returns the keys that a mapping must have. A forgotten key would otherwise silently be zero.
std::vector<const char*> required_keys(const d3dspv_mapping& mapping) {
    std::vector keys = {"class", (mapping.flags & D3DSPV_MAPPING_HEAP) ? "count" : "register"};
    if (mapping.kind == D3DSPV_MAPPING_ROOT_CONSTANTS)
        keys.insert(keys.end(), {"root_offset", "root_size"});
    else if (mapping.kind == D3DSPV_MAPPING_ROOT_ADDRESS)
        keys.push_back("root_offset");
    else
        keys.insert(keys.end(), {"set", "binding"});
    if (mapping.flags & D3DSPV_MAPPING_TABLE_OFFSET)
        keys.push_back("root_offset");
    if (mapping.flags & D3DSPV_MAPPING_OFFSET_BUFFER)
        keys.insert(keys.end(), {"offsets_set", "offsets_binding"});
    return keys;
}

std::vector<const char*> required_keys(const d3dspv_combined_sampler& /*combined*/) {
    return {"texture_register", "sampler_register", "set", "binding"};
}

template <typename Item>
void read_item(ObjectReader& object, Item& item) {
    transfer(object, item);
    object.finish();
    for (const char* key : required_keys(item))
        object.require(key);
}

/// In the file, a mapping's further fields are members like its others.
void read_mapping(ObjectReader& object, BindingMap& map) {
    for (uint32_t name = 0; name < names::mapping_fields.size(); ++name) {
        const uint32_t default_value = name == D3DSPV_FIELD_ENTRY_STRIDE ? 1 : 0;
        d3dspv_mapping_field field{static_cast<uint32_t>(map.mappings.size()),
                                   static_cast<d3dspv_mapping_field_name>(name), default_value};
        object.number(names::mapping_fields[name], field.value);
        if (field.value != default_value)
            map.fields.push_back(field);
    }
    read_item(object, map.mappings.emplace_back());
}

BindingMap read_map(const Json& json) {
    ObjectReader file(json, "");
    uint32_t version = 0;
    file.number("version", version);
    if (version > format_version)
        throw std::runtime_error(fmt::format("the file has version {}, from a later release; this one reads up to {}",
                                             version, format_version));
    if (version == 0)
        throw std::runtime_error(fmt::format("the file needs \"version\": {}", format_version));
    BindingMap map;
    for (ObjectReader& object : file.objects("mappings"))
        read_mapping(object, map);
    for (ObjectReader& object : file.objects("combined_samplers"))
        read_item(object, map.combined_samplers.emplace_back());
    file.number("root_set", map.root_set);
    file.number("root_binding", map.root_binding);
    file.finish();
    const auto is_in_root_buffer = [](const d3dspv_mapping& each) { return each.flags & D3DSPV_MAPPING_ROOT_BUFFER; };
    if (std::any_of(map.mappings.begin(), map.mappings.end(), is_in_root_buffer)) {
        file.require("root_set");
        file.require("root_binding");
    }
    return map;
}

/// Computing a cache key checks the map without a shader, so that the library's error can name this file.
void check_with_library(const BindingMap& map, const std::string& name) {
    const d3dspv_mapping_field_info fields = map.field_info();
    d3dspv_binding_info bindings = map.info();
    bindings.next = &fields;
    const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .next = &bindings};
    const d3dspv_source_info nothing{.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO};
    d3dspv_cache_key key;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_get_cache_key(&nothing, &info, &key, &messages);
    conclude(result, messages, name.c_str());
}

template <typename Item>
Json describe_fields_of(const Item& item) {
    Json object;
    ObjectWriter writer{object};
    Item copy = item;
    transfer(writer, copy);
    return object;
}

} // namespace

d3dspv_binding_info BindingMap::info() const {
    return {.type = D3DSPV_STRUCTURE_TYPE_BINDING_INFO,
            .mappings = mappings.data(),
            .mapping_count = static_cast<uint32_t>(mappings.size()),
            .combined_samplers = combined_samplers.data(),
            .combined_sampler_count = static_cast<uint32_t>(combined_samplers.size()),
            .root_set = root_set,
            .root_binding = root_binding};
}

d3dspv_mapping_field_info BindingMap::field_info() const {
    return {.type = D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO,
            .fields = fields.data(),
            .field_count = static_cast<uint32_t>(fields.size())};
}

BindingMap read_binding_map(const std::filesystem::path& file) {
    const std::string text = read_file(file);
    if (text.size() > most_bytes)
        throw Refusal(file, fmt::format("the file is over the limit of {} MiB", most_bytes >> 20));
    BindingMap map;
    try {
        map = read_map(parse_json(text));
    } catch (const std::runtime_error& error) {
        throw Refusal(file, error.what());
    }
    check_with_library(map, shown(file));
    return map;
}

Json describe_binding_map(const d3dspv_binding_info& info) {
    return {
        {"version", format_version},
        {"mappings", describe_each(info.mappings, info.mapping_count, describe_fields_of)},
        {"combined_samplers", describe_each(info.combined_samplers, info.combined_sampler_count, describe_fields_of)},
        {"root_set", info.root_set},
        {"root_binding", info.root_binding}};
}

} // namespace d3dspv::compiler
