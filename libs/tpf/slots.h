// Maps DXBC's temporary and output registers to slots of the register file. A slot holds one component.
#pragma once

#include "tpf/instruction.h"
#include "vsir/write_sets.h"

#include <optional>

namespace d3dspv::tpf {

inline constexpr uint32_t output_count = 32;

constexpr vsir::Slot output_slot(uint32_t index) {
    return 4 * index;
}

/// The temporary registers follow the outputs and one extra register, which holds depth, coverage and the stencil
/// reference.
constexpr vsir::Slot temp_slot(uint32_t index) {
    return 4 * (output_count + 1 + index);
}

/// Calls `component_for(index)` for each position of the mask, with the index that the source's swizzle selects there.
template <typename ComponentFor>
vsir::Components select_components(const Operand& source, uint32_t mask, ComponentFor component_for) {
    vsir::Components components;
    for (; mask; mask &= mask - 1)
        components.add(component_for(source.component(std::countr_zero(mask))));
    return components;
}

/// Returns the slot of an output register that has no number, such as oDepth.
std::optional<vsir::Slot> special_output_slot(RegisterType type);

inline void note_register(vsir::WriteSets& sets, vsir::Slot first, uint32_t mask) {
    for (; mask; mask &= mask - 1)
        sets.note_write(first + std::countr_zero(mask));
}

/// Adds each slot that a destination may write to the write sets.
void note_write(vsir::WriteSets& sets, const Operand& destination);

} // namespace d3dspv::tpf
