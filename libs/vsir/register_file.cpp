#include "vsir/register_file.h"

#include <algorithm>

namespace d3dspv::vsir {

/// A slot that was never written reads as zero.
Component RegisterFile::resolve(Component lane, Scalar scalar) {
    if (is_unwritten(lane))
        return {builder_.constant(Type(scalar), 0), 0};
    Join& join = joins_[lane.index - 1];
    if (join.phi == ValueId::none) {
        join.phi = builder_.module().add_phi(Type(scalar));
        read_joins_.push_back(lane.index - 1);
    }
    return {join.phi, 0};
}

ValueId RegisterFile::convert(ValueId value, Scalar scalar) {
    const Type type = builder_.type_of(value);
    if (type.is_bool()) {
        const Type mask = type.with_scalar(Scalar::u32);
        value = builder_.reuse_or_emit(Op::select, mask,
                                       {value, builder_.constant(mask, 0xffffffff), builder_.constant(mask, 0)});
    }
    return builder_.bitcast(type.with_scalar(scalar), value);
}

/// Most reads are of one value that has the right type already.
ValueId RegisterFile::read(const Components& lanes, Scalar scalar) {
    const ValueId value = lanes.items[0].value;
    const Instruction& source = builder_.module().values[value];
    if (source.type.scalar() != scalar)
        return read_mixed(lanes, scalar);
    if (lanes.count == 1)
        return source.type.count() == 1 ? value : builder_.extract(value, lanes.items[0].index);
    uint32_t pattern = lanes.items[0].index;
    for (uint32_t i = 1; i < lanes.count; ++i) {
        if (lanes.items[i].value != value)
            return read_mixed(lanes, scalar);
        pattern |= lanes.items[i].index << (8 * i);
    }
    if (source.type.count() == 1 || source.is_constant())
        return builder_.gather_components(std::span(lanes.items).first(lanes.count));
    return builder_.swizzle(value, pattern, lanes.count);
}

[[gnu::noinline]] ValueId RegisterFile::read_mixed(const Components& lanes, Scalar scalar) {
    std::array<Component, 4> typed;
    ValueId source = ValueId::none;
    ValueId converted = ValueId::none;
    for (uint32_t i = 0; i < lanes.count; ++i) {
        const Component lane = lanes.items[i].value == ValueId::none ? resolve(lanes.items[i], scalar) : lanes.items[i];
        if (lane.value != source) {
            source = lane.value;
            converted = builder_.type_of(source).scalar() == scalar ? source : convert(source, scalar);
        }
        typed[i] = {converted, lane.index};
    }
    return builder_.gather_components(std::span(typed).first(lanes.count));
}

Scalar RegisterFile::natural_scalar(const Components& lanes) const {
    Scalar natural = Scalar::none;
    for (const Component& lane : lanes) {
        const bool is_join = lane.value == ValueId::none && !is_unwritten(lane);
        const Instruction& source = builder_.module().values[is_join ? joins_[lane.index - 1].phi : lane.value];
        if (source.type.is_none() || source.is_constant())
            continue;
        if (source.type.scalar() != Scalar::f32)
            return Scalar::u32;
        natural = Scalar::f32;
    }
    return natural;
}

bool RegisterFile::are_bools(const Components& lanes) const {
    return std::all_of(lanes.begin(), lanes.end(),
                       [&](const Component& lane) { return builder_.type_of(lane.value).is_bool(); });
}

RegisterFile::Snapshot RegisterFile::save(std::span<const Slot> slots) {
    const Snapshot snapshot{size32(snapshots_)};
    limits::operands.check(snapshots_.size() + slots.size());
    Component* lane = snapshots_.extend(size32(slots));
    for (const Slot slot : slots)
        *lane++ = slots_[slot];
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
