// What a dispatch or a draw is given, as plain data.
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
    /// For a combined image sampler.
    std::optional<Slot> sampler;
    /// For a mutable binding: the type that this element takes.
    std::optional<VkDescriptorType> type;
};

/// Asks for the device address of a buffer or a scene to be written into a buffer, or else into the push constants.
struct Address {
    Slot target;
    /// In bytes.
    uint32_t offset = 0;
    std::optional<Slot> holder;
};

struct LayoutBinding {
    uint32_t set, binding, count;
    /// With more than one, the binding is mutable.
    std::set<VkDescriptorType> types;
    /// Built into the layout.
    std::optional<Sampler> static_sampler;
    VkShaderStageFlags stages = VK_SHADER_STAGE_ALL;
};

struct Setup {
    /// By default each register gets its slot's resource, where reflection says. With these, slots are only names.
    std::optional<std::map<Place, Descriptor>> descriptors;
    /// By default the layout holds just the bindings that the modules report.
    std::optional<std::vector<LayoutBinding>> layout;
    Words push_constants;
    std::vector<Address> addresses;
    /// By their ids, for every stage.
    std::map<uint32_t, uint32_t> specialisation_constants;
};

struct Dispatch {
    Resources resources;
    std::array<uint32_t, 3> groups = {1, 1, 1};
    Setup setup;
};

/// Indices of modules.
struct HitGroup {
    uint32_t closest_hit = VK_SHADER_UNUSED_KHR, any_hit = VK_SHADER_UNUSED_KHR, intersection = VK_SHADER_UNUSED_KHR;
};

struct Record {
    /// Of a hit group, or in the other tables of a module.
    uint32_t index = 0;
    Words data;
    /// Their offsets are in `data`.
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
    /// Each feeds the input register of its index, unless it is empty.
    std::vector<Buffer> attributes;
    Resources resources;
    /// All have the same size.
    std::vector<Image> targets;
    /// Unless `viewports` are given, one starts at the targets' top left corner, and is this many times their size.
    float viewport_scale = 1;
    /// Depth is tested with `depth_test` and written; stencil is replaced with the reference.
    std::optional<Image> depth_stencil;
    VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    /// In an indexed draw, `vertex_count` and `first_vertex` count indices.
    uint32_t vertex_count = 3, instance_count = 1, first_vertex = 0, first_instance = 0;
    std::optional<Buffer> indices;
    int32_t base_vertex = 0;
    /// The attributes that advance once an instance.
    std::set<uint32_t> instance_attributes;
    uint32_t patch_control_points = 0;
    /// For amplification and mesh shaders, in place of all about vertices.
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

    /// An attachment, or a stand-in of one texel: it gives the size and the samples of them all.
    const Image& frame() const {
        static const Image none;
        if (targets.empty())
            return depth_stencil ? *depth_stencil : none;
        return targets[0];
    }
};

} // namespace d3dspv::runner
