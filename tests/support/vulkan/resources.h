// What a test binds, as plain data under Direct3D's register names.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace d3dspv::test {

using Words = std::vector<uint32_t>;

struct Buffer {
    Words words;
    /// Given for a typed buffer or a vertex attribute.
    VkFormat format = VK_FORMAT_UNDEFINED;
};

struct Image {
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    /// The texels by level, layer, slice, row and column; those left out are zero. A multisampled image starts as its
    /// first texel throughout, and ends as the mean of its samples.
    Words words;
};

struct Sampler {
    VkFilter filter = VK_FILTER_NEAREST;
    VkSamplerMipmapMode mip_filter = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    VkSamplerAddressMode address_mode = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    std::optional<VkCompareOp> comparison;
};

using Resource = std::variant<Buffer, Image, Sampler>;

struct Slot {
    enum Kind { t, u, b, s, counter, resource_heap, sampler_heap } kind;
    uint32_t index = 0;
    uint32_t space = 0;

    bool operator<(const Slot& other) const {
        return std::tie(kind, index, space) < std::tie(other.kind, other.index, other.space);
    }
};

/// A slot that a shader has and this lacks is left empty.
using Resources = std::map<Slot, Resource>;

/// The contents of a buffer or an image.
inline const Words& words_of(const Resource& resource) {
    const Image* image = std::get_if<Image>(&resource);
    return image ? image->words : std::get<Buffer>(resource).words;
}

} // namespace d3dspv::test
