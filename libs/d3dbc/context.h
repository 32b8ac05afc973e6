#pragma once

#include "d3dbc/linkage.h"
#include "d3dbc/slots.h"
#include "vsir/control_flow.h"
#include "vsir/fixed_function.h"

namespace d3dspv::d3dbc {

using vsir::Component, vsir::Components, vsir::Op, vsir::ValueId;

/// What the parts of one translation share.
struct Context {
    Context(const Version& shader_version, const State& device_state, std::string& warnings)
        : version(shader_version), state(device_state), linkage(state, warnings) {}

    bool is_in(Profiles set) const { return profile & set; }
    ValueId floats(const Components& lanes) { return registers.read(lanes, vsir::Scalar::f32); }
    ValueId floats(Component lane) { return floats(Components{{lane}, 1}); }

    const Version version;
    const Profiles profile = version.profile();
    const State& state;

    vsir::Module module;
    vsir::Builder builder{module};
    vsir::RegisterFile registers{builder, slots::count};
    vsir::ControlFlow flow{builder, registers};
    vsir::D3d9Arithmetic math{builder, state.has_absorbing_zero};
    vsir::ParameterValues parameters{builder, state.parameters};
    vsir::FixedFunction fixed_function{builder, math, parameters};
    Linkage linkage;
};

/// Calls `lane_at(position)` for each position of a mask.
template <typename LaneAt>
Components for_mask(uint32_t mask, LaneAt lane_at) {
    Components lanes;
    for (; mask; mask &= mask - 1)
        lanes.add(lane_at(static_cast<uint32_t>(std::countr_zero(mask))));
    return lanes;
}

} // namespace d3dspv::d3dbc
