#pragma once

#include "vsir/builder.h"

#include <algorithm>

namespace d3dspv::vsir {

/// One component of a register. A reader numbers them as it likes.
using Slot = uint32_t;

/// Builds SSA form while the code is read, by knowing which lane of which value each slot holds. A move is then
/// free, values keep the type they were made with, and a comparison stays a bool until it is read as a number.
class RegisterFile {
public:
    /// What some slots held at one point.
    enum class Snapshot : uint32_t {};
    enum class MeetingId : uint32_t {};

    /// An edge, which need not exist yet, and the slots' contents on it.
    struct Incoming {
        BlockId source;
        uint32_t edge;
        Snapshot contents;
    };

    RegisterFile(Builder& builder, uint32_t slot_count) : builder_(builder), slots_(slot_count) {}

    void grow_to(uint32_t count) { slots_.resize(std::max(slot_count(), count)); }
    uint32_t slot_count() const { return size32(slots_); }
    Component& operator[](Slot slot) { return slots_[slot]; }
    static bool is_unwritten(Component lane) { return lane == Component{}; }

    /// The lanes as one value of u32 or f32, or of bool if they all are.
    ValueId read(const Components& lanes, Scalar scalar);
    /// The type that the lanes were made with. Scalar::none if any would do; u32 if they differ.
    Scalar natural_scalar(const Components& lanes) const;
    bool are_bools(const Components& lanes) const;

    Snapshot save(std::span<const Slot> slots);
    void restore(std::span<const Slot> slots, Snapshot snapshot);
    /// Gives the slots what they hold where these edges meet.
    MeetingId meet(BlockId block, std::span<const Slot> slots, std::vector<Incoming> edges);
    Incoming& first_edge(MeetingId meeting) { return meetings_[meeting].edges[0]; }
    /// Likewise for a loop header, whose back edge is added later.
    MeetingId begin_loop(BlockId header, std::span<const Slot> slots, Incoming entry);
    void end_loop(MeetingId meeting, Incoming back_edge) { meetings_[meeting].edges.push_back(back_edge); }

    /// Gives the phis that were read their operands. All edges must exist by now.
    void finish();

private:
    /// A phi that may be needed. Most are never read; the others take the type of their first reader.
    /// A slot that holds join n has the lane {ValueId::none, n + 1}.
    struct Join {
        MeetingId meeting;
        /// Among the slots of the meeting's snapshots.
        uint32_t position;
        ValueId phi = ValueId::none;
        uint32_t first_operand = 0;
    };

    struct Meeting {
        BlockId block;
        std::vector<Incoming> edges;
        IdRange<uint32_t> joins;
    };

    ValueId read_mixed(const Components& lanes, Scalar scalar);
    Component add_join(MeetingId meeting, uint32_t position);
    Component resolve(Component lane, Scalar scalar);
    ValueId convert(ValueId value, Scalar scalar);
    Component saved(Snapshot snapshot, uint32_t position) const { return snapshots_[number(snapshot) + position]; }
    void attach_phis(const Meeting& meeting, std::span<const ValueId> operands);

    Builder& builder_;
    std::vector<Component> slots_;
    FlatVector<Component> snapshots_;
    FlatVector<Join> joins_;
    IdVector<MeetingId, Meeting> meetings_;
    FlatVector<uint32_t> read_joins_;
};

} // namespace d3dspv::vsir
