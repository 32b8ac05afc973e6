#pragma once

#include "api/chain.h"
#include "spirv/writer.h"

#include <memory>

struct d3dspv_module {
    /// This is empty for assembly and bytecode, which are produced without analysing the shader.
    std::optional<d3dspv_shader_properties> properties;
    /// One of these two holds the output. `text` is also used for bytecode.
    d3dspv::spirv::Section words;
    std::string text;
    std::vector<d3dspv_binding> bindings;
    std::vector<d3dspv_feature> features;
    std::vector<const char*> extensions;
    std::vector<d3dspv_rule> unkept_rules;
    uint64_t shader_hash = 0;
};

namespace d3dspv::api {

/// Runs the passes and writes the output. The signatures may be null, unless the chain needs them.
std::unique_ptr<d3dspv_module> compile(vsir::Module module, const d3dspv_signatures* signatures, const Chain& chain,
                                       std::string& warnings);

} // namespace d3dspv::api
