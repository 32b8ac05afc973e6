// Output registers are held in the register file until the shader ends. Then the fixed-function steps, such as fog and
// the alpha test, are applied and the results are stored.
#pragma once

#include "d3dbc/inputs.h"

namespace d3dspv::d3dbc {

void store_vertex_outputs(Context& context, const Elements& outputs);
void store_pixel_outputs(Context& context, const Elements& outputs, Inputs& inputs);

inline vsir::Slot first_slot_of(const Element& output) {
    return *slots::of(output.type, output.number, 0);
}

inline void store_varying(Context& context, Semantic semantic, uint32_t location, ValueId value) {
    const vsir::VaryingId varying =
        context.add_varying({vsir::Direction::output, vsir::Interpolation::none, vsir::f32x4, location}, semantic);
    context.builder.emit(Op::store_output, vsir::no_type, {value}, number(varying));
}

inline void store_system(Context& context, vsir::SystemValue system_value, ValueId value, uint32_t index = 0) {
    context.builder.emit(Op::store_system, vsir::no_type, {value}, vsir::pack_immediate(system_value, index));
}

} // namespace d3dspv::d3dbc
