#include "passes/run_time.h"

#include "passes/origin.h"

namespace d3dspv::passes {

using namespace vsir;

bool RunTimeValues::contains(ValueId value) {
    for (uint32_t i = 0; i < module_.type_of(value).count(); ++i) {
        if (!has_source({value, i}))
            return false;
    }
    return true;
}

bool RunTimeValues::is_source(const Instruction& instruction) const {
    switch (family_of(instruction.op)) {
    case Family::varying:
    case Family::buffer:
    case Family::image: return true;
    case Family::array: return module_.arrays[ArrayId{instruction.subject()}].storage == Storage::shared;
    // A thread's number within its group is a constant in a dimension of size 1.
    case Family::system_value:
        return instruction.subject() != number(SystemValue::thread_id_in_group) &&
               instruction.subject() != number(SystemValue::thread_index_in_group) &&
               instruction.subject() != number(SystemValue::lane_count);
    default: return false;
    }
}

ValueId RunTimeValues::stored_to(ArrayId array) {
    if (stored_.size() == 0) {
        stored_.resize(module_.arrays.size());
        for (const ValueId store : module_.non_arithmetic) {
            if (module_.values[store].op == Op::store_array && !module_.values[module_.operand(store, 1)].is_constant())
                stored_[ArrayId{module_.values[store].subject()}] = module_.operand(store, 1);
        }
    }
    return stored_.contains(array) ? stored_[array] : ValueId::none;
}

bool RunTimeValues::has_source(Component start) {
    // This is a breadth-first search, so a short way to a source is not hidden by a long one.
    std::array<Component, 96> queue{start};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; ++next) {
        const Component component = origin_of(module_, queue[next]);
        const Instruction& instruction = module_.values[component.value];
        const auto add = [&](ValueId value) {
            if (value == ValueId::none || module_.values[value].is_constant() || count == queue.size())
                return;
            const Component added{value, std::min(component.index, module_.type_of(value).count() - 1)};
            if (std::find(queue.begin(), queue.begin() + count, added) == queue.begin() + count)
                queue[count++] = added;
        };
        if (is_source(instruction))
            return true;
        if (instruction.op == Op::phi) {
            for (const FlowFacts::PhiSource& source : facts_.sources_of(component.value))
                add(source.value);
        }
        if (instruction.op == Op::load_array)
            add(stored_to(ArrayId{instruction.subject()}));
        for (const ValueId operand : module_.operands(component.value))
            add(operand);
    }
    return false;
}

} // namespace d3dspv::passes
