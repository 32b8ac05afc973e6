#pragma once

#include "vsir/builder.h"

namespace d3dspv::tpf {

/// One component of a temporary or output register.
using Slot = uint32_t;

/// The components of an operand, packed to the front.
struct Lanes {
    std::array<vsir::Lane, 4> items;
    uint32_t count = 0;

    void add(vsir::Lane lane) { items[count++] = lane; }
    const vsir::Lane* begin() const { return items.data(); }
    const vsir::Lane* end() const { return items.data() + count; }
};

/// Builds SSA form while the code is read, by knowing which lane of which value each slot holds. A move is then
/// free, values keep the type they were made with, and a comparison stays a bool until it is read as a number.
class RegisterFile {
public:
    static constexpr uint32_t output_count = 32;
    /// Depth, coverage and the stencil reference are kept as three components of one more output register.
    static constexpr uint32_t special_outputs = output_count;
    static constexpr Slot output_slot(uint32_t index) { return 4 * index; }
    static constexpr Slot temp_slot(uint32_t index) { return 4 * (special_outputs + 1 + index); }

    /// What some slots held at one point.
    enum class Snapshot : uint32_t {};
    enum class MeetingId : uint32_t {};

    /// An edge, which need not exist yet, and the slots' contents on it.
    struct Incoming {
        vsir::BlockId source;
        uint32_t edge;
        Snapshot contents;
    };

    explicit RegisterFile(vsir::Builder& builder) : builder_(builder), slots_(temp_slot(0)) {}

    void declare_temps(uint32_t count);
    uint32_t slot_count() const { return size32(slots_); }
    vsir::Lane& operator[](Slot slot) { return slots_[slot]; }
    static bool is_unwritten(vsir::Lane lane) { return lane == vsir::Lane{}; }

    /// The lanes as one value of u32 or f32, or of bool if they all are.
    vsir::ValueId read(const Lanes& lanes, vsir::Scalar scalar);
    /// The type that the lanes were made with. Scalar::none if any would do; u32 if they differ.
    vsir::Scalar natural_scalar(const Lanes& lanes) const;
    bool are_bools(const Lanes& lanes) const;

    Snapshot save(std::span<const Slot> slots);
    void restore(std::span<const Slot> slots, Snapshot snapshot);
    /// Gives the slots what they hold where these edges meet.
    MeetingId meet(vsir::BlockId block, std::span<const Slot> slots, std::vector<Incoming> edges);
    Incoming& first_edge(MeetingId meeting) { return meetings_[meeting].edges[0]; }
    /// Likewise for a loop header, whose back edge is added later.
    MeetingId begin_loop(vsir::BlockId header, std::span<const Slot> slots, Incoming entry);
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
        vsir::ValueId phi = vsir::ValueId::none;
        uint32_t first_operand = 0;
    };

    struct Meeting {
        vsir::BlockId block;
        std::vector<Incoming> edges;
        IdRange<uint32_t> joins;
    };

    vsir::Lane add_join(MeetingId meeting, uint32_t position);
    vsir::Lane resolve(vsir::Lane lane, vsir::Scalar scalar);
    vsir::ValueId convert(vsir::ValueId value, vsir::Scalar scalar);
    vsir::Lane saved(Snapshot snapshot, uint32_t position) const { return snapshots_[number(snapshot) + position]; }
    void attach_phis(const Meeting& meeting, std::span<const vsir::ValueId> operands);

    vsir::Builder& builder_;
    std::vector<vsir::Lane> slots_;
    std::vector<vsir::Lane> snapshots_;
    std::vector<Join> joins_;
    IdVector<MeetingId, Meeting> meetings_;
    std::vector<uint32_t> read_joins_;
};

} // namespace d3dspv::tpf
