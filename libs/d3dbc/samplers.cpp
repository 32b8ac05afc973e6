#include "d3dbc/samplers.h"

namespace d3dspv::d3dbc {

using namespace vsir;

/// Direct3D 9 has no 1D textures, so a sampler that is declared as 1D is treated as 2D.
void Samplers::declare(const Instruction& declaration) {
    samplers_[declaration.destination.number].declared =
        declaration.texture_type == TextureType::cube     ? D3DSPV_SAMPLER_CUBE
        : declaration.texture_type == TextureType::volume ? D3DSPV_SAMPLER_VOLUME
                                                          : D3DSPV_SAMPLER_2D;
}

/// Branches on pipeline state, unless the condition is known. The state is the same for a whole draw, so derivatives
/// are valid in both branches.
template <typename IfTrue, typename IfFalse>
Components Samplers::branch(ValueId condition, IfTrue if_true, IfFalse if_false) {
    if (const std::optional<bool> holds = context_.math.known(condition))
        return *holds ? if_true() : if_false();
    static constexpr std::array written = {slots::texel, slots::texel + 1, slots::texel + 2, slots::texel + 3};
    const auto keep = [&](const Components& texel) {
        for (uint32_t i = 0; i < 4; ++i)
            context_.registers[written[i]] = texel.items[i];
    };
    context_.flow.begin_if(condition, true, written);
    keep(if_true());
    context_.flow.begin_else();
    keep(if_false());
    context_.flow.end_if();
    return for_mask(all_components, [&](uint32_t i) { return context_.registers[written[i]]; });
}

Components Samplers::sample(const Lookup& lookup) {
    if (!context_.is_in(profiles::model_1) && samplers_[lookup.sampler].declared == D3DSPV_SAMPLER_DEFAULT)
        malformed("s{} is not declared", lookup.sampler);
    const auto opaque_black = [&] {
        return Components{{Component{}, Component{}, Component{}, Component{context_.math.number(1), 0}}, 4};
    };
    return branch(context_.parameters.has_bit(D3DSPV_PARAMETER_UNBOUND_SAMPLERS, lookup.sampler), opaque_black,
                  [&] { return sample_bound(lookup); });
}

Components Samplers::sample_bound(const Lookup& lookup) {
    ParameterValues& parameters = context_.parameters;
    const ValueId dimension = dimension_of(lookup);
    const auto either = [&](ValueId condition, Way if_true, Way if_false) {
        return branch(
            condition, [&] { return emit(lookup, if_true); }, [&] { return emit(lookup, if_false); });
    };
    const auto as_2d = [&] {
        return branch(
            parameters.has_bit(D3DSPV_PARAMETER_SHADOW_SAMPLERS, lookup.sampler),
            [&] { return emit(lookup, Way::shadow); }, [&] { return sample_2d(lookup); });
    };
    const auto as_3d = [&] {
        return either(parameters.equals(dimension, D3DSPV_SAMPLER_CUBE), Way::cube, Way::volume);
    };
    return branch(parameters.equals(dimension, D3DSPV_SAMPLER_2D), as_2d, as_3d);
}

Components Samplers::sample_2d(const Lookup& lookup) {
    return branch(
        context_.parameters.has_bit(D3DSPV_PARAMETER_FETCH4_SAMPLERS, lookup.sampler), [&] { return fetch4(lookup); },
        [&] { return emit(lookup, Way::two_d); });
}

ValueId Samplers::dimension_of(const Lookup& lookup) {
    Builder& builder = context_.builder;
    const ValueId usual =
        builder.uint(context_.is_in(profiles::model_1) ? lookup.usual_dimension : samplers_[lookup.sampler].declared);
    if (!context_.version.is_pixel)
        return usual;
    const ValueId given = context_.parameters.field(D3DSPV_PARAMETER_SAMPLER_DIMENSIONS, 2 * lookup.sampler, 2);
    return context_.math.select(context_.parameters.equals(given, D3DSPV_SAMPLER_DEFAULT), usual, given);
}

ValueId Samplers::projected(const Lookup& lookup, ValueId value) {
    if (lookup.divisor == ValueId::none)
        return value;
    return context_.builder.binary(Op::fdiv, value, context_.math.splat_like(value, lookup.divisor));
}

ValueId Samplers::reference_of(const Lookup& lookup) {
    ParameterValues& parameters = context_.parameters;
    D3d9Arithmetic& math = context_.math;
    const ValueId reference = projected(lookup, context_.floats(lookup.coordinates.items[2]));
    const ValueId units = parameters.field(D3DSPV_PARAMETER_SHADOW_REFERENCE_UNITS, 2 * lookup.sampler, 2);
    if (known_bits(context_.module, units) == uint64_t{D3DSPV_DEPTH_NORMALISED})
        return reference;
    const auto scale_if = [&](d3dspv_depth_units choice, uint32_t largest, ValueId otherwise) {
        const ValueId is_chosen = parameters.equals(units, choice);
        return math.select(is_chosen, context_.builder.real(f32, 1.0 / largest), otherwise);
    };
    const ValueId scale =
        scale_if(D3DSPV_DEPTH_16_BIT, 0xffff, scale_if(D3DSPV_DEPTH_24_BIT, 0xffffff, math.number(1)));
    return context_.builder.binary(Op::fmul, reference, scale);
}

/// A gather takes the four texels around its coordinates, but Fetch4 starts at the nearest one. So the coordinates move
/// by half a texel, less the error of the 8 bits in which samplers keep a texel's fraction.
Components Samplers::fetch4(const Lookup& lookup) {
    constexpr double half_texel = 0.5 - 1.0 / 512;
    constexpr std::array<uint32_t, 4> from_gathered = {2, 0, 1, 3};
    Builder& builder = context_.builder;
    const uint32_t resources = resources_of(lookup.sampler, Way::two_d);
    const ValueId zero = builder.uint(0);
    const ValueId size = builder.emit(Op::image_size, u32x2, {ValueId::none, zero}, resources & 0xffff);
    const ValueId real_size = builder.emit(Op::utof, f32x2, {size});
    const ValueId step = builder.binary(Op::fdiv, builder.real(f32x2, half_texel), real_size);
    const ValueId coordinates =
        builder.binary(Op::fadd, projected(lookup, context_.floats({lookup.coordinates.items, 2})), step);
    const ValueId texels = builder.emit(
        Op::gather, f32x4, {ValueId::none, ValueId::none, coordinates, ValueId::none, ValueId::none, zero}, resources);
    return for_mask(all_components, [&](uint32_t i) { return Component{texels, from_gathered[i]}; });
}

/// Returns the immediate of a sample instruction, and declares the texture and the sampler on their first use.
uint32_t Samplers::resources_of(uint32_t index, Way way) {
    constexpr std::array kinds = {ResourceKind::texture_2d, ResourceKind::texture_cube, ResourceKind::texture_3d,
                                  ResourceKind::texture_2d};
    Sampler& sampler = samplers_[index];
    std::optional<ResourceId>& texture = sampler.textures[number(way)];
    if (!texture) {
        const bool is_late = way == Way::shadow ? context_.parameters.is_late(D3DSPV_PARAMETER_SHADOW_SAMPLERS)
                                                : context_.version.is_pixel &&
                                                      context_.parameters.is_late(D3DSPV_PARAMETER_SAMPLER_DIMENSIONS);
        texture = context_.module.add_resource({.register_class = RegisterClass::srv,
                                                .kind = kinds[number(way)],
                                                .texel = Scalar::f32,
                                                .space = is_late ? number(way) : 0,
                                                .first_register = index});
    }
    if (!sampler.sampler)
        sampler.sampler = context_.module.add_resource(
            {.register_class = RegisterClass::sampler, .kind = ResourceKind::sampler, .first_register = index});
    return pack_immediate(*texture, *sampler.sampler);
}

Components Samplers::emit(const Lookup& lookup, Way way) {
    const bool compares = way == Way::shadow;
    const uint32_t axis_count = way == Way::cube || way == Way::volume ? 3 : 2;
    const auto axes_of = [&](const Components& components) {
        return components.count ? context_.floats({components.items, axis_count}) : ValueId::none;
    };
    std::array<ValueId, SampleOperand::count> operands{};
    operands[SampleOperand::coordinates] = projected(lookup, axes_of(lookup.coordinates));
    if (compares)
        operands[SampleOperand::reference] = reference_of(lookup);
    operands[SampleOperand::bias] = lookup.bias;
    operands[SampleOperand::lod] = lookup.level;
    operands[SampleOperand::ddx] = axes_of(lookup.x_gradient);
    operands[SampleOperand::ddy] = axes_of(lookup.y_gradient);
    const ValueId texel =
        context_.builder.emit(Op::sample, compares ? f32 : f32x4, operands, resources_of(lookup.sampler, way));
    return for_mask(all_components, [&](uint32_t i) { return Component{texel, compares ? 0 : i}; });
}

} // namespace d3dspv::d3dbc
