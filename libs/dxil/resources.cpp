#include "dxil/resources.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Ref = Metadata::Ref;

// These are the positions of fields within metadata nodes, and the tags in lists of tags and values.
struct RangeField {
    enum : uint32_t { id, variable, name, space, first_register, count, shape, coherent, counter, ordered };
};
struct RangeTag {
    enum : uint32_t { texel_type, stride, feedback_kind, has_64_bit_atomics, is_reorder_coherent };
};

enum class Shape : uint32_t {
    texture_1d = 1,
    texture_2d,
    texture_2d_ms,
    texture_3d,
    texture_cube,
    texture_1d_array,
    texture_2d_array,
    texture_2d_ms_array,
    texture_cube_array,
    typed_buffer,
    raw_buffer,
    structured_buffer,
    constant_buffer,
    sampler,
    texture_buffer,
    acceleration_structure,
    feedback_texture,
    feedback_texture_array,
};

enum class ComponentType : uint32_t {
    i1 = 1,
    i16,
    u16,
    i32,
    u32,
    i64,
    u64,
    f16,
    f32,
    f64,
    first_normalised,
    last_normalised = 14
};

ResourceKind kind_of(Shape shape) {
    switch (shape) {
    case Shape::texture_1d: return ResourceKind::texture_1d;
    case Shape::texture_2d: return ResourceKind::texture_2d;
    case Shape::texture_2d_ms: return ResourceKind::texture_2d_ms;
    case Shape::texture_3d: return ResourceKind::texture_3d;
    case Shape::texture_cube: return ResourceKind::texture_cube;
    case Shape::texture_1d_array: return ResourceKind::texture_1d_array;
    case Shape::texture_2d_array: return ResourceKind::texture_2d_array;
    case Shape::texture_2d_ms_array: return ResourceKind::texture_2d_ms_array;
    case Shape::texture_cube_array: return ResourceKind::texture_cube_array;
    case Shape::typed_buffer:
    case Shape::texture_buffer: return ResourceKind::typed_buffer;
    case Shape::raw_buffer: return ResourceKind::raw_buffer;
    case Shape::structured_buffer: return ResourceKind::structured_buffer;
    case Shape::constant_buffer: return ResourceKind::constant_buffer;
    case Shape::sampler: return ResourceKind::sampler;
    case Shape::acceleration_structure: return ResourceKind::acceleration_structure;
    case Shape::feedback_texture: return ResourceKind::texture_2d;
    case Shape::feedback_texture_array: return ResourceKind::texture_2d_array;
    }
    malformed("resource kind {} is unknown", number(shape));
}

/// `detail` is the component type of a texel, the stride of a structure or the size of a constant buffer.
Resource describe_view(Shape shape, bool is_uav, uint32_t detail, bool is_coherent, bool is_ordered) {
    Resource resource{is_uav ? RegisterClass::uav : RegisterClass::srv, kind_of(shape)};
    resource.globally_coherent = is_coherent;
    resource.is_rasterizer_ordered = is_ordered;
    resource.is_feedback_map = shape == Shape::feedback_texture || shape == Shape::feedback_texture_array;
    if (resource.is_feedback_map && !is_uav)
        malformed("a feedback map must be a UAV");
    if (resource.is_feedback_map)
        resource.texel = Scalar::u64;
    else if (resource.has_texels())
        resource.texel = shape == Shape::texture_buffer ? Scalar::u32 : scalar_of(detail);
    if (resource.is_structured() || shape == Shape::constant_buffer)
        (resource.is_structured() ? resource.stride : resource.size) = detail;
    if (shape == Shape::constant_buffer || shape == Shape::sampler)
        resource.register_class = shape == Shape::sampler ? RegisterClass::sampler : RegisterClass::cbv;
    return resource;
}

Resource describe_range(Ref node, RegisterClass register_class) {
    if (register_class == RegisterClass::cbv)
        return describe_view(Shape::constant_buffer, false, node[RangeField::shape].word(), false, false);
    if (register_class == RegisterClass::sampler)
        return describe_view(Shape::sampler, false, 0, false, false);
    const bool is_uav = register_class == RegisterClass::uav;
    const Shape shape{node[RangeField::shape].word()};
    const Ref tags = node[is_uav ? RangeField::ordered + 1 : RangeField::shape + 2];
    const uint32_t detail =
        tags.tagged(shape == Shape::structured_buffer ? RangeTag::stride : RangeTag::texel_type).word_or(0);
    // Vulkan's only coherence that reaches across a reordering is that of the whole device.
    const bool is_coherent =
        is_uav && (node[RangeField::coherent].word() || tags.tagged(RangeTag::is_reorder_coherent).word_or(0));
    Resource resource = describe_view(shape, is_uav, detail, is_coherent, is_uav && node[RangeField::ordered].word());
    if (!is_uav)
        resource.declare_samples(node[RangeField::shape + 1].word_or(0));
    // DXC declares a 64-bit texel by the type of its halves.
    if (resource.has_texels() && tags.tagged(RangeTag::has_64_bit_atomics).word_or(0))
        resource.texel = resource.texel == Scalar::i32 ? Scalar::i64 : Scalar::u64;
    return resource;
}

} // namespace

Scalar scalar_of(uint32_t component_type) {
    const ComponentType component{component_type};
    switch (component) {
    case ComponentType::i16:
    case ComponentType::i32: return Scalar::i32;
    case ComponentType::i1:
    case ComponentType::u16:
    case ComponentType::u32: return Scalar::u32;
    case ComponentType::i64: return Scalar::i64;
    case ComponentType::u64: return Scalar::u64;
    case ComponentType::f16:
    case ComponentType::f32: return Scalar::f32;
    default:
        if (component < ComponentType::first_normalised || component > ComponentType::last_normalised)
            unsupported("component type {} in a texture or a signature", number(component));
        return Scalar::f32;
    }
}

std::vector<ResourceId> read_ranges(Ref list, RegisterClass register_class, Module& module,
                                    std::vector<Ref>& variables) {
    std::vector<ResourceId> ranges(list.size());
    for (uint32_t i = 0; i < list.size(); ++i) {
        const Ref node = list[i];
        Resource resource = describe_range(node, register_class);
        if (node[RangeField::id].word() != i || resource.register_class != register_class)
            malformed("a resource's ID or class does not match its place in the metadata");
        resource.space = node[RangeField::space].word();
        resource.first_register = node[RangeField::first_register].word();
        resource.count = node[RangeField::count].word();
        ranges[i] = module.add_resource(resource);
        variables.push_back(node[RangeField::variable]);
    }
    return ranges;
}

Resource resource_from_properties(uint32_t basic, uint32_t extra) {
    const Shape shape{bit_field(basic, 0, 8)};
    const uint32_t detail = shape <= Shape::typed_buffer ? bit_field(extra, 0, 8) : extra;
    const bool is_globally_coherent = bit_field(basic, 14, 1);
    const bool is_reorder_coherent = bit_field(basic, 16, 1);
    Resource resource = describe_view(shape, bit_field(basic, 12, 1), detail,
                                      is_globally_coherent || is_reorder_coherent, bit_field(basic, 13, 1));
    if (!resource.is_uav())
        resource.declare_samples(bit_field(extra, 16, 8));
    return resource;
}

} // namespace d3dspv::dxil
