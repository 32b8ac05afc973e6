// Reads inputs and writes outputs, directly or through a dynamic index.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// The number of input registers, and of output registers.
inline constexpr uint32_t register_count = vsir::StageInterface::register_count;

/// What the declarations and the signature say about one component of an input register.
struct InputComponent {
    vsir::ElementId element = vsir::ElementId::none;
    bool is_declared = false;
    vsir::Interpolation interpolation = vsir::Interpolation::none;
};

using ElementMap = std::array<std::array<InputComponent, 4>, register_count>;

struct Output {
    vsir::ElementId element;
    vsir::Slot first_slot;
};

/// Registers that a dcl_indexrange allows to be indexed dynamically.
struct IndexRange {
    RegisterType type;
    uint32_t first;
    uint32_t count;

    bool contains(uint64_t index) const { return index - first < count; }
};

struct Varyings {
    ElementMap inputs{};
    /// A domain shader's patch constants, or a hull shader's output control points.
    ElementMap other_inputs{};
    std::vector<Output> outputs;
    std::vector<IndexRange> index_ranges;
};

/// Returns the components of an input, a control point or a patch constant.
vsir::Components fetch_input(Context& context, const Operand& source, uint32_t mask);
/// Writes to an output register that has a relative index.
void store_indexed_output(Context& context, const Operand& destination, const vsir::Components& components);
/// Copies the output registers to the shader's outputs: those of one stream, or the patch constants.
void store_outputs(Context& context, uint32_t stream = 0, bool is_patch = false);

} // namespace d3dspv::tpf
