// Where DXBC's temporary and output registers lie in the register file.
#pragma once

#include "tpf/instruction.h"
#include "vsir/write_sets.h"

#include <optional>

namespace d3dspv::tpf {

inline constexpr uint32_t output_count = 32;

constexpr vsir::Slot output_slot(uint32_t index) {
    return 4 * index;
}

/// Depth, coverage and the stencil reference are kept as three components of one more output register.
constexpr vsir::Slot temp_slot(uint32_t index) {
    return 4 * (output_count + 1 + index);
}

/// Calls `lane_for(component)` for the source's component at each position of the mask.
template <typename LaneFor>
vsir::Components select_components(const Operand& source, uint32_t mask, LaneFor lane_for) {
    vsir::Components lanes;
    for (; mask; mask &= mask - 1)
        lanes.add(lane_for(source.component(std::countr_zero(mask))));
    return lanes;
}

/// The slot of an output register that stands alone, such as oDepth.
std::optional<vsir::Slot> special_output_slot(RegisterType type);

/// Notes each slot that a destination may write.
void note_write(vsir::WriteSets& sets, const Operand& destination);

} // namespace d3dspv::tpf
