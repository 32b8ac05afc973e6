#include "tpf/temps.h"

#include "tpf/handlers.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

void declare_temps(Context& context, uint64_t count) {
    limits::temp_registers.check(count);
    context.registers.grow_to(temp_slot(static_cast<uint32_t>(count)));
}

void declare_immediate_constants(Context& context) {
    const uint32_t rows = context.instruction.literal_count() / 4;
    if (context.arrays.immediate_constants || rows > Resource::max_constant_rows)
        malformed("there may be one immediate constant buffer, of up to {} rows", Resource::max_constant_rows);
    context.arrays.immediate_constants = context.module.add_array(Storage::constant, u32x4, rows);
    for (uint32_t row = 0; row < rows; ++row) {
        std::array<ValueId, 4> components{};
        for (uint32_t i = 0; i < 4; ++i)
            components[i] = context.builder.uint(context.instruction.literal(4 * row + i));
        context.module.arrays[*context.arrays.immediate_constants].initial.push_back(
            constant_vector(context.module, components));
    }
}

} // namespace

void declare_temp_count(Context& context) {
    declare_temps(context, context.instruction.literal(0));
}

void declare_indexable_temp(Context& context) {
    const uint32_t component_count = context.instruction.literal(2);
    if (component_count < 1 || component_count > 4)
        malformed("a register cannot have {} components", component_count);
    IndexableTemp temp;
    while (temp.size() < component_count)
        temp.push_back(context.module.add_array(Storage::local, u32, context.instruction.literal(1)));
    add_declared(context.arrays.indexable_temps, context.instruction.literal(0), temp);
}

void declare_custom_data(Context& context) {
    if (context.instruction.custom_data() == CustomData::immediate_constant_buffer)
        declare_immediate_constants(context);
}

Slot slot_of_temp(Context& context, uint32_t index) {
    if (index >= (context.registers.slot_count() - temp_slot(0)) / 4) [[unlikely]]
        declare_temps(context, uint64_t{index} + 1);
    return temp_slot(index);
}

Slot slot_of_temp(Context& context, const Operand& temp) {
    if (temp.indices[0].is_relative())
        malformed("a temporary register cannot be indexed");
    return slot_of_temp(context, temp.indices[0].offset);
}

ArrayId array_of_temp(Context& context, const Operand& name, uint32_t component) {
    IndexableTemp& temp = find_declared(context.arrays.indexable_temps, name);
    while (temp.size() <= component)
        temp.push_back(context.module.add_array(Storage::local, u32, context.module.arrays[temp[0]].length));
    const Index element = name.indices[1];
    if (!element.is_relative() && element.offset < limits::temp_registers.most) {
        for (const ArrayId array : temp)
            context.module.arrays[array].length = std::max(context.module.arrays[array].length, element.offset + 1);
    }
    return temp[component];
}

} // namespace d3dspv::tpf
