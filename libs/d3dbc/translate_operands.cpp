#include "d3dbc/translator.h"

#include <algorithm>
#include <cmath>

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

/// Addresses are clamped to this magnitude, which is out of range from any base register.
constexpr double farthest_address = 1 << 15;

bool negates(Modifier modifier) {
    return modifier == Modifier::negate || modifier == Modifier::negated_bias ||
           modifier == Modifier::negated_signed_scale || modifier == Modifier::negated_times_two ||
           modifier == Modifier::negated_absolute;
}

Scalar scalar_of(Slot first) {
    return first == slots::address ? Scalar::u32 : first == slots::predicate ? Scalar::boolean : Scalar::f32;
}

} // namespace

Components Translator::slot_components(Slot first, const Operand& operand, uint32_t mask) {
    return for_mask(mask, [&](uint32_t position) { return context_.registers[first + operand.component(position)]; });
}

ValueId Translator::index_of(const Operand& operand) {
    const bool is_varying = operand.type == RegisterType::input || operand.type == RegisterType::output;
    if (operand.type != RegisterType::float_constant && !(is_varying && context_.is_in(profiles::model_3)))
        malformed("{} cannot have a relative address", operand.name());
    if (operand.address == RegisterType::address) {
        const Component address = context_.registers[slots::address + bit_field(operand.address_swizzle, 0, 2)];
        return builder_.add(context_.registers.read({{address}, 1}, Scalar::u32), operand.number);
    }
    if (loops_.empty() || loops_.back().counter == ValueId::none)
        malformed("aL is used outside any loop");
    return builder_.add(loops_.back().counter, operand.number);
}

/// Returns the components of a source, without its modifier.
Components Translator::fetch_register(const Operand& operand, uint32_t mask) {
    if (operand.type == RegisterType::float_constant) {
        const ValueId value =
            operand.is_relative ? constants_.indexed_floats(index_of(operand)) : constants_.floats(operand.number);
        return for_mask(mask, [&](uint32_t position) { return Component{value, operand.component(position)}; });
    }
    if (operand.is_relative)
        return fetch_indexed_input(operand, mask);
    switch (operand.type) {
    case RegisterType::temp: return slot_components(slots::temps + 4 * operand.number, operand, mask);
    case RegisterType::texture:
        if (context_.is_in(profiles::ps_1))
            return slot_components(slots::textures + 4 * operand.number, operand, mask);
        [[fallthrough]];
    case RegisterType::input:
    case RegisterType::pixel_position:
    case RegisterType::face: return inputs_.fetch(operand, mask);
    default: malformed("{} cannot be read as a number", operand.name());
    }
}

/// Reads an input at a relative address. Each input is a separate variable, so the code selects among all of them.
Components Translator::fetch_indexed_input(const Operand& operand, uint32_t mask) {
    const ValueId index = index_of(operand);
    if (operand.type != RegisterType::input)
        malformed("{} cannot be read", operand.name());
    ValueId value = builder_.constant(f32.with_count(std::popcount(mask)), 0);
    Operand candidate = operand;
    for (candidate.number = 0; candidate.number < info(RegisterType::input).count; ++candidate.number) {
        if (!inputs_.elements().is_indexable(candidate.number))
            continue;
        const ValueId input = context_.floats(inputs_.fetch(candidate, mask));
        value = math_.select(context_.parameters.equals(index, candidate.number), input, value);
    }
    return builder_.components_of(value);
}

ValueId Translator::read(const Operand& operand, uint32_t mask) {
    ValueId value =
        operand.type == RegisterType::temp && !operand.is_relative
            ? context_.registers.read_register(slots::temps + 4 * operand.number, operand.components, mask, Scalar::f32)
            : context_.floats(fetch_register(operand, mask));
    const auto like = [&](double constant) { return math_.number_like(value, constant); };
    switch (operand.modifier) {
    case Modifier::none: return value;
    case Modifier::negate: break;
    case Modifier::bias:
    case Modifier::negated_bias: value = builder_.binary(Op::fsub, value, like(0.5)); break;
    case Modifier::signed_scale:
    case Modifier::negated_signed_scale:
        value = builder_.emit(Op::fma, builder_.type_of(value), {value, like(2), like(-1)});
        break;
    case Modifier::invert: return builder_.binary(Op::fsub, like(1), value);
    case Modifier::times_two:
    case Modifier::negated_times_two: value = builder_.binary(Op::fadd, value, value); break;
    case Modifier::divide_by_z: return math_.quotient_or_one(value, context_.floats(fetch_register(operand, 0b0100)));
    case Modifier::divide_by_w: return math_.quotient_or_one(value, context_.floats(fetch_register(operand, 0b1000)));
    case Modifier::absolute:
    case Modifier::negated_absolute: value = math_.absolute(value); break;
    case Modifier::logical_not: malformed("only a condition can have the modifier !");
    }
    return negates(operand.modifier) ? math_.negated(value) : value;
}

/// Returns the components of a source. Unlike read(), it emits no code for a source without a modifier.
Components Translator::fetch(const Operand& operand, uint32_t mask) {
    return operand.modifier == Modifier::none ? fetch_register(operand, mask)
                                              : builder_.components_of(read(operand, mask));
}

ValueId Translator::read_condition(const Operand& operand, uint32_t mask) {
    const bool is_predicate = operand.type == RegisterType::predicate;
    if ((!is_predicate && operand.type != RegisterType::bool_constant) || operand.is_relative ||
        (operand.modifier != Modifier::none && operand.modifier != Modifier::logical_not))
        malformed("a condition must be p0 or b#, with or without !");
    const ValueId condition =
        is_predicate ? context_.registers.read(slot_components(slots::predicate, operand, mask), Scalar::boolean)
                     : builder_.splat(constants_.boolean(operand.number), std::popcount(mask));
    return operand.modifier == Modifier::logical_not ? builder_.unary(Op::logical_not, condition) : condition;
}

/// Returns a component for each bit of the write mask. The value has that many components, or is a scalar that is
/// repeated.
Components Translator::masked_components(ValueId value) const {
    if (builder_.type_of(value).count() > 1)
        return builder_.components_of(value);
    return for_mask(mask_, [&](uint32_t) { return Component{value, 0}; });
}

Components Translator::with_result_modifiers(const Components& components) {
    const bool is_scalar = std::all_of(components.begin(), components.end(),
                                       [&](Component component) { return component == components.items[0]; });
    ValueId value = context_.floats({components.items, is_scalar ? 1 : components.count});
    if (instruction_->shift != 0)
        value = builder_.binary(Op::fmul, value, math_.number_like(value, std::ldexp(1.0, instruction_->shift)));
    return masked_components(instruction_->result_flags & ResultFlags::saturate ? builder_.saturate(value) : value);
}

Components Translator::as_address(const Components& components) {
    const bool floors = context_.is_in(profiles::vs_1) && instruction_->opcode != Opcode::mova;
    const ValueId whole = builder_.unary(floors ? Op::floor : Op::round_even, context_.floats(components));
    const ValueId bounded = math_.clamp(whole, -farthest_address, farthest_address);
    return builder_.components_of(
        builder_.emit(Op::ftos, u32.with_count(components.count), {bounded}, 0, Flags::in_range));
}

void Translator::prepare_write(Write& write) {
    const Operand& destination = instruction_->destination;
    if (!slots::of(destination.type, destination.number, context_.profile))
        malformed("{} cannot be written", destination.name());
    if ((destination.type == RegisterType::predicate) != (instruction_->opcode == Opcode::setp))
        malformed("setp must write p0, and no other instruction may");
    const bool has_modifiers = instruction_->shift != 0 || (instruction_->result_flags & ResultFlags::saturate);
    if (has_modifiers && destination.type != RegisterType::predicate)
        write.components = with_result_modifiers(write.components);
    if (destination.type == RegisterType::address)
        write.components = as_address(write.components);
}

/// Selects the new components where the condition holds, and the slots' current values elsewhere.
Components Translator::chosen(ValueId condition, const Components& components, Slot first, uint32_t mask) {
    const ValueId changed = context_.registers.read(components, scalar_of(first));
    const Components old = for_mask(mask, [&](uint32_t i) { return context_.registers[first + i]; });
    return builder_.components_of(math_.select(condition, changed, context_.registers.read(old, scalar_of(first))));
}

void Translator::store(const Write& write) {
    const Operand& destination = *write.destination;
    const auto assign = [&](Slot first, const Components& components) {
        for (uint32_t mask = write.mask, i = 0; mask; mask &= mask - 1)
            context_.registers[first + std::countr_zero(mask)] = components.items[i++];
    };
    const auto store_at = [&](Slot first, const Components& components) {
        if (instruction_->is_predicated)
            assign(first, chosen(read_condition(instruction_->predicate, write.mask), components, first, write.mask));
        else
            assign(first, components);
    };
    if (!destination.is_relative) {
        store_at(*slots::of(destination.type, destination.number, context_.profile), write.components);
        return;
    }
    const ValueId index = index_of(destination);
    for (uint32_t candidate = 0; candidate < info(RegisterType::output).count; ++candidate) {
        const Slot first = slots::outputs + 4 * candidate;
        if (outputs_.is_indexable(candidate))
            store_at(first, chosen(context_.parameters.equals(index, candidate), write.components, first, write.mask));
    }
}

} // namespace d3dspv::d3dbc
