#pragma once

#include "d3dspv.h"
#include "spirv/enumerants.h"

#include <bitset>
#include <optional>

namespace d3dspv::spirv {

using Feature = d3dspv_feature;
inline constexpr uint32_t feature_count = D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32 + 1;
using FeatureSet = std::bitset<feature_count>;

/// The minor version of Vulkan 1.
enum class Vulkan : uint8_t { v1_0, v1_1, v1_2, v1_3, never };

struct FeatureInfo {
    Feature feature;
    const char* name;
    /// What a module declares in order to use it, if anything.
    std::optional<spv::Capability> capability;
    /// Needed before the version `core`. Without one, the feature does not exist before then.
    const char* extension = nullptr;
    Vulkan core = Vulkan::v1_0;
};

const FeatureInfo& info(Feature feature);

/// What the device has.
struct Target {
    Vulkan version = Vulkan::v1_3;
    /// Without a list, whatever a shader cannot do without is assumed.
    std::optional<FeatureSet> features;

    bool allows(Feature feature) const { return !features || (*features)[feature]; }
    /// For features that only improve a module.
    bool lists(Feature feature) const { return features && (*features)[feature]; }
    bool can_demote() const {
        return features ? lists(D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION) : version >= Vulkan::v1_3;
    }
};

} // namespace d3dspv::spirv
