// What a run binds, as plain data under Direct3D's register names.
#pragma once

#include "d3dspv.h"

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace d3dspv::runner {

using Words = std::vector<uint32_t>;

struct Buffer {
    Words words;
    /// Given for a typed buffer.
    VkFormat format = VK_FORMAT_UNDEFINED;
    /// The bytes of the last word that a view leaves out.
    uint32_t padding = 0;
    /// Makes it a reserved resource, with memory behind this many of its first tiles.
    std::optional<uint32_t> mapped_tiles;
};

struct Image {
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    /// The texels by level, layer, slice, row and column; those left out are zero. All of the depth comes before any
    /// stencil. A multisampled image starts as its first texel throughout, and its colour ends as the samples' mean.
    Words words;
    /// Makes it a reserved resource, with memory behind this many tiles of its first level and layer, row by row.
    std::optional<uint32_t> mapped_tiles;
};

struct Sampler {
    VkFilter filter = VK_FILTER_NEAREST;
    VkSamplerMipmapMode mip_filter = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    VkSamplerAddressMode address_mode = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    std::optional<VkCompareOp> comparison;
    /// Where these are not given, `filter` and `address_mode` serve.
    std::optional<VkFilter> min_filter;
    std::optional<VkSamplerAddressMode> address_mode_v, address_mode_w;
    float lod_bias = 0, min_lod = 0, max_lod = VK_LOD_CLAMP_NONE;
    VkBorderColor border = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    VkSamplerReductionMode reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
};

/// Three rows of four.
using Transform = std::array<float, 12>;

/// Triangles or boxes to trace rays against.
struct Geometry {
    bool is_boxes = false, is_opaque = true;
    /// The vertices or boxes.
    Buffer data;
    uint32_t stride = 0, count = 0;
    /// Without them, each three vertices make a triangle.
    Words indices;
    std::optional<Transform> transform;
};

/// A bottom-level acceleration structure.
using Model = std::vector<Geometry>;

struct Placement {
    std::shared_ptr<const Model> model;
    Transform transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    uint32_t id = 0, mask = 0xff, hit_group_offset = 0;
    VkGeometryInstanceFlagsKHR flags = 0;
};

/// A top-level acceleration structure.
struct Scene {
    std::vector<Placement> placements;
};

using Resource = std::variant<Buffer, Image, Sampler, Scene>;

struct Slot {
    /// `state` is the buffer of parameters whose binding is `index` and whose set is `space`.
    enum Kind { t, u, b, s, counter, resource_heap, sampler_heap, heap_counter, state } kind;
    uint32_t index = 0;
    uint32_t space = 0;

    static Kind letter_of(d3dspv_register_class register_class) { return std::array{t, u, b, s}[register_class]; }

    bool operator<(const Slot& other) const {
        return std::tie(kind, space, index) < std::tie(other.kind, other.space, other.index);
    }
};

/// A slot that a shader has and this lacks is left empty.
using Resources = std::map<Slot, Resource>;

/// The contents of a buffer or an image.
inline const Words& words_of(const Resource& resource) {
    const Image* image = std::get_if<Image>(&resource);
    return image ? image->words : std::get<Buffer>(resource).words;
}

} // namespace d3dspv::runner
