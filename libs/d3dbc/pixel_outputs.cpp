#include "d3dbc/outputs.h"

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

ValueId fog_factor(Context& context, ValueId mode, ValueId distance) {
    Builder& builder = context.builder;
    const auto choose = [&](d3dspv_fog_mode choice, ValueId if_chosen, ValueId otherwise) {
        return context.math.select(context.parameters.equals(mode, choice), if_chosen, otherwise);
    };
    const ValueId scale = context.parameters.real(D3DSPV_PARAMETER_FOG_SCALE);
    const ValueId to_end = builder.binary(Op::fsub, context.parameters.real(D3DSPV_PARAMETER_FOG_END), distance);
    const ValueId linear = builder.binary(Op::fmul, to_end, scale);
    const ValueId scaled = builder.binary(Op::fmul, distance, scale);
    const ValueId exponent = choose(D3DSPV_FOG_EXP2, builder.binary(Op::fmul, scaled, scaled), scaled);
    const ValueId exponential = builder.unary(Op::exp2, context.math.negated(exponent));
    return context.math.fog_factor(choose(D3DSPV_FOG_VERTEX, distance, choose(D3DSPV_FOG_LINEAR, linear, exponential)));
}

/// Alpha is left alone.
void apply_fog(Context& context, Inputs& inputs, Lanes& color) {
    Builder& builder = context.builder;
    Arithmetic& math = context.math;
    const ValueId mode = context.parameters.word(D3DSPV_PARAMETER_FOG_MODE);
    const ValueId is_off = context.parameters.equals(mode, D3DSPV_FOG_NONE);
    if (math.known(is_off).value_or(false))
        return;
    const ValueId factor = fog_factor(context, mode, builder.extract(inputs.interpolated({Usage::fog}), 0));
    const ValueId clear = context.floats({color.items, 3});
    const ValueId fog_color = builder.subvector(context.parameters.vector(D3DSPV_PARAMETER_FOG_COLOUR), 0, 3);
    const ValueId rest = builder.binary(Op::fsub, math.number(1), factor);
    const ValueId fog = builder.binary(Op::fmul, fog_color, builder.splat(rest, 3));
    const ValueId blended = math.select(is_off, clear, math.multiply_add(clear, builder.splat(factor, 3), fog));
    for (uint32_t i = 0; i < 3; ++i)
        color.items[i] = {blended, i};
}

} // namespace

void store_pixel_outputs(Context& context, const Elements& outputs, Inputs& inputs) {
    for (const Element& output : outputs.all()) {
        const bool is_r0 = context.is_in(profiles::model_1) && output.type == RegisterType::target;
        const Slot first = is_r0 ? slots::temps : first_slot_of(output);
        Lanes lanes = for_mask(all_components, [&](uint32_t i) { return context.registers[first + i]; });
        if (is_r0)
            lanes = context.math.lanes_of(context.builder.saturate(context.floats(lanes)));
        if (output.type == RegisterType::depth) {
            const ValueId depth = context.floats(lanes.items[std::countr_zero(output.used)]);
            store_system(context, SystemValue::depth, context.builder.saturate(depth));
            continue;
        }
        if (output.number == 0) {
            if (context.parameters.is_given(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION))
                context.fixed_function.test_alpha(context.floats(lanes.items[3]));
            if (!context.is_in(profiles::model_3))
                apply_fog(context, inputs, lanes);
        }
        store_varying(context, output.number, context.floats(lanes));
    }
}

} // namespace d3dspv::d3dbc
