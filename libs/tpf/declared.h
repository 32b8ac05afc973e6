#pragma once

#include "base/limits.h"
#include "tpf/instruction.h"

#include <optional>
#include <vector>

namespace d3dspv::tpf {

/// What was declared under each number of one register type.
template <typename Item>
using Declared = std::vector<std::optional<Item>>;

template <typename Item>
void add_declared(Declared<Item>& items, uint32_t index, const Item& item) {
    limits::register_number.check(index);
    if (index >= items.size())
        items.resize(index + 1);
    if (items[index])
        malformed("register {} is declared twice", index);
    items[index] = item;
}

template <typename Item>
Item& find_declared(Declared<Item>& items, const Operand& name) {
    const uint32_t index = name.indices[0].offset;
    if (index >= items.size() || !items[index])
        malformed("{}{} is not declared", register_name(name.type()), index);
    return *items[index];
}

} // namespace d3dspv::tpf
