#pragma once

#include "base/target.h"
#include "spirv/enumerants.h"

#include <optional>

namespace d3dspv::spirv {

struct FeatureInfo {
    Feature feature;
    const char* name;
    /// The capability that a module declares in order to use the feature, if there is one.
    std::optional<spv::Capability> capability;
    /// The SPIR-V extension that is needed before the version `core`. If it is null, the feature needs that version.
    const char* extension = nullptr;
    Vulkan core = Vulkan::v1_0;
    /// The earliest Vulkan version in which the extension can be used.
    Vulkan earliest = Vulkan::v1_0;
};

const FeatureInfo& info(Feature feature);

} // namespace d3dspv::spirv
