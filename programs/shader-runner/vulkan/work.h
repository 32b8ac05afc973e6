// The descriptions of a dispatch, a draw and a ray dispatch.
#pragma once

#include "shader-runner/vulkan/resources.h"

#include <array>
#include <set>

namespace d3dspv::runner {

/// One descriptor of a pipeline layout.
struct Place {
    uint32_t set, binding, element = 0;

    bool operator<(const Place& other) const {
        return std::tie(set, binding, element) < std::tie(other.set, other.binding, other.element);
    }
};

struct Descriptor {
    Slot resource;
    /// The sampler of a combined image sampler.
    std::optional<Slot> sampler;
    /// In a mutable binding, the descriptor type of this element.
    std::optional<VkDescriptorType> type;
};

/// Asks for the device address of a buffer or a scene to be written into a buffer, or else into the push constants.
struct Address {
    Slot target;
    /// The offset at which the address is written, in bytes.
    uint32_t offset = 0;
    std::optional<Slot> holder;
};

struct LayoutBinding {
    uint32_t set, binding, count;
    /// If there is more than one type, the binding is mutable.
    std::set<VkDescriptorType> types;
    /// The immutable sampler, if there is one.
    std::optional<Sampler> static_sampler;
    VkShaderStageFlags stages = VK_SHADER_STAGE_ALL;
};

struct Setup {
    /// By default, each resource is bound where reflection puts its register. If these are given, slots are only keys.
    std::optional<std::map<Place, Descriptor>> descriptors;
    /// By default the layout holds just the bindings that the modules report.
    std::optional<std::vector<LayoutBinding>> layout;
    Words push_constants;
    std::vector<Address> addresses;
    /// The values by constant id. They apply to every stage.
    std::map<uint32_t, uint32_t> specialisation_constants;
};

struct Dispatch {
    Resources resources;
    std::array<uint32_t, 3> groups = {1, 1, 1};
    Setup setup;
};

/// A hit group's shaders, as indices into the modules.
struct HitGroup {
    uint32_t closest_hit = VK_SHADER_UNUSED_KHR, any_hit = VK_SHADER_UNUSED_KHR, intersection = VK_SHADER_UNUSED_KHR;
};

struct Record {
    /// The index of a hit group in the hit table, or of a module in the other tables.
    uint32_t index = 0;
    Words data;
    /// The offsets of these addresses are relative to `data`.
    std::vector<Address> addresses;
};

enum ShaderTable { generator_table, miss_table, hit_table, callable_table, shader_table_count };

struct Trace {
    Resources resources;
    std::array<uint32_t, 3> size = {1, 1, 1};
    Setup setup;
    std::vector<HitGroup> hit_groups;
    std::array<std::vector<Record>, shader_table_count> tables;
    uint32_t max_recursion = 1;
};

/// As in Direct3D, y points up in clip space.
struct Draw {
    /// Attribute n feeds input register n, unless it is empty.
    std::vector<Buffer> attributes;
    Resources resources;
    /// All targets have the same size.
    std::vector<Image> targets;
    /// Unless `viewports` are given, there is one at the targets' top left corner that is this many times their size.
    float viewport_scale = 1;
    /// Depth is tested with `depth_test` and written; stencil is replaced with the reference.
    std::optional<Image> depth_stencil;
    VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    /// In an indexed draw, `vertex_count` and `first_vertex` count indices.
    uint32_t vertex_count = 3, instance_count = 1, first_vertex = 0, first_instance = 0;
    std::optional<Buffer> indices;
    int32_t base_vertex = 0;
    /// The attributes that advance per instance.
    std::set<uint32_t> instance_attributes;
    uint32_t patch_control_points = 0;
    /// The group counts for amplification and mesh shaders, which ignore the fields about vertices.
    std::array<uint32_t, 3> groups = {1, 1, 1};

    std::vector<Buffer> stream_outputs;
    uint32_t rasterised_stream = 0;

    std::vector<VkViewport> viewports;
    VkFrontFace front_face = VK_FRONT_FACE_CLOCKWISE;
    VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;
    uint32_t view_mask = 0, sample_mask = ~0U, stencil_reference = 0;
    bool alpha_to_coverage = false;
    /// Every channel of every target becomes `source_blend` times the output plus `target_blend` times what it was.
    VkBlendFactor source_blend = VK_BLEND_FACTOR_ONE, target_blend = VK_BLEND_FACTOR_ZERO;
    Setup setup;

    /// Returns an attachment, or an image of one texel if there is none. It gives the size and sample count of the
    /// draw.
    const Image& frame() const {
        static const Image none;
        if (targets.empty())
            return depth_stencil ? *depth_stencil : none;
        return targets[0];
    }
};

} // namespace d3dspv::runner
