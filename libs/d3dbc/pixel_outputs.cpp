#include "d3dbc/outputs.h"

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

/// Blends the fog colour into red, green and blue. Alpha is not changed.
void apply_fog(Context& context, Inputs& inputs, Components& color) {
    if (!context.parameters.may_be_set(D3DSPV_PARAMETER_FOG_MODE))
        return;
    const ValueId distance = context.builder.extract(inputs.interpolated({Usage::fog}), 0);
    const ValueId blended = context.fixed_function.with_fog(context.floats({color.items, 3}), distance);
    for (uint32_t i = 0; i < 3; ++i)
        color.items[i] = {blended, i};
}

} // namespace

void store_pixel_outputs(Context& context, const Elements& outputs, Inputs& inputs) {
    for (const Element& output : outputs.all()) {
        const bool is_r0 = context.is_in(profiles::model_1) && output.type == RegisterType::target;
        const Slot first = is_r0 ? slots::temps : first_slot_of(output);
        Components components = for_mask(all_components, [&](uint32_t i) { return context.registers[first + i]; });
        if (is_r0)
            components = context.builder.components_of(context.builder.saturate(context.floats(components)));
        if (output.type == RegisterType::depth) {
            const ValueId depth = context.floats(components.items[std::countr_zero(output.used)]);
            store_system(context, SystemValue::depth, depth);
            continue;
        }
        if (output.number == 0) {
            if (context.parameters.is_given(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION))
                context.fixed_function.test_alpha(context.floats(components.items[3]));
            if (!context.is_in(profiles::model_3))
                apply_fog(context, inputs, components);
        }
        store_varying(context, {Usage::color, static_cast<uint8_t>(output.number)}, output.number,
                      context.floats(components));
    }
}

} // namespace d3dspv::d3dbc
