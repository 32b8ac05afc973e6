#pragma once

#include "base/target.h"
#include "spirv/enumerants.h"

#include <optional>

namespace d3dspv::spirv {

struct FeatureInfo {
    Feature feature;
    const char* name;
    /// What a module declares in order to use it, if anything.
    std::optional<spv::Capability> capability;
    /// Needed before the version `core`. Without one, the feature does not exist before then.
    const char* extension = nullptr;
    Vulkan core = Vulkan::v1_0;
    /// The extension needs this version.
    Vulkan earliest = Vulkan::v1_0;
};

const FeatureInfo& info(Feature feature);

} // namespace d3dspv::spirv
