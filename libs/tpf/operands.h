// Reads the source operands of the current instruction and writes its destinations. A `position` counts the
// destinations first, and a `mask` has a bit for each component.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

/// Returns the value of a register index: its literal offset plus any relative part.
vsir::ValueId index_value(Context& context, const Index& index);
/// Returns the components of a source, without its modifiers. Immediates and constant buffers have no type of their
/// own, so they get the preferred one.
vsir::Components fetch(Context& context, const Operand& source, uint32_t mask, vsir::Scalar preferred);
/// Applies abs and negation. Negation follows the type that the instruction reads, not the one that the register was
/// written with.
vsir::ValueId apply_modifiers(Context& context, const Operand& source, vsir::ValueId value);
/// Reads an operand as the given type, with its modifiers. For doubles, the mask has two bits for each value.
vsir::ValueId read_operand(Context& context, uint32_t position, uint32_t mask, vsir::Scalar scalar);
/// Reads an operand as bools, which are true where its bits are not zero.
vsir::ValueId read_condition(Context& context, uint32_t position, uint32_t mask);
/// Reads the condition of an instruction such as if or breakc, without applying its _z or _nz.
vsir::ValueId tested_condition(Context& context);
/// Reads a source whose bits are copied unchanged. A source with a modifier is read as floats.
vsir::Components read_bits(Context& context, uint32_t position, uint32_t mask);
/// Chooses the type in which to select between two values. It is float only where that saves a cast, since integers are
/// safe from a driver's assumptions about NaNs.
vsir::Scalar common_scalar(const Context& context, const vsir::Components& first, const vsir::Components& second);
/// Writes components to the slots of a register, one for each bit of the mask.
void store_slots(Context& context, vsir::Slot first, uint32_t mask, const vsir::Components& components);
/// Writes components to a destination, one for each bit of its mask, without saturation.
void store_components(Context& context, const Operand& destination, const vsir::Components& components);
/// Writes a result to a destination. The value has a component for each bit of the mask, or is a scalar that is written
/// to all of them.
void write_result(Context& context, uint32_t position, vsir::ValueId value);
/// Writes a result to the first destination through the swizzle of `selector`, which is the resource operand.
void write_swizzled(Context& context, vsir::ValueId value, const Operand& selector);

inline vsir::ValueId read_uint(Context& context, uint32_t position) {
    return read_operand(context, position, 1, vsir::Scalar::u32);
}

inline vsir::ValueId read_floats(Context& context, uint32_t position, uint32_t count) {
    return read_operand(context, position, (1U << count) - 1, vsir::Scalar::f32);
}

} // namespace d3dspv::tpf
