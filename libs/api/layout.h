// Derives a Vulkan pipeline layout from a root signature, with the mappings that bind shaders to it.
#pragma once

#include "container/root_signature.h"

#include <memory>

struct d3dspv_layout {
    /// These two are what the API returns. They point into the members below.
    d3dspv_layout_properties properties{};
    d3dspv_binding_info binding_info{.type = D3DSPV_STRUCTURE_TYPE_BINDING_INFO};

    std::vector<d3dspv_static_sampler> static_samplers;
    std::vector<d3dspv_layout_binding> bindings;
    std::vector<d3dspv_route> routes;
    std::vector<d3dspv_root_argument> arguments;
    std::vector<d3dspv_mapping> mappings;
};

namespace d3dspv::api {

/// Checks `info`, which may be null, and derives the layout.
std::unique_ptr<d3dspv_layout> derive_layout(const d3dspv_root_signature_info& signature,
                                             const d3dspv_layout_info* info);

} // namespace d3dspv::api
