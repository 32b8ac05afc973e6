// The rules that decide which descriptors and stages a layout provides for.
#pragma once

#include "d3dspv_root_signature.h"

#include <vector>

namespace d3dspv::api {

/// A root signature does not say what a t or u register holds, so a layout has room for each kind.
struct DescriptorKind {
    d3dspv_register_class register_class;
    /// This is 0 for a constant buffer or sampler.
    d3dspv_view view;
    d3dspv_descriptor_type type;
    /// The flags that a mapping needs in order to get that descriptor type.
    uint32_t mapping_flags = 0;
};

/// Checks the caller's options, which may be null, and fills in the defaults.
d3dspv_layout_info complete_layout_info(const d3dspv_layout_info* info, const d3dspv_root_signature_info& signature);

/// Returns every kind of descriptor that a table or heap may hold in a register of this class.
std::vector<DescriptorKind> table_kinds(d3dspv_register_class register_class, uint32_t layout_flags);

/// Returns every kind of descriptor that a root descriptor of this class may be.
std::vector<DescriptorKind> root_kinds(d3dspv_register_class register_class, uint32_t layout_flags);

/// Returns a mask with a bit for each d3dspv_stage that may use a root parameter.
uint32_t stages_that_see(d3dspv_visibility visibility, uint32_t signature_flags);

/// Returns the VkShaderStageFlags for a visibility.
uint32_t vulkan_stages(d3dspv_visibility visibility);

} // namespace d3dspv::api
