#pragma once

#include "d3dbc/fixed_function.h"
#include "d3dbc/linkage.h"
#include "d3dbc/slots.h"
#include "vsir/control_flow.h"

namespace d3dspv::d3dbc {

/// What the parts of one translation share.
struct Context {
    Context(const Version& shader_version, const State& device_state, std::string& warnings)
        : version(shader_version), state(device_state), linkage(state, warnings) {}

    bool is_in(Profiles set) const { return profile & set; }
    ValueId floats(const Lanes& lanes) { return registers.read(lanes, vsir::Scalar::f32); }
    ValueId floats(Lane lane) { return floats(Lanes{{lane}, 1}); }

    const Version version;
    const Profiles profile = version.profile();
    const State& state;

    vsir::Module module;
    vsir::Builder builder{module};
    vsir::RegisterFile registers{builder, slots::count};
    vsir::ControlFlow flow{builder, registers};
    Arithmetic math{builder, state.has_absorbing_zero};
    Parameters parameters{builder, state.parameters};
    FixedFunction fixed_function{builder, math, parameters};
    Linkage linkage;
};

/// Calls `lane_at(position)` for each position of a mask.
template <typename LaneAt>
Lanes for_mask(uint32_t mask, LaneAt lane_at) {
    Lanes lanes;
    for (; mask; mask &= mask - 1)
        lanes.add(lane_at(static_cast<uint32_t>(std::countr_zero(mask))));
    return lanes;
}

} // namespace d3dspv::d3dbc
