#pragma once

#include "vsir/builder.h"

#include <algorithm>

namespace d3dspv::vsir {

/// One component of a register. Each reader chooses its own numbering.
using Slot = uint32_t;

/// Builds SSA form while the code is read, by tracking which component of which value each slot holds. A move therefore
/// emits nothing, a value keeps its original type, and a comparison stays a bool until it is read as a number.
class RegisterFile {
public:
    /// The values that some register components had at one point, saved so that another path can start from them.
    enum class Snapshot : uint32_t {};
    enum class MeetingId : uint32_t {};

    /// An edge, which need not exist yet, and the contents of the slots on that edge.
    struct Incoming {
        BlockId source;
        uint32_t edge;
        Snapshot contents;
    };

    RegisterFile(Builder& builder, uint32_t slot_count) : builder_(builder), slots_(slot_count) {}

    void grow_to(uint32_t count) { slots_.resize(std::max(slot_count(), count)); }
    uint32_t slot_count() const { return size32(slots_); }
    Component& operator[](Slot slot) { return slots_[slot]; }
    static bool is_unwritten(Component component) { return component == Component{}; }

    /// Returns the components as one value of u32 or f32. It may be of bool if they all are bools.
    ValueId read(const Components& components, Scalar scalar);
    /// Does the same for the register whose x is `first`, through a swizzle with two bits for each position of the
    /// mask.
    ValueId read_register(Slot first, uint32_t swizzle, uint32_t mask, Scalar scalar);
    /// Returns the type that the components were computed in: Scalar::none if any type would do, or u32 if they differ.
    Scalar natural_scalar(const Components& components) const;
    bool are_bools(const Components& components) const;
    /// Whether each component is a bool, or a constant with no bits or all bits set. Only these can be read as bools.
    bool are_masks(const Components& components) const;

    Snapshot save(std::span<const Slot> slots);
    void restore(std::span<const Slot> slots, Snapshot snapshot);
    /// Merges the slots' contents at a block where these edges join.
    MeetingId meet(BlockId block, std::span<const Slot> slots, std::vector<Incoming> edges);
    Incoming& first_edge(MeetingId meeting) { return meetings_[meeting].edges[0]; }
    /// Does the same for a loop header, whose back edge end_loop() adds later.
    MeetingId begin_loop(BlockId header, std::span<const Slot> slots, Incoming entry);
    void end_loop(MeetingId meeting, Incoming back_edge) { meetings_[meeting].edges.push_back(back_edge); }

    /// Fills in the operands of the phis that were read. All edges must exist by now.
    void finish();

private:
    /// A phi that may be needed. Most are never read, and the others take the type of their first read. A slot that
    /// holds join n has the component {ValueId::none, n + 1}.
    struct Join {
        MeetingId meeting;
        /// The index of its slot in the meeting's snapshots.
        uint32_t position;
        ValueId phi = ValueId::none;
        uint32_t first_operand = 0;
    };

    struct Meeting {
        BlockId block;
        std::vector<Incoming> edges;
        IdRange<uint32_t> joins;
    };

    ValueId read_mixed(const Components& components, Scalar scalar);
    Component add_join(MeetingId meeting, uint32_t position);
    Component resolve(Component component, Scalar scalar);
    ValueId convert(ValueId value, Scalar scalar);
    Component saved(Snapshot snapshot, uint32_t position) const { return snapshots_[number(snapshot) + position]; }
    void attach_phis(const Meeting& meeting, std::span<const ValueId> operands);

    Builder& builder_;
    FlatVector<Component> slots_;
    FlatVector<Component> snapshots_;
    FlatVector<Join> joins_;
    IdVector<MeetingId, Meeting> meetings_;
    FlatVector<uint32_t> read_joins_;
};

} // namespace d3dspv::vsir
