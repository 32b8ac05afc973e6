// The exported functions.
#include "d3dspv.h"

#include "api/boundary.h"
#include "api/compile.h"
#include "api/convert.h"
#include "api/source.h"

#include <cstdlib>

using namespace d3dspv;
using namespace d3dspv::api;

struct d3dspv_shader {
    vsir::Module module;
    d3dspv_shader_properties properties;
    /// For the messages of later compilations.
    std::optional<std::string> name;
};

namespace {

/// Clears the result first, so that it is null after any failure.
template <typename Object>
void prepare_result(Object** result) {
    require_argument(result, "the pointer for the result is NULL");
    *result = nullptr;
}

const char* name_of(const d3dspv_source_info* source) {
    return source && raw_value(source->type) == D3DSPV_STRUCTURE_TYPE_SOURCE_INFO ? source->name : nullptr;
}

} // namespace

const char* d3dspv_version() {
    return D3DSPV_VERSION;
}

const char* d3dspv_feature_name(d3dspv_feature feature) {
    return raw_value(feature) < feature_count ? spirv::info(feature).name : nullptr;
}

const char* d3dspv_pass_name(uint32_t index) {
    return passes::pass_name(index);
}

d3dspv_result d3dspv_translate(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                               d3dspv_module** module, char** messages) {
    return guarded_call(messages, name_of(source), [&](std::string& warnings) {
        prepare_result(module);
        require_argument(source, "the source is NULL");
        check_source(*source);
        const Settings settings(info);
        if (is_conversion(settings.output_type))
            *module = convert(*source, settings).release();
        else
            *module = compile(read_source(*source), settings, warnings).release();
    });
}

d3dspv_result d3dspv_shader_parse(const d3dspv_source_info* source, d3dspv_shader** shader, char** messages) {
    return guarded_call(messages, name_of(source), [&](std::string&) {
        prepare_result(shader);
        require_argument(source, "the source is NULL");
        check_source(*source);
        auto parsed = std::make_unique<d3dspv_shader>();
        parsed->module = read_source(*source);
        parsed->properties = properties_of(parsed->module);
        if (source->name)
            parsed->name = source->name;
        *shader = parsed.release();
    });
}

d3dspv_result d3dspv_shader_compile(const d3dspv_shader* shader, const d3dspv_compile_info* info,
                                    d3dspv_module** module, char** messages) {
    return guarded_call(messages, shader && shader->name ? shader->name->c_str() : nullptr, [&](std::string& warnings) {
        prepare_result(module);
        require_argument(shader, "the shader is NULL");
        const Settings settings(info);
        require_argument(!is_conversion(settings.output_type), "assembly and DXBC come only from d3dspv_translate()");
        *module = compile(shader->module, settings, warnings).release();
    });
}

const d3dspv_shader_properties* d3dspv_shader_get_properties(const d3dspv_shader* shader) {
    return shader ? &shader->properties : nullptr;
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
    return module && index < module->bindings.size() ? &module->bindings[index] : nullptr;
}

const d3dspv_feature* d3dspv_module_get_features(const d3dspv_module* module, uint32_t* count) {
    if (count)
        *count = module ? size32(module->features) : 0;
    return module ? module->features.data() : nullptr;
}

void d3dspv_module_free(d3dspv_module* module) {
    delete module;
}

void d3dspv_free_messages(char* messages) {
    std::free(messages);
}
