#include "support/translate.h"

#include "support/files.h"
#include "support/spirv.h"
#include "support/stop.h"

namespace d3dspv::test {

d3dspv_source_info Source::info() const {
    return {D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, nullptr, bytes.data(), bytes.size(), name.c_str(), type, flags};
}

Source read_source(const std::string& relative_path) {
    const d3dspv_source_type type =
        relative_path.ends_with(".asm") ? D3DSPV_SOURCE_TYPE_D3D_ASM : D3DSPV_SOURCE_TYPE_BYTECODE;
    return {read_file(source_path(relative_path)), type, relative_path};
}

d3dspv_compile_info Options::info() const {
    d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                             .output_type = output_type,
                             .environment = environment,
                             .flags = flags | D3DSPV_COMPILE_VALIDATE_PASSES,
                             .materialise = materialise,
                             .stop_after = stop_after};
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

std::string take_messages(char* messages) {
    std::string text = messages ? messages : "";
    d3dspv_free_messages(messages);
    return text;
}

Translation try_translate(const Source& source, const Options& options) {
    const d3dspv_source_info source_info = source.info();
    const d3dspv_compile_info compile_info = options.info();
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_translate(&source_info, &compile_info, &module, &messages);
    Translation translation{result, take_messages(messages), Module(module)};

    if (result == D3DSPV_OK && options.output_type == D3DSPV_OUTPUT_SPIRV) {
        const std::span<const uint32_t> words = translation.module.words();
        const std::string error = validation_error(words, options.environment, translation.module.features());
        if (!error.empty())
            fail_test(source.name + " gave invalid SPIR-V: " + error + "\n" + disassemble(words));
    }
    return translation;
}

Module translate(const Source& source, const Options& options) {
    const Translation translation = try_translate(source, options);
    if (translation.result != D3DSPV_OK)
        fail_test(source.name + " was refused: " + translation.messages);
    return translation.module;
}

} // namespace d3dspv::test
