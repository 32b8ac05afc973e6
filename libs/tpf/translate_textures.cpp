#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

enum class SizeFormat : uint32_t { floats, reciprocals, integers };

RegisterClass class_of(RegisterType type) {
    switch (type) {
    case RegisterType::resource: return RegisterClass::srv;
    case RegisterType::uav: return RegisterClass::uav;
    case RegisterType::constant_buffer: return RegisterClass::cbv;
    case RegisterType::sampler: return RegisterClass::sampler;
    default: malformed("the register {} is not a resource", register_name(type));
    }
}

uint32_t first_components(uint32_t count) {
    return static_cast<uint32_t>(low_bits(count));
}

template <typename... Opcodes>
bool is_one_of(Opcode opcode, Opcodes... others) {
    return ((opcode == others) || ...);
}

} // namespace

Handle Translator::handle(const Operand& name) {
    if (name.indices[0].is_relative() && !has_ranges_)
        return instance_handle(name, class_of(name.type()));
    const ResourceId id = find_declared(resources_[number(class_of(name.type()))], name);
    if (!module_.resources[id].is_array())
        return {id};
    return builder_.handle(id, index_value(name.indices[1]), name.non_uniform());
}

const Resource& Translator::texture(const Handle& handle) const {
    const Resource& resource = module_.resources[handle.resource];
    if (!resource.has_texels())
        malformed("the resource is not a texture or a typed buffer");
    return resource;
}

/// Returns the handles of the texture at an operand position and of the sampler that follows it.
std::pair<Handle, Handle> Translator::sampled_handles(uint32_t position) {
    const Handle image = handle(operand(position));
    if (!texture(image).has_levels() || operand(position + 1).type() != RegisterType::sampler)
        malformed("the instruction needs a texture that can be sampled, and a sampler");
    return {image, handle(operand(position + 1))};
}

ValueId Translator::immediate_offset(const Resource& resource) {
    if (instruction_.offset_token == 0 || resource.is_cube())
        return ValueId::none;
    std::array<ValueId, 4> components{};
    for (uint32_t axis = 0; axis < resource.axis_count(); ++axis)
        components[axis] = builder_.uint(static_cast<uint32_t>(instruction_.texel_offset(axis)));
    return constant_vector(module_, std::span(components).first(resource.axis_count()));
}

/// Writes a texel and, if wanted, its status. The status is written as the bool that check_access_fully_mapped would
/// give for it.
void Translator::write_texel(ValueId texel, const Operand& selector) {
    const ValueId is_mapped = wants_status() ? builder_.emit(Op::is_mapped, boolean, {texel}) : ValueId::none;
    // A depth comparison has one result, which goes to every component.
    if (builder_.type_of(texel).count() == 1)
        write(0, texel);
    else
        write_swizzled(texel, selector);
    if (is_mapped != ValueId::none)
        write(1, is_mapped);
}

void Translator::translate_sample() {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    const auto [image, sampler] = sampled_handles(source(1));
    const Resource resource = texture(image);
    std::array<ValueId, SampleOperand::count> operands = {image.index, sampler.index,
                                                          read_floats(source(0), resource.coordinate_count())};
    operands[SampleOperand::offset] = immediate_offset(resource);
    if (is_one_of(opcode, sample_b, sample_b_cl_s))
        operands[SampleOperand::bias] = read_floats(source(3), 1);
    if (is_one_of(opcode, sample_l, sample_l_s))
        operands[SampleOperand::lod] = read_floats(source(3), 1);
    if (is_one_of(opcode, sample_c_lz, sample_c_lz_s))
        operands[SampleOperand::lod] = builder_.real(f32, 0);
    if (is_one_of(opcode, sample_c, sample_c_cl_s, sample_c_lz, sample_c_lz_s))
        operands[SampleOperand::reference] = read_floats(source(3), 1);
    if (is_one_of(opcode, sample_d, sample_d_cl_s)) {
        operands[SampleOperand::ddx] = read_floats(source(3), resource.axis_count());
        operands[SampleOperand::ddy] = read_floats(source(4), resource.axis_count());
    }
    if (is_one_of(opcode, sample_cl_s, sample_b_cl_s, sample_d_cl_s, sample_c_cl_s)) {
        const ValueId clamp = read_floats(instruction_.operand_count - 1U, 1);
        operands[SampleOperand::min_lod] = known_bits(module_, clamp) == 0U ? ValueId::none : clamp;
    }
    const bool compares = operands[SampleOperand::reference] != ValueId::none;
    write_texel(builder_.emit(Op::sample, compares ? f32 : resource.texel_type(), operands,
                              pack_immediate(image.resource, sampler.resource), image.flags_with(sampler)),
                operand(source(1)));
}

void Translator::translate_gather() {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    const bool has_offset_operand = is_one_of(opcode, gather4_po, gather4_po_c, gather4_po_s, gather4_po_c_s);
    const bool compares = is_one_of(opcode, gather4_c, gather4_po_c, gather4_c_s, gather4_po_c_s);
    const uint32_t position = source(has_offset_operand ? 2 : 1);
    const auto [image, sampler] = sampled_handles(position);
    const Resource resource = texture(image);
    if (resource.axis_count() != 2 && !resource.is_cube())
        malformed("a gather needs a 2D or cube texture");
    const ValueId coordinates = read_floats(source(0), resource.coordinate_count());
    const ValueId reference = compares ? read_floats(position + 2, 1) : ValueId::none;
    const ValueId offset = has_offset_operand && !resource.is_cube() ? read(source(1), first_components(2), Scalar::u32)
                                                                     : immediate_offset(resource);
    const ValueId channel = builder_.uint(operand(position + 1).component(0));
    write_texel(builder_.emit(Op::gather, resource.texel_type(),
                              {image.index, sampler.index, coordinates, reference, offset, channel},
                              pack_immediate(image.resource, sampler.resource), image.flags_with(sampler)),
                operand(position));
}

void Translator::translate_lod() {
    const auto [image, sampler] = sampled_handles(2);
    const ValueId coordinates = read_floats(1, texture(image).axis_count());
    write_swizzled(builder_.emit(Op::query_lod, f32x2, {image.index, sampler.index, coordinates},
                                 pack_immediate(image.resource, sampler.resource), image.flags_with(sampler)),
                   operand(2));
}

void Translator::translate_texel_load() {
    const Handle image = handle(operand(source(1)));
    const Resource resource = texture(image);
    if (resource.is_cube())
        malformed("a cube texture can only be sampled");
    const uint32_t count = resource.coordinate_count();
    ValueId coordinates = read(source(0), first_components(count), Scalar::u32);
    if (const ValueId offset = immediate_offset(resource); offset != ValueId::none) {
        // The offset does not apply to the array layer.
        Components components = builder_.components_of(offset);
        if (resource.has_layers())
            components.items[components.count++] = {};
        coordinates = builder_.binary(Op::iadd, coordinates, registers_.read(components, Scalar::u32));
    }
    ValueId level_or_sample = ValueId::none;
    const bool names_sample = is_one_of(instruction_.opcode, Opcode::ldms, Opcode::ldms_s);
    if (resource.has_levels())
        level_or_sample = names_sample ? builder_.uint(0) : read(source(0), 0b1000, Scalar::u32);
    else if (resource.is_multisampled())
        level_or_sample = names_sample ? read_uint(source(2)) : builder_.uint(0);
    write_texel(builder_.emit(Op::load_texel, resource.texel_type(), {image.index, coordinates, level_or_sample},
                              number(image.resource), load_flags(image)),
                operand(source(1)));
}

void Translator::translate_texel_store() {
    const Handle image = uav(operand(0));
    const Resource resource = texture(image);
    if (resource.is_multisampled())
        malformed("a UAV cannot be multisampled");
    const ValueId coordinates = read(1, first_components(resource.coordinate_count()), Scalar::u32);
    const ValueId texel = registers_.read(read_bits(2, 0b1111), resource.texel_type().scalar());
    builder_.emit(Op::store_texel, no_type, {image.index, coordinates, ValueId::none, texel}, number(image.resource),
                  image.flags());
}

void Translator::translate_dimensions() {
    const Handle image = handle(operand(2));
    const Resource resource = texture(image);
    const ValueId level = resource.has_levels() ? read_uint(1) : ValueId::none;
    ValueId sizes = builder_.emit(Op::dimensions, u32x4, {image.index, level}, number(image.resource), image.flags());
    if (resource.is_multisampled())
        sizes = builder_.gather_components(
            std::array<Component, 4>{{{sizes, 0}, {sizes, 1}, {sizes, 2}, {builder_.uint(1), 0}}});

    const SizeFormat format{instruction_.controls(11, 2)};
    if (format != SizeFormat::integers)
        sizes = builder_.emit(Op::utof, f32x4, {sizes});
    if (format == SizeFormat::reciprocals) {
        // Only the width, height and depth become reciprocals. The numbers of layers and mip levels stay as they are.
        const ValueId reciprocals = builder_.binary(Op::fdiv, builder_.real(f32x4, 1), sizes);
        Components components = builder_.components_of(sizes);
        for (uint32_t i = 0; i < resource.size_count() - (resource.has_layers() ? 1 : 0); ++i)
            components.items[i].value = reciprocals;
        sizes = builder_.gather_components(components.items);
    }
    write_swizzled(sizes, operand(2));
}

ValueId Translator::sample_count(const Operand& name) {
    if (name.type() == RegisterType::rasterizer)
        return load_sample_count(builder_);
    const Handle image = handle(name);
    if (!texture(image).is_multisampled())
        return builder_.uint(1);
    return builder_.emit(Op::sample_count, u32, {image.index}, number(image.resource), image.flags());
}

bool Translator::translate_texture_access() {
    switch (instruction_.opcode) {
    case Opcode::sample:
    case Opcode::sample_b:
    case Opcode::sample_l:
    case Opcode::sample_d:
    case Opcode::sample_c:
    case Opcode::sample_l_s:
    case Opcode::sample_c_lz_s:
    case Opcode::sample_cl_s:
    case Opcode::sample_b_cl_s:
    case Opcode::sample_d_cl_s:
    case Opcode::sample_c_cl_s:
    case Opcode::sample_c_lz: translate_sample(); break;
    case Opcode::gather4:
    case Opcode::gather4_c:
    case Opcode::gather4_po:
    case Opcode::gather4_s:
    case Opcode::gather4_c_s:
    case Opcode::gather4_po_s:
    case Opcode::gather4_po_c_s:
    case Opcode::gather4_po_c: translate_gather(); break;
    case Opcode::lod: translate_lod(); break;
    case Opcode::ld:
    case Opcode::ldms:
    case Opcode::ld_s:
    case Opcode::ldms_s:
    case Opcode::ld_uav_typed_s:
    case Opcode::ld_uav_typed: translate_texel_load(); break;
    case Opcode::store_uav_typed: translate_texel_store(); break;
    case Opcode::check_access_fully_mapped: write(0, read_condition(1, 1)); break;
    case Opcode::resinfo: translate_dimensions(); break;
    case Opcode::sampleinfo: {
        const ValueId count = sample_count(operand(1));
        write_swizzled(instruction_.controls(11, 1) ? count : builder_.emit(Op::utof, f32, {count}), operand(1));
        break;
    }
    case Opcode::samplepos:
        write_swizzled(builder_.emit(Op::sample_position, f32x2, {sample_count(operand(1)), read_uint(2)}), operand(1));
        break;
    default: return false;
    }
    return true;
}

} // namespace d3dspv::tpf
