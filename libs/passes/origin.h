#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// Returns where a component is computed, by looking through the instructions that only move it.
inline vsir::Component origin_of(const vsir::Module& module, vsir::Component component) {
    using namespace vsir;
    constexpr uint32_t most_steps = 8;
    for (uint32_t step = 0; step < most_steps; ++step) {
        const Instruction& move = module.values[component.value];
        if (move.op == Op::copy) {
            component.value = module.operand(component.value, 0);
        } else if (move.op == Op::extract) {
            component = {module.operand(component.value, 0), move.immediate};
        } else if (move.op == Op::construct || move.op == Op::constant_vector) {
            component = {module.operand(component.value, component.index), 0};
        } else if (move.op == Op::shuffle) {
            component = shuffled_component(module, component);
        } else if (move.op == Op::bitcast &&
                   module.type_of(module.operand(component.value, 0)).bits() == move.type.bits()) {
            component.value = module.operand(component.value, 0);
        } else {
            break;
        }
    }
    return component;
}

/// Returns the origin of the operand component that this component of a result is computed from.
inline vsir::Component operand_origin(const vsir::Module& module, vsir::Component result, uint32_t operand) {
    return origin_of(module, {module.operand(result.value, operand), result.index});
}

struct ComponentAndConstant {
    vsir::Component operand;
    uint64_t constant;
};

/// Does what split_constant() does, for a component that is its own origin.
inline std::optional<ComponentAndConstant> split_component(const vsir::Module& module, vsir::Component result,
                                                           vsir::Op op) {
    if (module.values[result.value].op != op)
        return std::nullopt;
    const std::array sides = {operand_origin(module, result, 0), operand_origin(module, result, 1)};
    if (const auto bits = known_bits(module, sides[1].value))
        return ComponentAndConstant{sides[0], *bits};
    if (const auto bits = known_bits(module, sides[0].value); bits && commutes(op))
        return ComponentAndConstant{sides[1], *bits};
    return std::nullopt;
}

/// Whether a value is a vector with the same origin in every component.
inline bool is_splat(const vsir::Module& module, vsir::ValueId value) {
    const uint32_t count = module.type_of(value).count();
    for (uint32_t i = 1; i < count; ++i) {
        if (origin_of(module, {value, i}) != origin_of(module, {value, 0}))
            return false;
    }
    return count > 1;
}

} // namespace d3dspv::passes
