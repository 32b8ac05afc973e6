// Constants belong to the module and to no block. Equal constants have equal ids.
#pragma once

#include "vsir/module.h"

#include <optional>

namespace d3dspv::vsir {

/// For a vector type, every component has these bits. Bits past the type's width are dropped.
ValueId constant(Module& module, Type type, uint64_t bits);
/// The components must be scalar constants of one type. A single one is returned as it is.
ValueId constant_vector(Module& module, std::span<const ValueId> components);
/// The number must be exact in the type, and zero, infinite or normal there.
ValueId float_constant(Module& module, Type type, double value);
ValueId undefined(Module& module, Type type);

/// An edge whose phi operands are undefined, for lanes that do not use them. The target may be BlockId::none.
Edge edge_without_values(Module& module, BlockId target);

/// The bits of one component of a constant.
inline uint64_t component_bits(const Module& module, ValueId value, uint32_t component) {
    if (module.values[value].op == Op::constant_vector)
        value = module.operand(value, component);
    return module.bits_of(module.values[value]);
}

/// The bits of a scalar constant; nothing for any other value.
inline std::optional<uint64_t> known_bits(const Module& module, ValueId value) {
    const Instruction& instruction = module.values[value];
    return instruction.op == Op::constant ? std::optional(module.bits_of(instruction)) : std::nullopt;
}

struct OperandAndConstant {
    ValueId operand;
    uint64_t constant;
};

/// Takes apart `operand op constant`, if that is how the value is computed.
std::optional<OperandAndConstant> split_constant(const Module& module, ValueId value, Op op);

/// Whether the value is a constant with these bits in every component.
bool is_all(const Module& module, ValueId value, uint64_t bits);

} // namespace d3dspv::vsir
