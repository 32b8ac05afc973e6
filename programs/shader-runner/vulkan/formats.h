#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace d3dspv::runner {

struct TexelFormat {
    /// The DXGI name, if DXGI has the format.
    std::string_view name;
    VkFormat format;
    uint32_t bytes;
};

std::span<const TexelFormat> texel_formats();
const TexelFormat& describe(VkFormat format);
VkImageAspectFlags aspects_of(VkFormat format);

} // namespace d3dspv::runner
