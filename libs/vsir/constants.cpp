#include "vsir/constants.h"

#include "base/bytes.h"
#include "base/limits.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

constexpr size_t first_table_size = 128;

size_t hash_of(const Instruction& key, std::span<const ValueId> components) {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = components.empty() ? key.constant_bits() : 0;
    for (const ValueId component : components)
        hash = (hash + number(component)) * golden_ratio;
    hash = (hash ^ hash >> 29) * 64 + key.type.index();
    return static_cast<size_t>(hash * golden_ratio >> 36);
}

void grow_table(Module& module) {
    std::vector<ValueId> table(std::max(first_table_size, module.constant_table.size() * 4));
    for (const ValueId value : module.constant_table) {
        if (value == ValueId::none)
            continue;
        size_t slot = hash_of(module.values[value], module.operands(value));
        while (table[slot & (table.size() - 1)] != ValueId::none)
            ++slot;
        table[slot & (table.size() - 1)] = value;
    }
    module.constant_table = std::move(table);
}

ValueId intern(Module& module, Instruction key, std::span<const ValueId> components) {
    if (module.constant_count >= module.constant_table.size() / 2)
        grow_table(module);
    for (size_t slot = hash_of(key, components);; ++slot) {
        ValueId& entry = module.constant_table[slot & (module.constant_table.size() - 1)];
        if (entry == ValueId::none) {
            limits::values.check(module.values.size() + 1);
            if (!components.empty()) {
                key.operand_count = static_cast<uint8_t>(components.size());
                key.first_operand = module.add_list(components).first;
            }
            ++module.constant_count;
            return entry = module.values.add(key);
        }
        const Instruction& other = module.values[entry];
        if (other.op == key.op && other.type == key.type &&
            (components.empty() ? other.constant_bits() == key.constant_bits()
                                : std::equal(components.begin(), components.end(), module.operands(entry).begin())))
            return entry;
    }
}

uint64_t exact_half_bits(float value) {
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t exponent = bit_field(bits, 23, 8);
    const uint32_t half_exponent = exponent == 0 ? 0 : exponent == 0xff ? 0x1f : exponent - 127 + 15;
    return (bits >> 31) << 15 | half_exponent << 10 | bit_field(bits, 13, 10);
}

} // namespace

ValueId constant(Module& module, Type type, uint64_t bits) {
    bits &= low_bits(type.bits());
    const Instruction key{.op = Op::constant,
                          .type = type.element(),
                          .first_operand = static_cast<uint32_t>(bits >> 32),
                          .immediate = static_cast<uint32_t>(bits)};
    const ValueId scalar = intern(module, key, {});
    if (type.count() == 1)
        return scalar;
    const std::array components = {scalar, scalar, scalar, scalar};
    return intern(module, {Op::constant_vector, type}, std::span(components).first(type.count()));
}

ValueId constant_vector(Module& module, std::span<const ValueId> components) {
    if (components.size() == 1)
        return components[0];
    return intern(module, {Op::constant_vector, module.type_of(components[0]).with_count(size32(components))},
                  components);
}

ValueId float_constant(Module& module, Type type, double value) {
    if (type.scalar() == Scalar::f64)
        return constant(module, type, std::bit_cast<uint64_t>(value));
    const auto single = static_cast<float>(value);
    return constant(module, type,
                    type.scalar() == Scalar::f32 ? std::bit_cast<uint32_t>(single) : exact_half_bits(single));
}

ValueId undefined(Module& module, Type type) {
    return intern(module, {Op::undefined, type}, {});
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
