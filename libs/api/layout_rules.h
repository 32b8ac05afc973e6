// The choices that a layout rests on.
#pragma once

#include "d3dspv_root_signature.h"

#include <vector>

namespace d3dspv::api {

/// A root signature does not say what a t or u register holds, so a layout has room for each kind.
struct DescriptorKind {
    d3dspv_register_class register_class;
    /// 0 for a constant buffer or sampler.
    d3dspv_view view;
    d3dspv_descriptor_type type;
    /// What a mapping needs in order to get that type.
    uint32_t mapping_flags = 0;
};

/// Checks the caller's choices, and fills in the defaults. Accepts null.
d3dspv_layout_info complete_layout_info(const d3dspv_layout_info* info, const d3dspv_root_signature_info& signature);

/// All that a table or heap may hold in a register of this class.
std::vector<DescriptorKind> table_kinds(d3dspv_register_class register_class, uint32_t layout_flags);

/// Likewise for a root descriptor.
std::vector<DescriptorKind> root_kinds(d3dspv_register_class register_class, uint32_t layout_flags);

/// A bit for each d3dspv_stage that may use a parameter.
uint32_t stages_that_see(d3dspv_visibility visibility, uint32_t signature_flags);

/// VkShaderStageFlags.
uint32_t vulkan_stages(d3dspv_visibility visibility);

} // namespace d3dspv::api
