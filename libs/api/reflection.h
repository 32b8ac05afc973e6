// What the API tells of a shader.
#pragma once

#include "api/signatures.h"

#include <optional>

namespace d3dspv::api {

d3dspv_shader_properties properties_of(const vsir::Module& module);

/// It can be moved, but not copied.
struct Reflection {
    explicit Reflection(const vsir::Module& module);
    /// For what has no code to look at.
    explicit Reflection(d3dspv_stage stage) : properties{.stage = stage, .denormals = D3DSPV_DENORMALS_ANY} {}

    const d3dspv_signatures* signature_view() const { return signatures ? &signatures->view() : nullptr; }

    d3dspv_shader_properties properties;
    /// Libraries and VSIR have none.
    std::optional<Signatures> signatures;
    std::vector<d3dspv_resource> resources;
    std::vector<d3dspv_sampler_pair> sampler_pairs;
    std::vector<d3dspv_named_constant> named_constants;
    /// Holds their names.
    std::vector<char> constant_table;
    std::vector<d3dspv_definition> definitions;
};

} // namespace d3dspv::api
