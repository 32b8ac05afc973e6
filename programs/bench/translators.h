// d3dspv and its peers, behind one function.
#pragma once

#include "bench/shaders.h"

#include <d3dspv.h>

#include <functional>
#include <optional>

namespace d3dspv::bench {

struct Translator {
    std::string name;
    /// Translates, frees the module and returns its size; or nothing for a refusal.
    std::function<std::optional<size_t>(const Shader&)> translate;
};

/// d3dspv_translate(), likewise.
std::optional<size_t> translate(const Shader& shader, const d3dspv_compile_info* options = nullptr);

/// d3dspv with its defaults.
Translator own_translator();
/// Loads a library that has the interface of vkd3d-shader, or else the function translate_shader() of race.c.
Translator load_peer(const std::string& name, const std::string& path);

/// Tries the shader in a child process, since a peer may crash or hang on it.
bool can_translate(const Translator& translator, const Shader& shader);

} // namespace d3dspv::bench
