#include "shader-runner/translation.h"

namespace d3dspv::runner {

d3dspv_source_info Source::info() const {
    return {D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, nullptr, bytes.data(), bytes.size(), name.c_str(), type, flags};
}

d3dspv_compile_info Options::info() const {
    d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                             .next = next,
                             .output_type = output_type,
                             .environment = environment,
                             .flags = flags | D3DSPV_COMPILE_VALIDATE_PASSES,
                             .materialise = materialise,
                             .workarounds = workarounds,
                             .stop_after = stop_after,
                             .entry_point = entry_point};
    if (features) {
        // An empty list still needs a pointer, since null means that there is no list.
        static constexpr d3dspv_feature unread{};
        info.features = features->empty() ? &unread : features->data();
        info.feature_count = static_cast<uint32_t>(features->size());
    }
    return info;
}

std::span<const uint32_t> Module::words() const {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(get(), &size);
    return {static_cast<const uint32_t*>(code), size / sizeof(uint32_t)};
}

std::string Module::text() const {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(get(), &size);
    return {static_cast<const char*>(code), size};
}

std::vector<d3dspv_binding> Module::bindings() const {
    std::vector<d3dspv_binding> result;
    for (uint32_t i = 0; const d3dspv_binding* binding = d3dspv_module_get_binding(get(), i); ++i)
        result.push_back(*binding);
    return result;
}

std::vector<d3dspv_feature> Module::features() const {
    uint32_t count = 0;
    const d3dspv_feature* first = d3dspv_module_get_features(get(), &count);
    return {first, first + count};
}

std::vector<d3dspv_rule> Module::unkept_rules() const {
    uint32_t count = 0;
    const d3dspv_rule* first = d3dspv_module_get_unkept_rules(get(), &count);
    return {first, first + count};
}

std::string take_messages(char* messages) {
    std::string text = messages ? messages : "";
    d3dspv_free_messages(messages);
    return text;
}

Translation translate_source(const Source& source, const Options& options) {
    const d3dspv_source_info source_info = source.info();
    const d3dspv_compile_info compile_info = options.info();
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_translate(&source_info, &compile_info, &module, &messages);
    return {result, take_messages(messages), Module(module)};
}

} // namespace d3dspv::runner
