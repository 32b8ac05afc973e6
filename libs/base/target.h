#pragma once

#include "d3dspv.h"

#include <bitset>
#include <optional>

namespace d3dspv {

using Feature = d3dspv_feature;
inline constexpr uint32_t feature_count = D3DSPV_FEATURE_INVOCATION_REORDER + 1;
using FeatureSet = std::bitset<feature_count>;

/// The minor version of Vulkan 1.
enum class Vulkan : uint8_t { v1_0, v1_1, v1_2, v1_3, never };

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

} // namespace d3dspv
