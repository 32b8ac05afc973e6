#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

bool has_modifiers(const Operand& source) {
    return source.negated() || source.absolute();
}

} // namespace

/// Applies the source's swizzle to a value. Components that the value lacks read as zero.
Components Translator::swizzled(ValueId value, const Operand& source, uint32_t mask) const {
    const uint32_t count = builder_.type_of(value).count();
    return select_components(source, mask, [&](uint32_t component) {
        return component < count ? Component{value, component} : Component{};
    });
}

ValueId Translator::index_value(const Index& index) {
    if (!index.is_relative())
        return builder_.uint(index.offset);
    return builder_.add(registers_.read(fetch(instruction_.relatives[index.relative], 1, Scalar::u32), Scalar::u32),
                        index.offset);
}

/// Returns the slot of a temporary register's x, and declares the register if needed. Tools that patch bytecode leave
/// dcl_temps too small, and Windows still runs the result.
Slot Translator::slot_of_temp(const Operand& temp) {
    const Index index = temp.indices[0];
    if (index.is_relative())
        malformed("a temporary register cannot be indexed");
    if (index.offset >= (registers_.slot_count() - temp_slot(0)) / 4) [[unlikely]]
        declare_temps(uint64_t{index.offset} + 1);
    return temp_slot(index.offset);
}

/// Returns the array that holds one component of an indexable temporary. A component or a literal index beyond the
/// declaration enlarges it, for the same reason as in slot_of_temp().
ArrayId Translator::array_of_temp(const Operand& name, uint32_t component) {
    IndexableTemp& temp = find_declared(indexable_temps_, name);
    while (temp.size() <= component)
        temp.push_back(module_.add_array(Storage::local, u32, module_.arrays[temp[0]].length));
    const Index element = name.indices[1];
    if (!element.is_relative() && element.offset < limits::temp_registers.most) {
        for (const ArrayId array : temp)
            module_.arrays[array].length = std::max(module_.arrays[array].length, element.offset + 1);
    }
    return temp[component];
}

/// Returns the components of a source, without its modifiers. Constants have no type of their own, so they get the
/// preferred one.
Components Translator::fetch(const Operand& source, uint32_t mask, Scalar preferred) {
    switch (source.type()) {
    case RegisterType::temp: {
        const Slot first = slot_of_temp(source);
        return select_components(source, mask, [&](uint32_t component) { return registers_[first + component]; });
    }
    case RegisterType::immediate32:
    case RegisterType::immediate64: {
        // An immediate's selection bits are zero, which would read as .xxxx if taken for a swizzle.
        Components components;
        for (; mask; mask &= mask - 1)
            components.add({builder_.constant(Type(preferred), source.immediate[std::countr_zero(mask)]), 0});
        return components;
    }
    case RegisterType::constant_buffer: {
        const Handle buffer = handle(source);
        const ValueId row = index_value(source.indices[has_ranges_ ? 2 : 1]);
        const ValueId loaded = builder_.reuse_or_emit(Op::load_constant, Type(preferred, 4), {buffer.index, row},
                                                      number(buffer.resource), buffer.flags());
        return swizzled(loaded, source, mask);
    }
    case RegisterType::input:
    case RegisterType::input_control_point:
    case RegisterType::output_control_point:
    case RegisterType::patch_constant: return fetch_input(source, mask);
    default: return fetch_other(source, mask);
    }
}

Components Translator::fetch_other(const Operand& source, uint32_t mask) {
    const auto system_vector = [&](SystemValue value) { return swizzled(interface_.load_system(value), source, mask); };
    const auto scalar = [&](ValueId value) {
        return select_components(source, mask, [=](uint32_t) { return Component{value, 0}; });
    };
    const auto system_scalar = [&](SystemValue value) { return scalar(interface_.load_system(value)); };
    switch (source.type()) {
    case RegisterType::indexable_temp: {
        const ValueId index = index_value(source.indices[1]);
        std::array<ValueId, 4> loaded{};
        return select_components(source, mask, [&](uint32_t component) {
            if (loaded[component] == ValueId::none)
                loaded[component] =
                    builder_.emit(Op::load_array, u32, {index}, number(array_of_temp(source, component)));
            return Component{loaded[component], 0};
        });
    }
    case RegisterType::immediate_constant_buffer:
        if (!immediate_constants_)
            malformed("there is no immediate constant buffer");
        return swizzled(builder_.reuse_or_emit(Op::load_array, u32x4, {index_value(source.indices[0])},
                                               number(*immediate_constants_)),
                        source, mask);
    case RegisterType::thread_id: return system_vector(SystemValue::thread_id);
    case RegisterType::group_id: return system_vector(SystemValue::group_id);
    case RegisterType::thread_id_in_group: return system_vector(SystemValue::thread_id_in_group);
    case RegisterType::flattened_thread_id_in_group: return system_scalar(SystemValue::thread_index_in_group);
    case RegisterType::input_coverage: return system_scalar(SystemValue::coverage);
    case RegisterType::primitive_id: return system_scalar(SystemValue::primitive_id);
    case RegisterType::inner_coverage: return scalar(interface_.inner_coverage());
    case RegisterType::output_control_point_id:
    case RegisterType::gs_instance_id: return system_scalar(SystemValue::invocation_id);
    case RegisterType::fork_instance_id:
    case RegisterType::join_instance_id: return scalar(builder_.uint(instance_));
    case RegisterType::domain_point: return system_vector(SystemValue::domain_point);
    case RegisterType::this_pointer: return swizzled(interface_row(index_value(source.indices[0]), 0), source, mask);
    // The cycle counter is only for debugging and Direct3D promises no rate for it, so it reads as zero.
    case RegisterType::cycle_counter:
        builder_.module().unkept_rules.set(D3DSPV_RULE_CYCLE_COUNTER);
        return scalar(builder_.uint(0));
    default: unsupported("reading the register {}", register_name(source.type()));
    }
}

/// Applies abs and negation. Negation follows the type that the instruction reads, not the one that the register was
/// written with.
ValueId Translator::apply_modifiers(const Operand& source, ValueId value) {
    const Type type = builder_.type_of(value);
    if (source.absolute() && !type.is_float())
        malformed("an integer operand has the modifier abs");
    if (source.absolute())
        value = builder_.reuse_or_emit(Op::fabs, type, {value});
    return source.negated() ? builder_.reuse_or_emit(type.is_float() ? Op::fneg : Op::ineg, type, {value}) : value;
}

/// Reads an operand as the given type, with its modifiers. For doubles, the mask has two bits for each value.
ValueId Translator::read(uint32_t position, uint32_t mask, Scalar scalar) {
    const Operand& source = operand(position);
    const Scalar word = scalar == Scalar::f64 ? Scalar::u32 : scalar;
    ValueId value = registers_.read(fetch(source, mask, word), word);
    if (scalar == Scalar::f64)
        value = builder_.bitcast(f64.with_count(std::popcount(mask) / 2), value);
    return has_modifiers(source) ? apply_modifiers(source, value) : value;
}

ValueId Translator::read_condition(uint32_t position, uint32_t mask) {
    const Components components = fetch(operand(position), mask, Scalar::u32);
    if (registers_.are_bools(components))
        return registers_.read(components, Scalar::boolean);
    const ValueId bits = registers_.read(components, Scalar::u32);
    const Type type = builder_.type_of(bits);
    return builder_.reuse_or_emit(Op::ine, type.with_scalar(Scalar::boolean), {bits, builder_.constant(type, 0)});
}

/// Reads a source whose bits are copied unchanged. A source with a modifier is read as floats.
Components Translator::read_bits(uint32_t position, uint32_t mask) {
    if (has_modifiers(operand(position)))
        return builder_.components_of(read(position, mask, Scalar::f32));
    return fetch(operand(position), mask, Scalar::f32);
}

/// Chooses the type in which to select between two values. It is float only where that saves a cast, since integers are
/// safe from a driver's assumptions about NaNs.
Scalar Translator::common_scalar(const Components& first, const Components& second) const {
    const Scalar one = registers_.natural_scalar(first);
    const Scalar other = registers_.natural_scalar(second);
    return one != Scalar::u32 && other != Scalar::u32 && (one == Scalar::f32 || other == Scalar::f32) ? Scalar::f32
                                                                                                      : Scalar::u32;
}

void Translator::store_slots(Slot first, uint32_t mask, const Components& components) {
    for (uint32_t i = 0; mask; mask &= mask - 1)
        registers_[first + std::countr_zero(mask)] = components.items[i++];
}

void Translator::store(const Operand& destination, const Components& components) {
    const Index index = destination.indices[0];
    switch (destination.type()) {
    case RegisterType::null: break;
    case RegisterType::temp: store_slots(slot_of_temp(destination), destination.mask, components); break;
    case RegisterType::output:
        if (index.is_relative())
            store_indexed_output(destination, components);
        else if (index.offset < output_count)
            store_slots(output_slot(index.offset), destination.mask, components);
        else
            malformed("there is no output o{}", index.offset);
        break;
    case RegisterType::indexable_temp: {
        const ValueId element = index_value(destination.indices[1]);
        for (uint32_t component = 0, i = 0; component < 4; ++component) {
            if (!(destination.mask >> component & 1))
                continue;
            const ArrayId array = array_of_temp(destination, component);
            builder_.emit(Op::store_array, no_type,
                          {element, registers_.read({{components.items[i++]}, 1}, Scalar::u32)}, number(array));
        }
        break;
    }
    default:
        if (const std::optional<Slot> slot = special_output_slot(destination.type()))
            registers_[*slot] = components.items[0];
        else
            malformed("the register {} cannot be written", register_name(destination.type()));
    }
}

/// Writes a result to a destination. The value has a component for each bit of the mask, or is a scalar that is written
/// to all of them.
void Translator::write(uint32_t position, ValueId value) {
    const Type type = builder_.type_of(value);
    if (instruction_.saturates() && type.is_float())
        value = builder_.saturate(value);
    if (type.scalar() == Scalar::f64)
        value = builder_.bitcast(u32.with_count(2 * type.count()), value);
    if (builder_.type_of(value).count() == 1)
        store(operand(position), select_components(operand(position), result_mask(position), [=](uint32_t) {
                  return Component{value, 0};
              }));
    else
        store(operand(position), builder_.components_of(value));
}

/// Writes a result to the first destination through the swizzle of `selector`, which is the resource operand.
void Translator::write_swizzled(ValueId value, const Operand& selector) {
    if (instruction_.saturates() && builder_.type_of(value).is_float())
        value = builder_.saturate(value);
    store(operand(0), swizzled(value, selector, result_mask(0)));
}

} // namespace d3dspv::tpf
