#include "tpf/resources.h"

#include "tpf/handlers.h"
#include "tpf/operands.h"
#include "tpf/walker.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

constexpr uint32_t rows_per_slot = 2;

// The numbers of binding slots in Direct3D 11.
constexpr uint32_t buffer_slots = 14;
constexpr uint32_t texture_slots = 128;
constexpr uint32_t sampler_slots = 16;

RegisterClass class_of(RegisterType type) {
    switch (type) {
    case RegisterType::resource: return RegisterClass::srv;
    case RegisterType::uav: return RegisterClass::uav;
    case RegisterType::constant_buffer: return RegisterClass::cbv;
    case RegisterType::sampler: return RegisterClass::sampler;
    default: malformed("the register {} is not a resource", register_name(type));
    }
}

ResourceKind kind_of(uint32_t dimension) {
    switch (static_cast<ResourceDimension>(dimension)) {
    case ResourceDimension::buffer: return ResourceKind::typed_buffer;
    case ResourceDimension::texture_1d: return ResourceKind::texture_1d;
    case ResourceDimension::texture_2d: return ResourceKind::texture_2d;
    case ResourceDimension::texture_2d_ms: return ResourceKind::texture_2d_ms;
    case ResourceDimension::texture_3d: return ResourceKind::texture_3d;
    case ResourceDimension::texture_cube: return ResourceKind::texture_cube;
    case ResourceDimension::texture_1d_array: return ResourceKind::texture_1d_array;
    case ResourceDimension::texture_2d_array: return ResourceKind::texture_2d_array;
    case ResourceDimension::texture_2d_ms_array: return ResourceKind::texture_2d_ms_array;
    case ResourceDimension::texture_cube_array: return ResourceKind::texture_cube_array;
    default: malformed("resource dimension {} is not valid for a typed resource", dimension);
    }
}

Scalar texel_of(uint32_t return_type) {
    switch (static_cast<ReturnType>(return_type)) {
    case ReturnType::unorm:
    case ReturnType::snorm:
    case ReturnType::float32: return Scalar::f32;
    case ReturnType::sint: return Scalar::i32;
    // Doubles are read from a format with 32-bit unsigned integer components.
    case ReturnType::float64:
    case ReturnType::mixed:
    case ReturnType::uint: return Scalar::u32;
    default: malformed("return type {} is unknown", return_type);
    }
}

/// A class instance may name any binding slot, declared or not. So all slots of the register class are declared once
/// more as an array, which the instance indexes.
Handle instance_handle(Context& context, const Operand& name, RegisterClass register_class) {
    Resource slots{.register_class = register_class, .space = D3DSPV_SPACE_INTERFACES};
    if (register_class == RegisterClass::cbv) {
        slots.kind = ResourceKind::constant_buffer;
        slots.first_register = 1;
        slots.count = buffer_slots;
        slots.size = Resource::max_constant_rows * Resource::row_size;
    } else if (register_class == RegisterClass::sampler) {
        slots.kind = ResourceKind::sampler;
        slots.count = sampler_slots;
    } else if (register_class == RegisterClass::srv) {
        slots.count = texture_slots;
        const ResourceDimension dimension = context.instruction.dimension();
        if (dimension == ResourceDimension::structured_buffer) {
            slots.kind = ResourceKind::structured_buffer;
            slots.stride = context.instruction.stride();
        } else if (dimension != ResourceDimension::raw_buffer) {
            slots.kind = kind_of(number(dimension));
            slots.texel = texel_of(bit_field(context.instruction.return_types(), 0, 4));
        }
    } else {
        malformed("a UAV cannot have a dynamically indexed slot");
    }
    const ValueId slot = index_value(context, name.indices[0]);
    return {context.module.share_resource(slots),
            context.builder.binary(Op::umin, slot, context.builder.uint(slots.count - 1))};
}

void declare_shared_memory(Context& context, uint32_t stride, uint64_t size) {
    if (stride % 4 != 0 || size % 4 != 0)
        malformed("the size and stride of groupshared memory must be multiples of 4 bytes");
    add_declared(context.resources.shared_memory, context.operand(0).indices[0].offset,
                 {context.module.add_array(Storage::shared, u32, size / 4), stride});
}

} // namespace

void declare_resource(Context& context, RegisterClass register_class, ResourceKind kind) {
    const auto& indices = context.operand(0).indices;
    Resource resource{register_class, kind};
    uint32_t next_literal = 0;
    if (resource.has_texels())
        resource.texel = texel_of(bit_field(context.instruction.literal(next_literal++), 0, 4));
    else if (resource.is_structured())
        resource.stride = context.instruction.literal(next_literal++);
    if (kind == ResourceKind::constant_buffer) {
        const uint32_t rows = context.has_ranges ? context.instruction.literal(next_literal++) : indices[1].offset;
        resource.size = std::min(rows, Resource::max_constant_rows) * Resource::row_size;
    }
    if (resource.is_uav()) {
        resource.globally_coherent = context.instruction.controls(16, 1);
        resource.is_rasterizer_ordered = context.instruction.controls(17, 1);
    } else {
        resource.declare_samples(context.instruction.controls(16, 7));
    }

    resource.first_register = indices[0].offset;
    if (context.has_ranges) {
        const uint32_t last = indices[2].offset;
        resource.first_register = indices[1].offset;
        resource.count = last == Resource::unbounded      ? last
                         : last < resource.first_register ? 0
                                                          : last - resource.first_register + 1;
        resource.space = context.instruction.literal(next_literal);
    }
    add_declared(context.resources.ranges[number(register_class)], indices[0].offset,
                 context.module.add_resource(resource));
}

void declare_typed_resource(Context& context, RegisterClass register_class) {
    declare_resource(context, register_class, kind_of(context.instruction.controls(11, 5)));
}

void declare_raw_shared_memory(Context& context) {
    declare_shared_memory(context, 0, context.instruction.literal(0));
}

void declare_structured_shared_memory(Context& context) {
    declare_shared_memory(context, context.instruction.literal(0),
                          uint64_t{context.instruction.literal(0)} * context.instruction.literal(1));
}

Handle resource_handle(Context& context, const Operand& name) {
    if (name.indices[0].is_relative() && !context.has_ranges)
        return instance_handle(context, name, class_of(name.type()));
    const ResourceId id = find_declared(context.resources.ranges[number(class_of(name.type()))], name);
    if (!context.module.resources[id].is_array())
        return {id};
    return context.builder.handle(id, index_value(context, name.indices[1]), name.non_uniform());
}

Handle uav_handle(Context& context, const Operand& name) {
    if (name.type() != RegisterType::uav)
        malformed("the register {} is not a UAV", register_name(name.type()));
    return resource_handle(context, name);
}

const Resource& texture(const Context& context, const Handle& handle) {
    const Resource& resource = context.module.resources[handle.resource];
    if (!resource.has_texels())
        malformed("the resource is not a texture or a typed buffer");
    return resource;
}

ValueId interface_row(Context& context, ValueId slot, uint32_t row) {
    const ResourceId table =
        context.module.share_resource({.register_class = RegisterClass::cbv,
                                       .kind = ResourceKind::constant_buffer,
                                       .space = D3DSPV_SPACE_INTERFACES,
                                       .size = Subroutines::interface_slots * rows_per_slot * Resource::row_size});
    const ValueId index = context.builder.add(context.builder.multiply(slot, rows_per_slot), row);
    return context.builder.reuse_or_emit(Op::load_constant, u32x4, {ValueId::none, index}, number(table));
}

} // namespace d3dspv::tpf
