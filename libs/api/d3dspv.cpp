// The exported functions for shaders and modules.
#include "d3dspv.h"

#include "api/boundary.h"
#include "api/shader.h"
#include "api/source.h"
#include "passes/pipeline.h"

#include <cstdlib>

using namespace d3dspv;
using namespace d3dspv::api;

namespace {

const char* shader_name(const d3dspv_shader* shader) {
    return shader && shader->name ? shader->name->c_str() : nullptr;
}

} // namespace

const char* d3dspv_version() {
    return D3DSPV_VERSION;
}

const char* d3dspv_feature_name(d3dspv_feature feature) {
    return raw_value(feature) < feature_count ? spirv::info(feature).name : nullptr;
}

const char* d3dspv_rule_name(d3dspv_rule rule) {
    return raw_value(rule) < rule_count ? rule_names[rule] : nullptr;
}

const char* d3dspv_pass_name(uint32_t index) {
    return passes::pass_name(index);
}

d3dspv_result d3dspv_translate(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                               d3dspv_module** module, char** messages) {
    return make_object(module, messages, name_of(source), [&](std::string& warnings) {
        const d3dspv_source_info& checked = checked_source(source);
        return translate(checked, Chain(info), warnings);
    });
}

d3dspv_result d3dspv_shader_parse(const d3dspv_source_info* source, d3dspv_shader** shader, char** messages) {
    return make_object(shader, messages, name_of(source),
                       [&](std::string& warnings) { return parse(checked_source(source), warnings); });
}

d3dspv_result d3dspv_shader_compile(const d3dspv_shader* shader, const d3dspv_compile_info* info,
                                    d3dspv_module** module, char** messages) {
    return make_object(module, messages, shader_name(shader), [&](std::string& warnings) {
        require_argument(shader, "the shader is NULL");
        return compile(*shader, Chain(info), warnings);
    });
}

d3dspv_result d3dspv_shader_compile_and_free(d3dspv_shader* shader, const d3dspv_compile_info* info,
                                             d3dspv_module** module, char** messages) {
    const std::unique_ptr<d3dspv_shader> owned(shader);
    return make_object(module, messages, shader_name(shader), [&](std::string& warnings) {
        require_argument(shader, "the shader is NULL");
        return compile_last(*shader, Chain(info), warnings);
    });
}

const d3dspv_shader_properties* d3dspv_shader_get_properties(const d3dspv_shader* shader) {
    return shader ? &reflection_of(*shader).properties : nullptr;
}

const d3dspv_stage* d3dspv_shader_get_stage(const d3dspv_shader* shader) {
    return shader ? &shader->reflection.properties.stage : nullptr;
}

const char* d3dspv_shader_get_entry_name(const d3dspv_shader* shader) {
    if (shader && shader->entry)
        return shader->entry->unmangled.c_str();
    const auto* module = shader ? std::get_if<vsir::Module>(&shader->code) : nullptr;
    return module && !module->entry_name.empty() ? module->entry_name.c_str() : nullptr;
}

const d3dspv_entry_point* d3dspv_shader_get_entry_point(const d3dspv_shader* shader, uint32_t index) {
    const Library* library = shader ? std::get_if<Library>(&shader->code) : nullptr;
    return library ? item_of(library->entry_points(), index) : nullptr;
}

const d3dspv_resource* d3dspv_shader_get_resource(const d3dspv_shader* shader, uint32_t index) {
    return shader ? item_of(reflection_of(*shader).resources, index) : nullptr;
}

const d3dspv_sampler_pair* d3dspv_shader_get_sampler_pair(const d3dspv_shader* shader, uint32_t index) {
    return shader ? item_of(reflection_of(*shader).sampler_pairs, index) : nullptr;
}

const d3dspv_signatures* d3dspv_shader_get_signatures(const d3dspv_shader* shader) {
    return shader ? shader->reflection.signature_view() : nullptr;
}

const d3dspv_named_constant* d3dspv_shader_get_named_constant(const d3dspv_shader* shader, uint32_t index) {
    return shader ? item_of(shader->reflection.named_constants, index) : nullptr;
}

const d3dspv_definition* d3dspv_shader_get_definition(const d3dspv_shader* shader, uint32_t index) {
    return shader ? item_of(shader->reflection.definitions, index) : nullptr;
}

void d3dspv_shader_free(d3dspv_shader* shader) {
    delete shader;
}

const void* d3dspv_module_get_code(const d3dspv_module* module, size_t* size) {
    if (size)
        *size = module ? module->words.size() * sizeof(uint32_t) + module->text.size() : 0;
    if (!module)
        return nullptr;
    return module->words.size() ? static_cast<const void*>(module->words.data()) : module->text.c_str();
}

const d3dspv_shader_properties* d3dspv_module_get_properties(const d3dspv_module* module) {
    return module && module->properties ? &*module->properties : nullptr;
}

const d3dspv_binding* d3dspv_module_get_binding(const d3dspv_module* module, uint32_t index) {
    return module ? item_of(module->bindings, index) : nullptr;
}

const d3dspv_feature* d3dspv_module_get_features(const d3dspv_module* module, uint32_t* count) {
    return list_of(module ? &module->features : nullptr, count);
}

const d3dspv_rule* d3dspv_module_get_unkept_rules(const d3dspv_module* module, uint32_t* count) {
    return list_of(module ? &module->unkept_rules : nullptr, count);
}

const char* d3dspv_module_get_extension(const d3dspv_module* module, uint32_t index) {
    return module && index < module->extensions.size() ? module->extensions[index] : nullptr;
}

uint64_t d3dspv_module_get_shader_hash(const d3dspv_module* module) {
    return module ? module->shader_hash : 0;
}

void d3dspv_module_free(d3dspv_module* module) {
    delete module;
}

void d3dspv_free_messages(char* messages) {
    std::free(messages);
}
