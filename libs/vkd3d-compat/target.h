#pragma once

#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

struct Target {
    d3dspv_environment environment = D3DSPV_ENVIRONMENT_VULKAN_1_0;
    std::vector<d3dspv_feature> features;
    d3dspv_denormals denormals = D3DSPV_DENORMALS_DEFAULT;
    const char* entry_point = nullptr;
};

/// Returns the features that the request lists, together with those that the ABI assumes.
Target target_of(const Shader& shader, const CompileInfo& info);

} // namespace d3dspv::vkd3d
