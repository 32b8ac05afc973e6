// Wraps the library's C API in types that own what it takes and returns.
#pragma once

#include "d3dspv.h"
#include "shader-runner/errors.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace d3dspv::runner {

struct Source {
    std::string bytes;
    d3dspv_source_type type = D3DSPV_SOURCE_TYPE_BYTECODE;
    std::string name = "shader";
    uint32_t flags = 0;

    /// The result points into this source.
    d3dspv_source_info info() const;
};

struct Options {
    d3dspv_output_type output_type = D3DSPV_OUTPUT_SPIRV;
    d3dspv_environment environment = D3DSPV_ENVIRONMENT_DEFAULT;
    std::optional<std::vector<d3dspv_feature>> features;
    /// D3DSPV_COMPILE_VALIDATE_PASSES is always added.
    uint32_t flags = 0;
    d3dspv_materialise materialise = D3DSPV_MATERIALISE_MINIMAL;
    const char* stop_after = nullptr;
    uint32_t workarounds = 0;
    /// The structures to chain to the compile info.
    const void* next = nullptr;
    const char* entry_point = nullptr;

    /// The result points into these options.
    d3dspv_compile_info info() const;
};

class Module {
public:
    /// Takes ownership of a module, which may be null.
    explicit Module(d3dspv_module* module) : module_(module, d3dspv_module_free) {}

    const d3dspv_module* get() const { return module_.get(); }
    std::span<const uint32_t> words() const;
    /// Returns the output as bytes, whatever its type.
    std::string text() const;
    std::vector<d3dspv_binding> bindings() const;
    std::vector<d3dspv_feature> features() const;
    std::vector<d3dspv_rule> unkept_rules() const;
    const d3dspv_shader_properties& properties() const { return *d3dspv_module_get_properties(get()); }

private:
    std::shared_ptr<d3dspv_module> module_;
};

struct Translation {
    d3dspv_result result;
    std::string messages;
    Module module;
};

/// Copies and releases the messages of a call.
std::string take_messages(char* messages);

/// Calls a function of the API that makes an object, and throws its messages if it fails.
template <typename Object>
std::shared_ptr<Object> make(auto create, void (*destroy)(Object*), auto... arguments) {
    Object* object = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = create(arguments..., &object, &messages);
    const std::string text = take_messages(messages);
    if (result != D3DSPV_OK)
        throw Failure(text.substr(0, text.size() - 1));
    return {object, destroy};
}

Translation translate_source(const Source& source, const Options& options);

} // namespace d3dspv::runner
