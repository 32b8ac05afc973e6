#include "shader-runner/vulkan/formats.h"

#include "shader-runner/errors.h"

#include <string>

namespace d3dspv::runner {

std::span<const TexelFormat> texel_formats() {
    static constexpr TexelFormat formats[] = {
        {"R8_UNORM", VK_FORMAT_R8_UNORM, 1},
        {"R8_SNORM", VK_FORMAT_R8_SNORM, 1},
        {"R8_UINT", VK_FORMAT_R8_UINT, 1},
        {"R8_SINT", VK_FORMAT_R8_SINT, 1},
        {"R8G8_UNORM", VK_FORMAT_R8G8_UNORM, 2},
        {"R8G8_SNORM", VK_FORMAT_R8G8_SNORM, 2},
        {"R8G8_UINT", VK_FORMAT_R8G8_UINT, 2},
        {"R8G8_SINT", VK_FORMAT_R8G8_SINT, 2},
        {"R8G8B8A8_UNORM", VK_FORMAT_R8G8B8A8_UNORM, 4},
        {"R8G8B8A8_SNORM", VK_FORMAT_R8G8B8A8_SNORM, 4},
        {"R8G8B8A8_UINT", VK_FORMAT_R8G8B8A8_UINT, 4},
        {"R8G8B8A8_SINT", VK_FORMAT_R8G8B8A8_SINT, 4},
        {"R16_UNORM", VK_FORMAT_R16_UNORM, 2},
        {"R16_SNORM", VK_FORMAT_R16_SNORM, 2},
        {"R16_UINT", VK_FORMAT_R16_UINT, 2},
        {"R16_SINT", VK_FORMAT_R16_SINT, 2},
        {"R16_FLOAT", VK_FORMAT_R16_SFLOAT, 2},
        {"R16G16_UNORM", VK_FORMAT_R16G16_UNORM, 4},
        {"R16G16_SNORM", VK_FORMAT_R16G16_SNORM, 4},
        {"R16G16_UINT", VK_FORMAT_R16G16_UINT, 4},
        {"R16G16_SINT", VK_FORMAT_R16G16_SINT, 4},
        {"R16G16_FLOAT", VK_FORMAT_R16G16_SFLOAT, 4},
        {"R16G16B16A16_UNORM", VK_FORMAT_R16G16B16A16_UNORM, 8},
        {"R16G16B16A16_SNORM", VK_FORMAT_R16G16B16A16_SNORM, 8},
        {"R16G16B16A16_UINT", VK_FORMAT_R16G16B16A16_UINT, 8},
        {"R16G16B16A16_SINT", VK_FORMAT_R16G16B16A16_SINT, 8},
        {"R16G16B16A16_FLOAT", VK_FORMAT_R16G16B16A16_SFLOAT, 8},
        {"R32_UINT", VK_FORMAT_R32_UINT, 4},
        {"R32_SINT", VK_FORMAT_R32_SINT, 4},
        {"R32_FLOAT", VK_FORMAT_R32_SFLOAT, 4},
        {"R32G32_UINT", VK_FORMAT_R32G32_UINT, 8},
        {"R32G32_SINT", VK_FORMAT_R32G32_SINT, 8},
        {"R32G32_FLOAT", VK_FORMAT_R32G32_SFLOAT, 8},
        {"R32G32B32_UINT", VK_FORMAT_R32G32B32_UINT, 12},
        {"R32G32B32_SINT", VK_FORMAT_R32G32B32_SINT, 12},
        {"R32G32B32_FLOAT", VK_FORMAT_R32G32B32_SFLOAT, 12},
        {"R32G32B32A32_UINT", VK_FORMAT_R32G32B32A32_UINT, 16},
        {"R32G32B32A32_SINT", VK_FORMAT_R32G32B32A32_SINT, 16},
        {"R32G32B32A32_FLOAT", VK_FORMAT_R32G32B32A32_SFLOAT, 16},
        {"R8G8B8A8_UNORM_SRGB", VK_FORMAT_R8G8B8A8_SRGB, 4},
        {"B8G8R8A8_UNORM", VK_FORMAT_B8G8R8A8_UNORM, 4},
        {"R10G10B10A2_UNORM", VK_FORMAT_A2B10G10R10_UNORM_PACK32, 4},
        {"R11G11B10_FLOAT", VK_FORMAT_B10G11R11_UFLOAT_PACK32, 4},
        {"R64_UINT", VK_FORMAT_R64_UINT, 8},
        {"R64_SINT", VK_FORMAT_R64_SINT, 8},
        {"D16_UNORM", VK_FORMAT_D16_UNORM, 2},
        {"D32_FLOAT", VK_FORMAT_D32_SFLOAT, 4},
        {"S8_UINT", VK_FORMAT_S8_UINT, 1},
        {"D32_FLOAT_S8_UINT", VK_FORMAT_D32_SFLOAT_S8_UINT, 5},
    };
    return formats;
}

const TexelFormat& describe(VkFormat format) {
    for (const TexelFormat& row : texel_formats()) {
        if (row.format == format)
            return row;
    }
    throw Failure("the runner does not know Vulkan's format " + std::to_string(format));
}

VkImageAspectFlags aspects_of(VkFormat format) {
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_D32_SFLOAT: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_S8_UINT: return VK_IMAGE_ASPECT_STENCIL_BIT;
    case VK_FORMAT_D32_SFLOAT_S8_UINT: return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

} // namespace d3dspv::runner
