#include "tpf/varyings.h"

#include "tpf/handlers.h"
#include "tpf/operands.h"

#include <algorithm>

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// Returns the index that selects the register. An operand with two indices has the vertex or control point first.
const Index& register_index(const Operand& operand) {
    return operand.indices[operand.index_count() > 1 ? 1 : 0];
}

RegisterType range_type(const Operand& operand) {
    return operand.type() == RegisterType::input_control_point ? RegisterType::input : operand.type();
}

IndexRange index_range_of(const Context& context, const Operand& indexed) {
    const IndexRange* nearest = nullptr;
    uint32_t first = register_count;
    uint32_t end = 0;
    for (const IndexRange& range : context.varyings.index_ranges) {
        if (range.type != range_type(indexed))
            continue;
        // Arrays of different lengths may share registers, each in its own components.
        if (range.contains(register_index(indexed).offset)) {
            first = std::min(first, range.first);
            end = std::max(end, range.first + range.count);
        }
        // If no range contains the literal offset, the whole index may be in the relative part, so the lowest range is
        // used.
        if (!nearest || range.first < nearest->first)
            nearest = &range;
    }
    if (end != 0)
        return {indexed.type(), first, end - first};
    // FXC does not declare a range for everything that a hull shader's phases index, so the default is every register.
    return nearest ? *nearest : IndexRange{indexed.type(), 0, register_count};
}

/// Returns the register that an index selects, if the index is a constant. In a hull shader it may lie outside the
/// range, because it can come from a phase's instance ID.
std::optional<uint32_t> known_register(const Context& context, ValueId index, const IndexRange& range) {
    const uint64_t known = known_bits(context.module, index).value_or(register_count);
    const bool is_inside =
        context.module.properties.stage == Stage::hull ? known < register_count : range.contains(known);
    return is_inside ? std::optional(static_cast<uint32_t>(known)) : std::nullopt;
}

Components choose(Context& context, ValueId condition, const Components& if_true, const Components& if_false) {
    const Scalar scalar = common_scalar(context, if_true, if_false);
    const ValueId conditions = context.builder.splat(condition, if_true.count);
    const ValueId first = context.registers.read(if_true, scalar);
    return context.builder.components_of(
        context.builder.select(conditions, first, context.registers.read(if_false, scalar)));
}

/// Reads a register whose index may be dynamic. Each register is a separate variable, so the code selects among all
/// registers of the range. An index past the range reads zero.
template <typename FetchRegister>
Components fetch_indexed(Context& context, const Operand& source, uint32_t mask, FetchRegister fetch_register) {
    const Index& subscript = register_index(source);
    if (!subscript.is_relative()) {
        if (subscript.offset >= register_count)
            malformed("there is no register {}{}", register_name(source.type()), subscript.offset);
        return fetch_register(subscript.offset);
    }
    const ValueId index = index_value(context, subscript);
    const IndexRange range = index_range_of(context, source);
    if (const std::optional<uint32_t> known = known_register(context, index, range))
        return fetch_register(*known);
    Components chosen = select_components(source, mask, [](uint32_t) { return Component{}; });
    for (uint32_t candidate = range.first; candidate < range.first + range.count; ++candidate) {
        const Components components = fetch_register(candidate);
        if (!std::all_of(components.begin(), components.end(), RegisterFile::is_unwritten))
            chosen = choose(context, context.builder.compare(Op::ieq, index, context.builder.uint(candidate)),
                            components, chosen);
    }
    return chosen;
}

/// Reads components of signature elements. A component that belongs to no element reads as zero.
template <typename LoadComponent>
Components fetch_elements(Context& context, const ElementMap& map, const Operand& source, uint32_t mask,
                          LoadComponent load_component) {
    return fetch_indexed(context, source, mask, [&](uint32_t index) {
        return select_components(source, mask, [&](uint32_t component) {
            const ElementId element = map[index][component].element;
            return element == ElementId::none
                       ? Component{}
                       : load_component(element, component - context.interface[element].first_component);
        });
    });
}

} // namespace

void declare_index_range(Context& context) {
    const IndexRange range{range_type(context.operand(0)), register_index(context.operand(0)).offset,
                           context.instruction.literal(0)};
    constexpr size_t most_ranges = size_t{2} * 4 * register_count;
    if (range.count == 0 || range.first >= register_count || range.count > register_count - range.first ||
        context.varyings.index_ranges.size() == most_ranges)
        malformed("the index range does not fit the {} registers", register_count);
    context.varyings.index_ranges.push_back(range);
}

Components fetch_input(Context& context, const Operand& source, uint32_t mask) {
    const Stage stage = context.module.properties.stage;
    if (source.type() == RegisterType::patch_constant && stage == Stage::hull) {
        return fetch_indexed(context, source, mask, [&](uint32_t index) {
            return select_components(source, mask, [&](uint32_t component) {
                return context.variables.get(output_slot(index) + component);
            });
        });
    }
    const ValueId vertex = source.index_count() > 1 && context.module.properties.has_input_vertices()
                               ? index_value(context, source.indices[0])
                               : ValueId::none;
    return fetch_elements(
        context, range_type(source) == RegisterType::input ? context.varyings.inputs : context.varyings.other_inputs,
        source, mask,
        [&](ElementId element, uint32_t component) { return context.interface.load(element, component, vertex); });
}

void store_indexed_output(Context& context, const Operand& destination, const Components& components) {
    const IndexRange range = index_range_of(context, destination);
    const ValueId index = index_value(context, destination.indices[0]);
    if (const std::optional<uint32_t> known = known_register(context, index, range)) {
        store_slots(context, output_slot(*known), destination.mask, components);
        return;
    }
    for (uint32_t candidate = range.first; candidate < range.first + range.count; ++candidate) {
        const Slot first = output_slot(candidate);
        Components old;
        for (uint32_t i = 0; i < 4; ++i) {
            if (destination.mask >> i & 1)
                old.add(context.variables.get(first + i));
        }
        store_slots(
            context, first, destination.mask,
            choose(context, context.builder.compare(Op::ieq, index, context.builder.uint(candidate)), components, old));
    }
}

void store_outputs(Context& context, uint32_t stream, bool is_patch) {
    for (const auto [element, first_slot] : context.varyings.outputs) {
        if (context.interface[element].stream != stream || context.interface[element].is_patch != is_patch)
            continue;
        const Type type = context.interface[element].type;
        Components components;
        for (uint32_t i = 0; i < type.count(); ++i)
            components.add(context.variables.get(first_slot + i));
        if (!std::all_of(components.begin(), components.end(), RegisterFile::is_unwritten))
            context.interface.store(element, 0, context.registers.read(components, type.signless().scalar()));
    }
}

void translate_evaluation(Context& context, Op op) {
    const Operand& input = context.operand(1);
    if (input.type() != RegisterType::input)
        malformed("the source is not an input register");
    ValueId where = ValueId::none;
    if (op == Op::load_at_sample) {
        where = read_uint(context, 2);
    } else if (op == Op::load_at_offset) {
        const ValueId x = read_uint(context, 2);
        where = snapped_offset(context.builder, x, read_operand(context, 2, 0b10, Scalar::u32));
    }

    const Components components = fetch_elements(
        context, context.varyings.inputs, input, context.result_mask(0), [&](ElementId element, uint32_t component) {
            return context.interface.interpolate(element, component, op, where);
        });
    write_result(context, 0, apply_modifiers(context, input, context.registers.read(components, Scalar::f32)));
}

} // namespace d3dspv::tpf
