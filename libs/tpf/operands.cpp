#include "tpf/operands.h"

#include "tpf/resources.h"
#include "tpf/temps.h"
#include "tpf/varyings.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

bool has_modifiers(const Operand& source) {
    return source.negated() || source.absolute();
}

/// Applies the source's swizzle to a value. Components that the value lacks read as zero.
Components swizzled(const Context& context, ValueId value, const Operand& source, uint32_t mask) {
    const uint32_t count = context.builder.type_of(value).count();
    return select_components(source, mask, [&](uint32_t component) {
        return component < count ? Component{value, component} : Component{};
    });
}

/// An immediate's selection bits are zero, which would read as .xxxx if taken for a swizzle.
template <typename Visit>
void for_each_literal(Context& context, const Operand& source, uint32_t mask, Scalar scalar, Visit visit) {
    for (; mask; mask &= mask - 1)
        visit(context.builder.constant(Type(scalar), source.immediate[std::countr_zero(mask)]));
}

/// Reads a source without its modifiers. The two commonest kinds of source skip the list of components.
ValueId read_words(Context& context, const Operand& source, uint32_t mask, Scalar scalar) {
    if (source.type() == RegisterType::temp && context.variables.is_empty())
        return context.registers.read_register(slot_of_temp(context, source), source.swizzle, mask, scalar);
    if (source.type() != RegisterType::immediate32)
        return context.registers.read(fetch(context, source, mask, scalar), scalar);
    std::array<ValueId, 4> literals;
    uint32_t count = 0;
    for_each_literal(context, source, mask, scalar, [&](ValueId literal) { literals[count++] = literal; });
    return constant_vector(context.module, std::span(literals).first(count));
}

Components fetch_other(Context& context, const Operand& source, uint32_t mask) {
    const auto system_vector = [&](SystemValue value) {
        return swizzled(context, context.interface.load_system(value), source, mask);
    };
    const auto scalar = [&](ValueId value) {
        return select_components(source, mask, [=](uint32_t) { return Component{value, 0}; });
    };
    const auto system_scalar = [&](SystemValue value) { return scalar(context.interface.load_system(value)); };
    switch (source.type()) {
    case RegisterType::indexable_temp: {
        const ValueId index = index_value(context, source.indices[1]);
        std::array<ValueId, 4> loaded{};
        return select_components(source, mask, [&](uint32_t component) {
            if (loaded[component] == ValueId::none)
                loaded[component] = context.builder.emit(Op::load_array, u32, {index},
                                                         number(array_of_temp(context, source, component)));
            return Component{loaded[component], 0};
        });
    }
    case RegisterType::immediate_constant_buffer:
        if (!context.arrays.immediate_constants)
            malformed("there is no immediate constant buffer");
        return swizzled(context,
                        context.builder.reuse_or_emit(Op::load_array, u32x4, {index_value(context, source.indices[0])},
                                                      number(*context.arrays.immediate_constants)),
                        source, mask);
    case RegisterType::thread_id: return system_vector(SystemValue::thread_id);
    case RegisterType::group_id: return system_vector(SystemValue::group_id);
    case RegisterType::thread_id_in_group: return system_vector(SystemValue::thread_id_in_group);
    case RegisterType::flattened_thread_id_in_group: return system_scalar(SystemValue::thread_index_in_group);
    case RegisterType::input_coverage: return system_scalar(SystemValue::coverage);
    case RegisterType::primitive_id: return system_scalar(SystemValue::primitive_id);
    case RegisterType::inner_coverage: return scalar(context.interface.inner_coverage());
    case RegisterType::output_control_point_id:
    case RegisterType::gs_instance_id: return system_scalar(SystemValue::invocation_id);
    case RegisterType::fork_instance_id:
    case RegisterType::join_instance_id: return scalar(context.builder.uint(context.phase.instance));
    case RegisterType::domain_point: return system_vector(SystemValue::domain_point);
    case RegisterType::this_pointer:
        return swizzled(context, interface_row(context, index_value(context, source.indices[0]), 0), source, mask);
    // The cycle counter is only for debugging and Direct3D promises no rate for it, so it reads as zero.
    case RegisterType::cycle_counter:
        context.builder.module().unkept_rules.set(D3DSPV_RULE_CYCLE_COUNTER);
        return scalar(context.builder.uint(0));
    default: unsupported("reading the register {}", register_name(source.type()));
    }
}

} // namespace

ValueId index_value(Context& context, const Index& index) {
    if (!index.is_relative())
        return context.builder.uint(index.offset);
    return context.builder.add(
        context.registers.read(fetch(context, context.instruction.relatives[index.relative], 1, Scalar::u32),
                               Scalar::u32),
        index.offset);
}

Components fetch(Context& context, const Operand& source, uint32_t mask, Scalar preferred) {
    switch (source.type()) {
    case RegisterType::temp: {
        const Slot first = slot_of_temp(context, source);
        return select_components(source, mask,
                                 [&](uint32_t component) { return context.variables.get(first + component); });
    }
    case RegisterType::immediate32:
    case RegisterType::immediate64: {
        Components components;
        for_each_literal(context, source, mask, preferred, [&](ValueId literal) { components.add({literal, 0}); });
        return components;
    }
    case RegisterType::constant_buffer: {
        const Handle buffer = resource_handle(context, source);
        const ValueId row = index_value(context, source.indices[context.has_ranges ? 2 : 1]);
        const ValueId loaded = context.builder.reuse_or_emit(Op::load_constant, Type(preferred, 4), {buffer.index, row},
                                                             number(buffer.resource), buffer.flags());
        return swizzled(context, loaded, source, mask);
    }
    case RegisterType::input:
    case RegisterType::input_control_point:
    case RegisterType::output_control_point:
    case RegisterType::patch_constant: return fetch_input(context, source, mask);
    default: return fetch_other(context, source, mask);
    }
}

ValueId apply_modifiers(Context& context, const Operand& source, ValueId value) {
    const Type type = context.builder.type_of(value);
    if (source.absolute() && !type.is_float())
        malformed("an integer operand has the modifier abs");
    if (source.absolute())
        value = context.builder.reuse_or_emit(Op::fabs, type, {value});
    return source.negated() ? context.builder.reuse_or_emit(type.is_float() ? Op::fneg : Op::ineg, type, {value})
                            : value;
}

ValueId read_operand(Context& context, uint32_t position, uint32_t mask, Scalar scalar) {
    const Operand& source = context.operand(position);
    const Scalar word = scalar == Scalar::f64 ? Scalar::u32 : scalar;
    ValueId value = read_words(context, source, mask, word);
    if (scalar == Scalar::f64)
        value = context.builder.bitcast(f64.with_count(std::popcount(mask) / 2), value);
    return has_modifiers(source) ? apply_modifiers(context, source, value) : value;
}

ValueId read_condition(Context& context, uint32_t position, uint32_t mask) {
    const Components components = fetch(context, context.operand(position), mask, Scalar::u32);
    if (context.registers.are_bools(components))
        return context.registers.read(components, Scalar::boolean);
    const ValueId bits = context.registers.read(components, Scalar::u32);
    const Type type = context.builder.type_of(bits);
    return context.builder.reuse_or_emit(Op::ine, type.with_scalar(Scalar::boolean),
                                         {bits, context.builder.constant(type, 0)});
}

ValueId tested_condition(Context& context) {
    return read_condition(context, 0, 1);
}

Components read_bits(Context& context, uint32_t position, uint32_t mask) {
    if (has_modifiers(context.operand(position)))
        return context.builder.components_of(read_operand(context, position, mask, Scalar::f32));
    return fetch(context, context.operand(position), mask, Scalar::f32);
}

Scalar common_scalar(const Context& context, const Components& first, const Components& second) {
    const Scalar one = context.registers.natural_scalar(first);
    const Scalar other = context.registers.natural_scalar(second);
    return one != Scalar::u32 && other != Scalar::u32 && (one == Scalar::f32 || other == Scalar::f32) ? Scalar::f32
                                                                                                      : Scalar::u32;
}

void store_slots(Context& context, Slot first, uint32_t mask, const Components& components) {
    for (uint32_t i = 0; mask; mask &= mask - 1)
        context.variables.set(first + std::countr_zero(mask), components.items[i++]);
}

void store_components(Context& context, const Operand& destination, const Components& components) {
    const Index index = destination.indices[0];
    switch (destination.type()) {
    case RegisterType::null: break;
    case RegisterType::temp:
        store_slots(context, slot_of_temp(context, destination), destination.mask, components);
        break;
    case RegisterType::output:
        if (index.is_relative())
            store_indexed_output(context, destination, components);
        else if (index.offset < output_count)
            store_slots(context, output_slot(index.offset), destination.mask, components);
        else
            malformed("there is no output o{}", index.offset);
        break;
    case RegisterType::indexable_temp: {
        const ValueId element = index_value(context, destination.indices[1]);
        for (uint32_t component = 0, i = 0; component < 4; ++component) {
            if (!(destination.mask >> component & 1))
                continue;
            const ArrayId array = array_of_temp(context, destination, component);
            context.builder.emit(Op::store_array, no_type,
                                 {element, context.registers.read({{components.items[i++]}, 1}, Scalar::u32)},
                                 number(array));
        }
        break;
    }
    default:
        if (const std::optional<Slot> slot = special_output_slot(destination.type()))
            context.variables.set(*slot, components.items[0]);
        else
            malformed("the register {} cannot be written", register_name(destination.type()));
    }
}

void write_result(Context& context, uint32_t position, ValueId value) {
    const Type type = context.builder.type_of(value);
    const auto relax = [&] {
        if (context.operand(position).is_minimum_float() && number(value) >= context.first_new_value)
            context.builder.relax(value);
    };
    relax();
    if (context.instruction.saturates() && type.is_float()) {
        value = context.builder.saturate(value);
        relax();
    }
    if (type.scalar() == Scalar::f64)
        value = context.builder.bitcast(u32.with_count(2 * type.count()), value);
    if (context.builder.type_of(value).count() == 1)
        store_components(context, context.operand(position),
                         select_components(context.operand(position), context.result_mask(position), [=](uint32_t) {
                             return Component{value, 0};
                         }));
    else
        store_components(context, context.operand(position), context.builder.components_of(value));
}

void write_swizzled(Context& context, ValueId value, const Operand& selector) {
    if (context.instruction.saturates() && context.builder.type_of(value).is_float())
        value = context.builder.saturate(value);
    store_components(context, context.operand(0), swizzled(context, value, selector, context.result_mask(0)));
}

} // namespace d3dspv::tpf
