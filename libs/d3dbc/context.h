#pragma once

#include "d3dbc/linkage.h"
#include "d3dbc/slots.h"
#include "vsir/control_flow.h"
#include "vsir/fixed_function.h"

namespace d3dspv::d3dbc {

using vsir::Component, vsir::Components, vsir::Op, vsir::ValueId;

/// The state that all parts of one translation share.
struct Context {
    Context(const Version& shader_version, const State& device_state, std::string& warnings)
        : version(shader_version), state(device_state), linkage(state, warnings) {}

    bool is_in(Profiles set) const { return profile & set; }
    ValueId floats(const Components& components) { return registers.read(components, vsir::Scalar::f32); }
    ValueId floats(Component component) { return floats(Components{{component}, 1}); }

    vsir::VaryingId add_varying(const vsir::Varying& varying, std::optional<Semantic> semantic) {
        const vsir::VaryingId id = module.add_varying(varying);
        if (module.debug && semantic)
            module.name_varying(id, semantic->name());
        return id;
    }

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

/// Collects the result of `component_at(position)` for each position of a mask.
template <typename ComponentAt>
Components for_mask(uint32_t mask, ComponentAt component_at) {
    Components components;
    for (; mask; mask &= mask - 1)
        components.add(component_at(static_cast<uint32_t>(std::countr_zero(mask))));
    return components;
}

} // namespace d3dspv::d3dbc
