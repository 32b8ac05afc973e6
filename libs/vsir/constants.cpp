#include "vsir/constants.h"

#include "base/bytes.h"
#include "base/limits.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/// A large module's constants are mostly consecutive numbers, so runs of those get neighbouring slots, which share a
/// cache line.
constexpr uint32_t run_length = 16;

uint32_t hash_of(Type type, uint64_t bits) {
    const uint64_t run = bits / run_length;
    return static_cast<uint32_t>((((run ^ run >> 29) * 64 + type.index()) * golden_ratio >> 36) + bits % run_length);
}

uint32_t hash_of(Type type, std::span<const ValueId> components) {
    uint64_t bits = 0;
    for (const ValueId component : components)
        bits = (bits + number(component)) * golden_ratio;
    return hash_of(type, bits);
}

/// Returns the slot of the constant that `matches`, or else the empty slot where it belongs.
template <typename Matches>
ValueId& find_slot(Module& module, uint32_t hash, Matches matches) {
    // The step passes a whole run, and is odd, so that it reaches every slot.
    for (const uint32_t mask = module.constant_table.size() - 1;; hash += run_length + 1) {
        ValueId& slot = module.constant_table[hash & mask];
        if (slot == ValueId::none || matches(module.values[slot]))
            return slot;
    }
}

[[gnu::noinline]] void grow_table(Module& module) {
    const uint32_t size = module.constant_table.size() * 4;
    for (const ValueId value : std::exchange(module.constant_table, FlatVector<ValueId>(size))) {
        if (value == ValueId::none)
            continue;
        const Instruction& known = module.values[value];
        const uint32_t hash = known.op == Op::constant_vector ? hash_of(known.type, module.operands(value))
                                                              : hash_of(known.type, module.bits_of(known));
        find_slot(module, hash, [](const Instruction&) { return false; }) = value;
    }
}

[[gnu::noinline]] ValueId add_constant(Module& module, ValueId& slot, Instruction instruction) {
    limits::values.check(module.values.size() + 1);
    const ValueId value = slot = module.values.add(instruction);
    if (++module.constant_count >= module.constant_table.size() / 2)
        grow_table(module);
    return value;
}

[[gnu::always_inline]] inline ValueId intern(Module& module, Op op, Type type, uint64_t bits) {
    ValueId& slot = find_slot(module, hash_of(type, bits), [&](const Instruction& other) {
        return other.type == type && other.op == op && module.bits_of(other) == bits;
    });
    if (slot != ValueId::none)
        return slot;
    if (type.bits() != 64)
        return add_constant(module, slot, {.op = op, .type = type, .immediate = static_cast<uint32_t>(bits)});
    module.wide_constants.push_back(bits);
    return add_constant(module, slot, {.op = op, .type = type, .immediate = size32(module.wide_constants) - 1});
}

ValueId intern_vector(Module& module, Type type, std::span<const ValueId> components) {
    ValueId& slot = find_slot(module, hash_of(type, components), [&](const Instruction& other) {
        return other.op == Op::constant_vector && other.type == type &&
               std::equal(components.begin(), components.end(), &module.operand_pool[other.first_operand]);
    });
    if (slot != ValueId::none)
        return slot;
    const auto count = static_cast<uint8_t>(components.size());
    return add_constant(module, slot, {Op::constant_vector, type, 0, count, module.add_list(components).first});
}

uint64_t exact_half_bits(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t exponent = bit_field(bits, 23, 8);
    const uint32_t half_exponent = exponent == 0 ? 0 : exponent == 0xff ? 0x1f : exponent - 127 + 15;
    return (bits >> 31) << 15 | half_exponent << 10 | bit_field(bits, 13, 10);
}

} // namespace

ValueId constant(Module& module, Type type, uint64_t bits) {
    const ValueId scalar = intern(module, Op::constant, type.element(), bits & low_bits(type.bits()));
    if (type.count() == 1)
        return scalar;
    const std::array components = {scalar, scalar, scalar, scalar};
    return intern_vector(module, type, std::span(components).first(type.count()));
}

ValueId constant_vector(Module& module, std::span<const ValueId> components) {
    if (components.size() == 1)
        return components[0];
    return intern_vector(module, module.type_of(components[0]).with_count(size32(components)), components);
}

ValueId float_constant(Module& module, Type type, double value) {
    if (type.scalar() == Scalar::f64)
        return constant(module, type, std::bit_cast<uint64_t>(value));
    const auto single = static_cast<float>(value);
    return constant(module, type,
                    type.scalar() == Scalar::f32 ? std::bit_cast<uint32_t>(single) : exact_half_bits(single));
}

ValueId undefined(Module& module, Type type) {
    return intern(module, Op::undefined, type, 0);
}

Edge edge_without_values(Module& module, BlockId target) {
    if (target == BlockId::none)
        return {};
    const Slice phis = module.blocks[target].phis;
    const Slice arguments = module.add_list(phis.count);
    for (uint32_t i = 0; i < phis.count; ++i) {
        const ValueId value = undefined(module, module.type_of(module.item(phis, i)));
        module.list(arguments)[i] = value;
    }
    return {target, arguments};
}

std::optional<OperandAndConstant> split_constant(const Module& module, ValueId value, Op op) {
    value = module.resolve(value);
    if (module.values[value].op != op)
        return std::nullopt;
    const ValueId left = module.resolve(module.operand(value, 0));
    const ValueId right = module.resolve(module.operand(value, 1));
    if (const auto bits = known_bits(module, right))
        return OperandAndConstant{left, *bits};
    if (const auto bits = known_bits(module, left); bits && commutes(op))
        return OperandAndConstant{right, *bits};
    return std::nullopt;
}

std::optional<OperandAndConstant> split_product(const Module& module, ValueId value) {
    if (const auto shift = split_constant(module, value, Op::shl))
        return OperandAndConstant{shift->operand, uint64_t{1} << shift->constant % 32};
    return split_constant(module, value, Op::imul);
}

bool is_all(const Module& module, ValueId value, uint64_t bits) {
    const Instruction& instruction = module.values[value];
    if (!instruction.is_constant())
        return false;
    for (uint32_t i = 0; i < instruction.type.count(); ++i) {
        if (component_bits(module, value, i) != bits)
            return false;
    }
    return true;
}

} // namespace d3dspv::vsir
