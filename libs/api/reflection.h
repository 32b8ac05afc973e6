// What the API tells of a shader.
#pragma once

#include "api/signatures.h"

namespace d3dspv::api {

d3dspv_shader_properties properties_of(const vsir::Module& module);

struct Reflection {
    Reflection(const vsir::Module& module, const container::Signatures& stored);
    Reflection(const Reflection&) = delete;
    Reflection& operator=(const Reflection&) = delete;

    d3dspv_shader_properties properties;
    Signatures signatures;
    std::vector<d3dspv_resource> resources;
    std::vector<d3dspv_sampler_pair> sampler_pairs;
    std::vector<d3dspv_named_constant> named_constants;
    std::vector<d3dspv_definition> definitions;
};

} // namespace d3dspv::api
