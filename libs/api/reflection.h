// What the API tells of a shader.
#pragma once

#include "api/signatures.h"

namespace d3dspv::api {

d3dspv_shader_properties properties_of(const vsir::Module& module);

/// It can be moved, but not copied.
struct Reflection {
    Reflection(const vsir::Module& module, const container::Signatures& stored);

    d3dspv_shader_properties properties;
    Signatures signatures;
    std::vector<d3dspv_resource> resources;
    std::vector<d3dspv_sampler_pair> sampler_pairs;
    std::vector<d3dspv_named_constant> named_constants;
    /// Holds their names.
    std::vector<char> constant_table;
    std::vector<d3dspv_definition> definitions;
};

} // namespace d3dspv::api
