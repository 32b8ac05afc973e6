#pragma once

#include "d3dasm/listing.h"
#include "d3dspv.h"
#include "passes/pipeline.h"
#include "spirv/writer.h"

struct d3dspv_module {
    /// Assembly and DXBC are made without reading these.
    std::optional<d3dspv_shader_properties> properties;
    /// One of these two is empty. `text` also holds a container.
    d3dspv::spirv::Section words;
    std::string text;
    std::vector<d3dspv_binding> bindings;
    std::vector<d3dspv_feature> features;
};

namespace d3dspv::api {

/// A d3dspv_compile_info that has been checked.
struct Settings {
    /// Accepts null.
    explicit Settings(const d3dspv_compile_info* info);

    d3dspv_output_type output_type = D3DSPV_OUTPUT_SPIRV;
    d3dasm::Colour colour = d3dasm::Colour::off;
    passes::Options passes;
};

d3dspv_shader_properties properties_of(const vsir::Module& module);

std::unique_ptr<d3dspv_module> compile(vsir::Module module, const Settings& settings, std::string& warnings);

} // namespace d3dspv::api
