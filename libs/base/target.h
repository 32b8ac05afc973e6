#pragma once

#include "base/driver.h"
#include "d3dspv.h"

#include <array>
#include <bitset>
#include <optional>

namespace d3dspv {

using Feature = d3dspv_feature;
inline constexpr uint32_t feature_count = D3DSPV_FEATURE_RAW_ACCESS_CHAINS + 1;
using FeatureSet = std::bitset<feature_count>;

using Rule = d3dspv_rule;
inline constexpr uint32_t rule_count = D3DSPV_RULE_CYCLE_COUNTER + 1;
using RuleSet = std::bitset<rule_count>;
inline constexpr std::array rule_names = {
    "special_floats",   "flushed_denormals",      "preserved_denormals",  "fused_doubles",
    "reconvergence",    "constant_buffer_bounds", "null_descriptors",     "typed_uav_formats",
    "narrow_inputs",    "output_limit",           "viewport_depth_clamp", "sample_count",
    "layer_bounds",     "centroid_system_values", "pixel_coverage",       "divergent_level_of_detail",
    "compared_channel", "cycle_counter"};
static_assert(rule_names.size() == rule_count);

/// The minor version of Vulkan 1.
enum class Vulkan : uint8_t { v1_0, v1_1, v1_2, v1_3, v1_4, never };

/// The Vulkan version and the features that a module may use.
struct Target {
    Vulkan version = Vulkan::v1_3;
    /// Without a list, every feature that a shader requires is assumed.
    std::optional<FeatureSet> features;
    DriverGuarantees driver;

    bool allows(Feature feature) const { return !features || (*features)[feature]; }
    /// Whether the caller has listed a feature. Use this for features that must not be assumed.
    bool lists(Feature feature) const { return features && (*features)[feature]; }
    /// Whether a feature is listed or, without a list, whether nearly every device of this version has it.
    bool has_usually(Feature feature, Vulkan since) const { return features ? lists(feature) : version >= since; }

    /// Whether NaNs, infinities and negative zero can be preserved in floats of this width.
    bool preserves_specials(uint32_t bits) const { return has_usually(special_floats_feature(bits), Vulkan::v1_2); }
    static Feature special_floats_feature(uint32_t bits) {
        return bits == 16   ? D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT16
               : bits == 32 ? D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32
                            : D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT64;
    }

    bool can_demote() const { return has_usually(D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION, Vulkan::v1_3); }
};

} // namespace d3dspv
