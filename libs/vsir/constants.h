// Constants belong to the module and to no block. Equal constants have equal ids.
#pragma once

#include "vsir/module.h"

#include <optional>

namespace d3dspv::vsir {

/// Returns a constant with these bits in every component. Bits past the type's width are dropped.
ValueId constant(Module& module, Type type, uint64_t bits);
/// Returns a vector of scalar constants of one type. A single constant is returned as it is.
ValueId constant_vector(Module& module, std::span<const ValueId> components);
/// The type must hold the number exactly, as zero, an infinity or a normal number.
ValueId float_constant(Module& module, Type type, double value);
ValueId undefined(Module& module, Type type);

/// Returns an edge with undefined phi operands, for lanes that never use them. The target may be BlockId::none.
Edge edge_without_values(Module& module, BlockId target);

/// Returns the bits of one component of a constant.
inline uint64_t component_bits(const Module& module, ValueId value, uint32_t component) {
    if (module.values[value].op == Op::constant_vector)
        value = module.operand(value, component);
    return module.bits_of(module.values[value]);
}

/// Returns the bits of a scalar constant, or nothing for any other value.
inline std::optional<uint64_t> known_bits(const Module& module, ValueId value) {
    const Instruction& instruction = module.values[value];
    return instruction.op == Op::constant ? std::optional(module.bits_of(instruction)) : std::nullopt;
}

/// Whether split_constant() takes the constant from either side.
constexpr bool commutes(Op op) {
    return op == Op::iadd || op == Op::imul || op == Op::bit_and || op == Op::bit_or || op == Op::fadd;
}

struct OperandAndConstant {
    ValueId operand;
    uint64_t constant;
};

/// Returns the two parts of a value that is computed as `operand op constant`, or nothing for any other value.
std::optional<OperandAndConstant> split_constant(const Module& module, ValueId value, Op op);
/// Does the same for a u32 that is multiplied or shifted left by a constant. For a shift, it returns the factor.
std::optional<OperandAndConstant> split_product(const Module& module, ValueId value);

/// Whether the value is a constant with these bits in every component.
bool is_all(const Module& module, ValueId value, uint64_t bits);

} // namespace d3dspv::vsir
