#include "bench/shapes.h"

#include <fmt/format.h>

#include <memory>

namespace d3dspv::bench {
namespace {

/// Calls a function of the library that makes an object, and throws its message if it fails.
template <typename Object>
auto make_object(auto create, void (*destroy)(Object*), auto... arguments) {
    Object* object = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = create(arguments..., &object, &messages);
    const std::unique_ptr<char, void (*)(char*)> owned_messages(messages, d3dspv_free_messages);
    if (result != D3DSPV_OK)
        throw std::runtime_error(messages ? messages : "out of memory");
    return std::unique_ptr<Object, void (*)(Object*)>(object, destroy);
}

std::string_view code_of(const d3dspv_module& module) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(&module, &size);
    return {static_cast<const char*>(code), size};
}

} // namespace

void Job::run(const std::function<void(std::string_view)>& take) const {
    const d3dspv_source_info source = {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO,
                                       .data = bytes.data(),
                                       .size = bytes.size(),
                                       .source_type = source_type};
    const d3dspv_binding_info bindings = {.type = D3DSPV_STRUCTURE_TYPE_BINDING_INFO,
                                          .next = options.next,
                                          .mappings = mappings.data(),
                                          .mapping_count = static_cast<uint32_t>(mappings.size()),
                                          .combined_samplers = combined_samplers.data(),
                                          .combined_sampler_count = static_cast<uint32_t>(combined_samplers.size())};
    d3dspv_compile_info info = options;
    if (!mappings.empty() || !combined_samplers.empty())
        info.next = &bindings;
    if (!takes_every_entry)
        return take(code_of(*make_object(d3dspv_translate, d3dspv_module_free, &source, &info)));

    const auto library = make_object(d3dspv_shader_parse, d3dspv_shader_free, &source);
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(library.get(), i); ++i) {
        info.entry_point = entry->name;
        take(code_of(*make_object(d3dspv_shader_compile, d3dspv_module_free, library.get(), &info)));
    }
}

std::vector<Shape> all_shapes() {
    std::vector<Shape> shapes;
    for (const std::vector<Shape>& group : {dxbc_shapes(), graph_shapes(), dxil_shapes()})
        shapes.insert(shapes.end(), group.begin(), group.end());
    return shapes;
}

std::string for_each_number(std::string_view pattern, uint32_t count, uint32_t offset) {
    std::string text;
    for (uint32_t i = 1; i <= count; ++i)
        text += fmt::format(fmt::runtime(pattern), i, i - 1, i + 1, i + offset);
    return text;
}

} // namespace d3dspv::bench
