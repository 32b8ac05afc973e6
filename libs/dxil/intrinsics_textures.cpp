#include "dxil/intrinsics.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;

// The arguments of a sample or a gather start with two handles and four coordinates.
constexpr size_t first_coordinate = 2;
constexpr size_t first_offset = 6;

/// From shader model 6.7 an offset may vary, and then only its low 4 bits count, as a signed number.
ValueId load_offset(Builder& builder, ValueId offset) {
    if (known_bits(builder.module(), offset))
        return offset;
    return builder.emit(Op::sbfe, u32, {offset, builder.uint(0), builder.uint(4)}, 0, Flags::in_range);
}

} // namespace

const Resource& Intrinsics::texture(const Handle& handle) const {
    if (!resource(handle).has_texels())
        malformed("the resource is not a texture or a typed buffer");
    return resource(handle);
}

Type Intrinsics::loaded_type(const Handle& image) {
    const Type type = resource(image).texel_type();
    if (type.bits() == 64)
        loaded_wide_.insert(image.resource);
    return type;
}

std::pair<Handle, Handle> Intrinsics::sampled_handles(const Call& call) const {
    const Handle image = handle(call, 0);
    const Handle sampler = handle(call, 1);
    if (!resource(image).has_levels() || resource(sampler).kind != ResourceKind::sampler)
        malformed("the operation needs a texture that can be sampled, and a sampler");
    return {image, sampler};
}

Value Intrinsics::sample(const Call& call) {
    const auto [image, sampler] = sampled_handles(call);
    const Resource& declared = resource(image);
    std::array<ValueId, SampleOperand::count> operands = {
        image.index, sampler.index, vector(call, first_coordinate, declared.coordinate_count(), f32)};
    if (!declared.is_cube())
        operands[SampleOperand::offset] = vector(call, first_offset, declared.axis_count(), u32);

    const uint32_t form = call.parameter;
    size_t next = first_offset + 3;
    if (form & SampleForm::reference)
        operands[SampleOperand::reference] = argument(call, next++, f32);
    if (form & (SampleForm::bias | SampleForm::lod))
        operands[(form & SampleForm::bias) ? SampleOperand::bias : SampleOperand::lod] = argument(call, next++, f32);
    if (form & SampleForm::lod_zero)
        operands[SampleOperand::lod] = builder_.real(f32, 0);
    if (form & SampleForm::gradients) {
        operands[SampleOperand::ddx] = vector(call, next, declared.axis_count(), f32);
        operands[SampleOperand::ddy] = vector(call, next + 3, declared.axis_count(), f32);
        next += 6;
    }
    // A LOD clamp that is undefined or zero has no effect, so it is left out.
    if ((form & SampleForm::clamp) && known_bits(builder_.module(), argument(call, next, f32)) != 0U)
        operands[SampleOperand::min_lod] = argument(call, next, f32);
    return fields(call, builder_.emit(Op::sample, (form & SampleForm::reference) ? f32 : loaded_type(image), operands,
                                      pack_immediate(image.resource, sampler.resource), image.flags_with(sampler)));
}

/// The parameter says whether the gather is a depth comparison.
Value Intrinsics::gather(const Call& call) {
    const auto [image, sampler] = sampled_handles(call);
    const Resource& declared = resource(image);
    const uint32_t channel = literal(call, first_offset + 2);
    if (channel > 3 || (declared.axis_count() != 2 && !declared.is_cube()))
        malformed("a gather needs one of the four channels of a 2D or cube texture");
    const ValueId gathered = builder_.uint(channel);
    const ValueId coordinates = vector(call, first_coordinate, declared.coordinate_count(), f32);
    const ValueId reference = call.parameter ? argument(call, first_offset + 3, f32) : ValueId::none;
    const ValueId offset = declared.is_cube() ? ValueId::none : vector(call, first_offset, 2, u32);
    return fields(call, builder_.emit(Op::gather, loaded_type(image),
                                      {image.index, sampler.index, coordinates, reference, offset, gathered},
                                      pack_immediate(image.resource, sampler.resource), image.flags_with(sampler)));
}

/// Gathers raw texels from a view that has one channel of 16 or 32 bits, or two channels of 32 bits.
Value Intrinsics::gather_raw(const Call& call) {
    const std::pair<Handle, Handle> handles = sampled_handles(call);
    Resource& declared = builder_.module().resources[handles.first.resource];
    if (declared.axis_count() != 2 || !Type(declared.texel).is_integer())
        malformed("a raw gather needs a 2D texture of integers");
    if (loaded_wide_.contains(handles.first.resource))
        unsupported("gathering from a texture whose 64-bit texels are also loaded");
    if (Type(declared.texel).bits() == 64)
        declared.texel = Scalar::u32;
    const ValueId coordinates = vector(call, first_coordinate, declared.coordinate_count(), f32);
    const ValueId offset = vector(call, first_offset, 2, u32);
    const auto channel = [&](uint32_t index) {
        return builder_.emit(
            Op::gather, u32x4,
            {handles.first.index, handles.second.index, coordinates, ValueId::none, offset, builder_.uint(index)},
            pack_immediate(handles.first.resource, handles.second.resource), handles.first.flags_with(handles.second));
    };
    const Value low = fields(call, channel(0));
    if (call.type.bits() != 64)
        return low;
    const ValueId high = channel(1);
    return composites_.make(call.result_type, [&](uint32_t index) {
        if (index >= 4)
            return Value{Value::Kind::status, types_.int_type(), low.id, low.data};
        const ValueId halves = builder_.construct({builder_.extract(low.id, index), builder_.extract(high, index)});
        return Value{Value::Kind::scalar, types_.member(types_[call.result_type], index),
                     builder_.bitcast(u64, halves)};
    });
}

Value Intrinsics::calculate_lod(const Call& call) {
    const auto [image, sampler] = sampled_handles(call);
    const ValueId levels =
        builder_.emit(Op::query_lod, f32x2,
                      {image.index, sampler.index, vector(call, first_coordinate, resource(image).axis_count(), f32)},
                      pack_immediate(image.resource, sampler.resource), image.flags_with(sampler));
    const bool is_clamped = literal(call, first_coordinate + 3);
    return result(call, builder_.extract(levels, is_clamped ? 0 : 1));
}

Value Intrinsics::emit_texel_load(const Call& call, const Handle& image, ValueId coordinates, ValueId level_or_sample) {
    const Type type = loaded_type(image);
    const ValueId texel = builder_.emit(Op::load_texel, type, {image.index, coordinates, level_or_sample},
                                        number(image.resource), image.flags());
    // DXC reads a 64-bit texel as two words.
    if (type.bits() == 64 && call.type.bits() == 32)
        return fields(call, builder_.bitcast(u32x4, builder_.subvector(texel, 0, 2)));
    return fields(call, texel);
}

Value Intrinsics::load_texture(const Call& call) {
    const Handle image = handle(call, 0);
    const Resource& declared = texture(image);
    if (declared.is_cube())
        malformed("a cube texture can only be sampled");
    std::array<ValueId, 3> coordinates{};
    for (uint32_t i = 0; i < declared.coordinate_count(); ++i) {
        coordinates[i] = word(call, 2 + i);
        if (i < declared.axis_count())
            coordinates[i] = builder_.add(coordinates[i], load_offset(builder_, word(call, 5 + i)));
    }
    const ValueId level_or_sample = declared.has_levels() || declared.is_multisampled() ? word(call, 1) : ValueId::none;
    return emit_texel_load(call, image, builder_.construct(std::span(coordinates).first(declared.coordinate_count())),
                           level_or_sample);
}

/// Stores the four arguments from `first_value` on. The coordinates are the arguments after the handle.
void Intrinsics::emit_texel_store(const Call& call, const Handle& image, size_t first_value, ValueId sample) {
    const Resource& declared = texture(image);
    const ValueId coordinates = vector(call, 1, declared.coordinate_count(), u32);
    ValueId texel = ValueId::none;
    if (Type(declared.texel).bits() == 64 && types_[call[first_value].type].bits == 32) {
        texel = builder_.splat(builder_.bitcast(u64, vector(call, first_value, 2, u32)), 4);
    } else {
        const auto component = [&](size_t index) {
            return scalars_.converted(call[first_value + index], declared.texel);
        };
        texel = builder_.construct({component(0), component(1), component(2), component(3)});
    }
    builder_.emit(Op::store_texel, no_type, {image.index, coordinates, sample, texel}, number(image.resource),
                  image.flags());
}

/// The parameter says whether a sample index follows the write mask.
Value Intrinsics::store_texture(const Call& call) {
    constexpr size_t first_value = 4;
    const Handle image = uav(call);
    ValueId sample = ValueId::none;
    if (texture(image).is_multisampled())
        sample = call.parameter ? word(call, first_value + 5) : builder_.uint(0);
    emit_texel_store(call, image, first_value, sample);
    return {};
}

Value Intrinsics::dimensions(const Call& call) {
    const Handle queried = handle(call, 0);
    if (resource(queried).is_untyped_buffer())
        return fields(call,
                      builder_.emit(Op::buffer_size, u32, {queried.index}, number(queried.resource), queried.flags()));
    const ValueId level = texture(queried).has_levels() ? word(call, 1) : ValueId::none;
    return fields(
        call, builder_.emit(Op::dimensions, u32x4, {queried.index, level}, number(queried.resource), queried.flags()));
}

Value Intrinsics::sample_position(const Call& call) {
    const Handle image = handle(call, 0);
    const ValueId count = texture(image).is_multisampled() ? builder_.emit(Op::sample_count, u32, {image.index},
                                                                           number(image.resource), image.flags())
                                                           : builder_.uint(1);
    return fields(call, builder_.emit(Op::sample_position, f32x2, {count, word(call, 1)}));
}

} // namespace d3dspv::dxil
