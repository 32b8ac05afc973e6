// DXBC's constant table always has four columns, and FXC fills those that it does not need with zeros. Some drivers
// copy an indexed table to each thread's memory, so those columns are worth removing.
#include "passes/passes.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Returns the number of columns up to the last that holds anything but zeros.
uint32_t used_width(const Module& module, const Array& table) {
    uint32_t width = 1;
    for (const ValueId row : table.initial) {
        for (uint32_t column = width; column < table.element.count(); ++column) {
            if (component_bits(module, row, column) != 0)
                width = column + 1;
        }
    }
    return width;
}

/// Returns whether the table has become narrower.
bool narrow_table(Builder& builder, Array& table) {
    // In a shorter table, the code that puts the zeros back is as large as what it saves.
    constexpr uint32_t least_length = 8;
    if (table.storage != Storage::constant || table.length < least_length || table.element.count() == 1)
        return false;
    const uint32_t width = used_width(builder.module(), table);
    if (width == table.element.count())
        return false;
    table.element = table.element.with_count(width);
    for (ValueId& row : table.initial)
        row = builder.subvector(row, 0, width);
    return true;
}

ValueId load_and_widen(Builder& builder, ValueId value) {
    const Module& module = builder.module();
    const Instruction load = module.values[value];
    const Type narrow = module.arrays[ArrayId{load.subject()}].element;
    if (narrow == load.type)
        return value;
    const ValueId loaded = builder.emit(Op::load_array, narrow, {module.operand(value, 0)}, load.immediate, load.flags);
    const ValueId zero = builder.constant(narrow.element(), 0);
    Components components;
    for (uint32_t i = 0; i < load.type.count(); ++i)
        components.add(i < narrow.count() ? Component{loaded, i} : Component{zero, 0});
    return builder.gather_components(std::span(components.items).first(components.count));
}

} // namespace

void narrow_tables(Module& module) {
    Builder builder(module);
    bool has_narrowed = false;
    for (Array& array : module.arrays)
        has_narrowed = narrow_table(builder, array) || has_narrowed;
    if (!has_narrowed)
        return;
    rewrite(builder, [&](ValueId value) {
        return module.values[value].op == Op::load_array ? load_and_widen(builder, value) : value;
    });
}

} // namespace d3dspv::passes
