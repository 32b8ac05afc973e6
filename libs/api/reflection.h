// Holds the reflection data that the API returns for a shader.
#pragma once

#include "api/signatures.h"

#include <optional>

namespace d3dspv::api {

d3dspv_shader_properties properties_of(const vsir::Module& module);

/// It can be moved but not copied, because its members point into each other.
struct Reflection {
    explicit Reflection(const vsir::Module& as_read);
    /// This is for a library, or an entry point that cannot be translated, which has no module to examine.
    explicit Reflection(d3dspv_stage stage) : properties{.stage = stage, .denormals = D3DSPV_DENORMALS_ANY} {}

    const d3dspv_signatures* signature_view() const { return signatures ? &signatures->view() : nullptr; }

    d3dspv_shader_properties properties;
    /// This is empty for libraries and VSIR.
    std::optional<Signatures> signatures;
    std::vector<d3dspv_resource> resources;
    std::vector<d3dspv_sampler_pair> sampler_pairs;
    std::vector<d3dspv_named_constant> named_constants;
    /// The storage for the names of `named_constants`.
    std::vector<char> constant_table;
    std::vector<d3dspv_definition> definitions;
};

} // namespace d3dspv::api
