#include "vsir/register_file.h"

#include <algorithm>

namespace d3dspv::vsir {

/// Returns a value for a slot that holds none: zero if it was never written, and otherwise the phi of its join.
Component RegisterFile::resolve(Component component, Scalar scalar) {
    if (is_unwritten(component))
        return {builder_.constant(Type(scalar), 0), 0};
    Join& join = joins_[component.index - 1];
    if (join.phi == ValueId::none) {
        join.phi = builder_.module().add_phi(Type(scalar));
        read_joins_.push_back(component.index - 1);
    }
    return {join.phi, 0};
}

/// Only a constant mask is ever converted to a bool.
ValueId RegisterFile::convert(ValueId value, Scalar scalar) {
    const Type type = builder_.type_of(value);
    if (scalar == Scalar::boolean)
        return builder_.constant(boolean, known_bits(builder_.module(), value) != 0U);
    if (type.is_bool()) {
        const Type mask = type.with_scalar(Scalar::u32);
        value = builder_.reuse_or_emit(Op::select, mask,
                                       {value, builder_.constant(mask, 0xffffffff), builder_.constant(mask, 0)});
    }
    return builder_.bitcast(type.with_scalar(scalar), value);
}

/// This is the fast path. Most reads take one value that already has the right type.
ValueId RegisterFile::read(const Components& components, Scalar scalar) {
    const ValueId value = components.items[0].value;
    const Instruction& source = builder_.module().values[value];
    if (source.type.scalar() != scalar)
        return read_mixed(components, scalar);
    if (components.count == 1)
        return source.type.count() == 1 ? value : builder_.extract(value, components.items[0].index);
    uint32_t pattern = components.items[0].index;
    for (uint32_t i = 1; i < components.count; ++i) {
        if (components.items[i].value != value)
            return read_mixed(components, scalar);
        pattern |= components.items[i].index << (8 * i);
    }
    if (source.type.count() == 1 || source.is_constant())
        return builder_.gather_components(std::span(components.items).first(components.count));
    return builder_.swizzle(value, pattern, components.count);
}

ValueId RegisterFile::read_register(Slot first, uint32_t swizzle, uint32_t mask, Scalar scalar) {
    Components components;
    for (; mask; mask &= mask - 1)
        components.add(slots_[first + (swizzle >> 2 * std::countr_zero(mask) & 3)]);
    return read(components, scalar);
}

[[gnu::noinline]] ValueId RegisterFile::read_mixed(const Components& components, Scalar scalar) {
    std::array<Component, 4> typed;
    ValueId source = ValueId::none;
    ValueId converted = ValueId::none;
    for (uint32_t i = 0; i < components.count; ++i) {
        const Component component =
            components.items[i].value == ValueId::none ? resolve(components.items[i], scalar) : components.items[i];
        if (component.value != source) {
            source = component.value;
            converted = builder_.type_of(source).scalar() == scalar ? source : convert(source, scalar);
        }
        typed[i] = {converted, component.index};
    }
    return builder_.gather_components(std::span(typed).first(components.count));
}

Scalar RegisterFile::natural_scalar(const Components& components) const {
    Scalar natural = Scalar::none;
    for (const Component& component : components) {
        const bool is_join = component.value == ValueId::none && !is_unwritten(component);
        const Instruction& source =
            builder_.module().values[is_join ? joins_[component.index - 1].phi : component.value];
        if (source.type.is_none() || source.is_constant())
            continue;
        if (source.type.scalar() != Scalar::f32)
            return Scalar::u32;
        natural = Scalar::f32;
    }
    return natural;
}

bool RegisterFile::are_bools(const Components& components) const {
    return std::all_of(components.begin(), components.end(),
                       [&](const Component& component) { return builder_.type_of(component.value).is_bool(); });
}

bool RegisterFile::are_masks(const Components& components) const {
    return std::all_of(components.begin(), components.end(), [&](const Component& component) {
        const std::optional<uint64_t> bits = known_bits(builder_.module(), component.value);
        return builder_.type_of(component.value).is_bool() || bits == 0U || bits == 0xffffffff;
    });
}

RegisterFile::Snapshot RegisterFile::save(std::span<const Slot> slots) {
    const Snapshot snapshot{size32(snapshots_)};
    limits::operands.check(snapshots_.size() + slots.size());
    Component* component = snapshots_.extend(size32(slots));
    for (const Slot slot : slots)
        *component++ = slots_[slot];
    return snapshot;
}

void RegisterFile::restore(std::span<const Slot> slots, Snapshot snapshot) {
    for (uint32_t i = 0; i < slots.size(); ++i)
        slots_[slots[i]] = saved(snapshot, i);
}

Component RegisterFile::add_join(MeetingId meeting, uint32_t position) {
    joins_.push_back({meeting, position});
    ++meetings_[meeting].joins.count;
    return {ValueId::none, size32(joins_)};
}

RegisterFile::MeetingId RegisterFile::meet(BlockId block, std::span<const Slot> slots, std::vector<Incoming> edges) {
    const MeetingId id = meetings_.add({block, std::move(edges), {size32(joins_), 0}});
    const std::vector<Incoming>& incoming = meetings_[id].edges;
    for (uint32_t i = 0; i < slots.size() && !incoming.empty(); ++i) {
        const Component first = saved(incoming[0].contents, i);
        const auto agrees = [&](const Incoming& edge) { return saved(edge.contents, i) == first; };
        slots_[slots[i]] = std::all_of(incoming.begin() + 1, incoming.end(), agrees) ? first : add_join(id, i);
    }
    return id;
}

RegisterFile::MeetingId RegisterFile::begin_loop(BlockId header, std::span<const Slot> slots, Incoming entry) {
    const MeetingId id = meetings_.add({header, {entry}, {size32(joins_), 0}});
    for (uint32_t i = 0; i < slots.size(); ++i)
        slots_[slots[i]] = add_join(id, i);
    return id;
}

void RegisterFile::finish() {
    std::vector<ValueId> operands;
    while (!read_joins_.empty()) {
        Join& join = joins_[read_joins_.back()];
        read_joins_.pop_back();
        join.first_operand = size32(operands);
        for (const Incoming& edge : meetings_[join.meeting].edges) {
            builder_.append_to(edge.source);
            operands.push_back(read({{saved(edge.contents, join.position)}, 1}, builder_.type_of(join.phi).scalar()));
        }
    }
    for (const Meeting& meeting : meetings_)
        attach_phis(meeting, operands);
}

void RegisterFile::attach_phis(const Meeting& meeting, std::span<const ValueId> operands) {
    Module& module = builder_.module();
    const auto list_for_phis = [&](auto item_for) {
        Slice list{size32(module.operand_pool), 0};
        for (const uint32_t index : meeting.joins) {
            if (joins_[index].phi != ValueId::none) {
                module.operand_pool.push_back(item_for(joins_[index]));
                ++list.count;
            }
        }
        return list;
    };
    module.blocks[meeting.block].phis = list_for_phis([](const Join& join) { return join.phi; });
    for (uint32_t i = 0; i < meeting.edges.size(); ++i) {
        const EdgeId edge = module.edges_of(meeting.edges[i].source)[meeting.edges[i].edge];
        module.edges[edge].arguments =
            list_for_phis([&](const Join& join) { return operands[join.first_operand + i]; });
    }
}

} // namespace d3dspv::vsir
