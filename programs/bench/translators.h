// Gives d3dspv and the peer translators one interface.
#pragma once

#include "bench/setup.h"
#include "bench/shaders.h"

#include <d3dspv.h>

#include <functional>
#include <optional>

namespace d3dspv::bench {

struct Translator {
    std::string name;
    /// Translates a shader and frees the module, after copying it to `code` if that is not null. Returns the module's
    /// size, or nothing if the shader is refused.
    std::function<std::optional<size_t>(const Shader&, std::string* code)> translate;
};

/// Ends a call of Translator::translate that has made a module.
inline size_t deliver(const void* module, size_t size, std::string* code) {
    if (code)
        code->assign(static_cast<const char*>(module), size);
    return size;
}

/// Does the same as a Translator with d3dspv_translate().
std::optional<size_t> translate(const Shader& shader, const d3dspv_compile_info* options = nullptr,
                                std::string* code = nullptr);

/// Returns d3dspv with its default options, or with the driver and its features named.
Translator own_translator(const Setup& setup);
/// Loads a library that has the interface of vkd3d-shader or dxil-spirv, or the function translate_shader() of race.c.
Translator load_peer(const std::string& name, const std::string& path, const Setup& setup);

/// Tries the shader in a child process, since a peer may crash or hang on it.
bool can_translate(const Translator& translator, const Shader& shader);

} // namespace d3dspv::bench
