#include "tpf/register_variables.h"

namespace d3dspv::tpf {

using namespace vsir;

void RegisterVariables::adopt(std::span<const Slot> slots) {
    variables_.resize(registers_.slot_count());
    for (const Slot slot : slots) {
        if (has_temp(slot))
            continue;
        variables_[slot].temp = builder_.module().temps.add({u32});
        store(slot, registers_[slot]);
    }
}

void RegisterVariables::clear(Slot slot) {
    registers_[slot] = {};
    if (has_temp(slot))
        variables_[slot] = {};
}

[[gnu::noinline]] Component RegisterVariables::load(Slot slot) {
    if (!has_temp(slot))
        return registers_[slot];
    Variable& variable = variables_[slot];
    if (std::exchange(variable.known_in, builder_.block()) != builder_.block())
        variable.content = {builder_.load_temp(variable.temp), 0};
    return variable.content;
}

[[gnu::noinline]] void RegisterVariables::store(Slot slot, Component component) {
    if (!has_temp(slot)) {
        registers_[slot] = component;
        return;
    }
    Variable& variable = variables_[slot];
    builder_.store_temp(variable.temp, registers_.read({{component}, 1}, Scalar::u32));
    variable.known_in = builder_.block();
    variable.content = component;
}

} // namespace d3dspv::tpf
