// From a source to a module, at once or through a parsed shader.
#pragma once

#include "api/compile.h"
#include "api/library.h"
#include "api/reflection.h"
#include "d3dbc/decoder.h"

#include <exception>
#include <variant>

namespace d3dspv::api {

struct EntryNames {
    std::string plain;
    std::string mangled;

    bool has(std::string_view name) const { return name == plain || name == mangled; }
};

} // namespace d3dspv::api

struct d3dspv_shader {
    d3dspv::api::Reflection reflection;
    /// The last is why an entry point of a library is refused.
    std::variant<d3dspv::vsir::Module, d3dspv::d3dbc::Program, d3dspv::api::Library, std::exception_ptr> code;
    /// For the messages of later compilations.
    std::optional<std::string> name;
    /// If it is part of a library.
    std::optional<d3dspv::api::EntryNames> entry;
};

namespace d3dspv::api {

/// These take a source that has been checked.
std::unique_ptr<d3dspv_shader> parse(const d3dspv_source_info& source, std::string& warnings);
std::unique_ptr<d3dspv_module> translate(const d3dspv_source_info& source, const Chain& chain, std::string& warnings);

std::unique_ptr<d3dspv_module> compile(const d3dspv_shader& shader, const Chain& chain, std::string& warnings);
/// Leaves the shader without its code.
std::unique_ptr<d3dspv_module> compile_last(d3dspv_shader& shader, const Chain& chain, std::string& warnings);

} // namespace d3dspv::api
