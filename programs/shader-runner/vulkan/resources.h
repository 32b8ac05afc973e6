// The resources that a run binds, identified by their Direct3D registers.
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
    /// This is set for a typed buffer.
    VkFormat format = VK_FORMAT_UNDEFINED;
    /// The number of bytes of the last word that are not part of the view.
    uint32_t padding = 0;
    /// If this is set, the buffer is a reserved resource, and this many of its first tiles are mapped.
    std::optional<uint32_t> mapped_tiles;
};

struct Image {
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    /// The texels, ordered by level, layer, slice, row and column. Missing ones are zero. All depth values come before
    /// any stencil. A multisampled image is filled with its first texel, and its colour is read back as the samples'
    /// mean.
    Words words;
    /// If this is set, the image is a reserved resource. This many tiles of its first level and layer are mapped, by
    /// row.
    std::optional<uint32_t> mapped_tiles;
};

struct Sampler {
    VkFilter filter = VK_FILTER_NEAREST;
    VkSamplerMipmapMode mip_filter = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    VkSamplerAddressMode address_mode = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    std::optional<VkCompareOp> comparison;
    /// If these are not given, `filter` and `address_mode` apply.
    std::optional<VkFilter> min_filter;
    std::optional<VkSamplerAddressMode> address_mode_v, address_mode_w;
    float lod_bias = 0, min_lod = 0, max_lod = VK_LOD_CLAMP_NONE;
    VkBorderColor border = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    VkSamplerReductionMode reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
};

/// A matrix of three rows and four columns.
using Transform = std::array<float, 12>;

/// Triangles or boxes to trace rays against.
struct Geometry {
    bool is_boxes = false, is_opaque = true;
    /// The vertices or boxes.
    Buffer data;
    uint32_t stride = 0, count = 0;
    /// Without indices, every three vertices form a triangle.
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
    /// A `state` slot is the buffer of parameters or of faults. Its `index` is the binding, and its `space` is the set.
    enum Kind { t, u, b, s, counter, resource_heap, sampler_heap, heap_counter, state } kind;
    uint32_t index = 0;
    uint32_t space = 0;

    static Kind letter_of(d3dspv_register_class register_class) { return std::array{t, u, b, s}[register_class]; }

    bool operator<(const Slot& other) const {
        return std::tie(kind, space, index) < std::tie(other.kind, other.space, other.index);
    }
};

/// If a shader uses a slot that is not in the map, its descriptor is null.
using Resources = std::map<Slot, Resource>;

/// Returns the contents of a buffer or an image.
inline const Words& words_of(const Resource& resource) {
    const Image* image = std::get_if<Image>(&resource);
    return image ? image->words : std::get<Buffer>(resource).words;
}

} // namespace d3dspv::runner
