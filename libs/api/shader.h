// Compiles a source to a module, either directly or through a parsed shader.
#pragma once

#include "api/compile.h"
#include "api/library.h"
#include "api/reflection.h"
#include "d3dbc/decoder.h"

#include <variant>

namespace d3dspv::api {

struct EntryNames {
    std::string unmangled;
    std::string mangled;

    bool has(std::string_view name) const { return name == unmangled || name == mangled; }
};

} // namespace d3dspv::api

struct d3dspv_shader {
    /// For an entry point of a library, this has only the stage and the sizes. reflection_of() gives the rest.
    d3dspv::api::Reflection reflection;
    std::variant<d3dspv::vsir::Module, d3dspv::d3dbc::Program, d3dspv::api::Library, d3dspv::api::EntryCode> code;
    /// The source's name, for the messages of later compilations.
    std::optional<std::string> name;
    /// This is set if the shader is an entry point of a library.
    std::optional<d3dspv::api::EntryNames> entry;
    /// For shader models 1 to 3, which have no module to hold it.
    d3dspv::vsir::SharedDebugInfo legacy_debug;
};

namespace d3dspv::api {

/// Returns the whole reflection. For an entry point of a library, the first call reads its code.
const Reflection& reflection_of(const d3dspv_shader& shader) noexcept;

/// These take a source that has been checked.
std::unique_ptr<d3dspv_shader> parse(const d3dspv_source_info& source, std::string& warnings);
std::unique_ptr<d3dspv_module> translate(d3dspv_source_info source, const Chain& chain, std::string& warnings);

std::unique_ptr<d3dspv_module> compile(const d3dspv_shader& shader, const Chain& chain, std::string& warnings);
/// Compiles a shader by moving its code instead of copying it, so the shader cannot be compiled again.
std::unique_ptr<d3dspv_module> compile_last(d3dspv_shader& shader, const Chain& chain, std::string& warnings);

} // namespace d3dspv::api
