// Reading inputs and writing outputs, directly or through a computed index.
#include "tpf/translator.h"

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

} // namespace

void Translator::declare_index_range() {
    const IndexRange range{range_type(operand(0)), register_index(operand(0)).offset, instruction_.literal(0)};
    constexpr size_t most_ranges = size_t{2} * 4 * register_count;
    if (range.count == 0 || range.first >= register_count || range.count > register_count - range.first ||
        index_ranges_.size() == most_ranges)
        malformed("the index range does not fit the {} registers", register_count);
    index_ranges_.push_back(range);
}

Translator::IndexRange Translator::index_range_of(const Operand& indexed) const {
    const IndexRange* nearest = nullptr;
    uint32_t first = register_count;
    uint32_t end = 0;
    for (const IndexRange& range : index_ranges_) {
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
std::optional<uint32_t> Translator::known_register(ValueId index, const IndexRange& range) const {
    const uint64_t known = known_bits(module_, index).value_or(register_count);
    const bool is_inside = module_.properties.stage == Stage::hull ? known < register_count : range.contains(known);
    return is_inside ? std::optional(static_cast<uint32_t>(known)) : std::nullopt;
}

/// Reads a register whose index may be dynamic. Each register is a separate variable, so the code selects among all
/// registers of the range. An index past the range reads zero.
template <typename FetchRegister>
Components Translator::fetch_indexed(const Operand& source, uint32_t mask, FetchRegister fetch_register) {
    const Index& subscript = register_index(source);
    if (!subscript.is_relative()) {
        if (subscript.offset >= register_count)
            malformed("there is no register {}{}", register_name(source.type()), subscript.offset);
        return fetch_register(subscript.offset);
    }
    const ValueId index = index_value(subscript);
    const IndexRange range = index_range_of(source);
    if (const std::optional<uint32_t> known = known_register(index, range))
        return fetch_register(*known);
    Components chosen = select_components(source, mask, [](uint32_t) { return Component{}; });
    for (uint32_t candidate = range.first; candidate < range.first + range.count; ++candidate) {
        const Components components = fetch_register(candidate);
        if (!std::all_of(components.begin(), components.end(), RegisterFile::is_unwritten))
            chosen = choose(builder_.compare(Op::ieq, index, builder_.uint(candidate)), components, chosen);
    }
    return chosen;
}

/// Reads components of signature elements. A component that belongs to no element reads as zero.
template <typename LoadComponent>
Components Translator::fetch_elements(const ElementMap& map, const Operand& source, uint32_t mask,
                                      LoadComponent load_component) {
    return fetch_indexed(source, mask, [&](uint32_t index) {
        return select_components(source, mask, [&](uint32_t component) {
            const ElementId element = map[index][component].element;
            return element == ElementId::none
                       ? Component{}
                       : load_component(element, component - interface_[element].first_component);
        });
    });
}

Components Translator::fetch_input(const Operand& source, uint32_t mask) {
    const Stage stage = module_.properties.stage;
    if (source.type() == RegisterType::patch_constant && stage == Stage::hull) {
        return fetch_indexed(source, mask, [&](uint32_t index) {
            return select_components(source, mask,
                                     [&](uint32_t component) { return registers_[output_slot(index) + component]; });
        });
    }
    const ValueId vertex = source.index_count() > 1 && module_.properties.has_input_vertices()
                               ? index_value(source.indices[0])
                               : ValueId::none;
    return fetch_elements(
        range_type(source) == RegisterType::input ? inputs_ : other_inputs_, source, mask,
        [&](ElementId element, uint32_t component) { return interface_.load(element, component, vertex); });
}

Components Translator::choose(ValueId condition, const Components& if_true, const Components& if_false) {
    const Scalar scalar = common_scalar(if_true, if_false);
    const ValueId conditions = builder_.splat(condition, if_true.count);
    const ValueId first = registers_.read(if_true, scalar);
    return builder_.components_of(builder_.select(conditions, first, registers_.read(if_false, scalar)));
}

void Translator::store_indexed_output(const Operand& destination, const Components& components) {
    const IndexRange range = index_range_of(destination);
    const ValueId index = index_value(destination.indices[0]);
    if (const std::optional<uint32_t> known = known_register(index, range)) {
        store_slots(output_slot(*known), destination.mask, components);
        return;
    }
    for (uint32_t candidate = range.first; candidate < range.first + range.count; ++candidate) {
        const Slot first = output_slot(candidate);
        Components old;
        for (uint32_t i = 0; i < 4; ++i) {
            if (destination.mask >> i & 1)
                old.add(registers_[first + i]);
        }
        store_slots(first, destination.mask,
                    choose(builder_.compare(Op::ieq, index, builder_.uint(candidate)), components, old));
    }
}

void Translator::store_outputs(uint32_t stream, bool is_patch) {
    for (const auto [element, first_slot] : outputs_) {
        if (interface_[element].stream != stream || interface_[element].is_patch != is_patch)
            continue;
        const Type type = interface_[element].type;
        Components components;
        for (uint32_t i = 0; i < type.count(); ++i)
            components.add(registers_[first_slot + i]);
        if (!std::all_of(components.begin(), components.end(), RegisterFile::is_unwritten))
            interface_.store(element, 0, registers_.read(components, type.signless().scalar()));
    }
}

void Translator::translate_evaluation(Op op) {
    const Operand& input = operand(1);
    if (input.type() != RegisterType::input)
        malformed("the source is not an input register");
    ValueId where = ValueId::none;
    if (op == Op::load_at_sample) {
        where = read_uint(2);
    } else if (op == Op::load_at_offset) {
        const ValueId x = read_uint(2);
        where = snapped_offset(builder_, x, read(2, 0b10, Scalar::u32));
    }

    const Components components =
        fetch_elements(inputs_, input, result_mask(0), [&](ElementId element, uint32_t component) {
            return interface_.interpolate(element, component, op, where);
        });
    write(0, apply_modifiers(input, registers_.read(components, Scalar::f32)));
}

} // namespace d3dspv::tpf
