#pragma once

#include "vsir/register_file.h"

namespace d3dspv::vsir {

/// Records which slots each if, loop, switch and call writes. Only those slots are saved and merged, so the cost of a
/// construct depends on its contents and not on how many registers the shader declares. A reader fills this in by
/// scanning ahead over an outermost construct.
class WriteSets {
public:
    /// The kinds of jump that can leave a construct early. Each is one more edge on which the construct's slots merge.
    enum Jump : uint8_t { break_, continue_, return_ };

    /// With `may_give_up`, the reader must be ready for is_crowded().
    explicit WriteSets(bool may_give_up = false) : may_give_up_(may_give_up) {}

    /// Forgets the earlier sets, and opens the outermost construct.
    void begin(uint32_t slot_count);
    void open();
    /// `caught` lists the jumps that end at this construct. The others go on to the enclosing one.
    void close(std::initializer_list<Jump> caught = {});
    bool is_open() const { return !open_.empty(); }
    /// The slot may be past the count that begin() was given.
    void note_write(Slot slot) {
        if (slot >= stamps_.size()) [[unlikely]]
            stamps_.resize(slot + 1);
        written_.push_back(slot);
    }

    void note_jump(Jump jump) { ++open_.back().jumps[jump]; }

    /// Whether the phis could need far more operands than the scanned code has writes, as when a loop has hundreds of
    /// breaks and hundreds of registers. Every set is then empty, and the reader must keep all_written() in variables.
    bool is_crowded() const { return is_crowded_; }
    /// Returns the slots that the outermost construct writes.
    std::span<const Slot> all_written() const { return {written_.data(), written_.size()}; }

    /// Returns the set of the next construct, in the order in which the constructs open.
    std::span<const Slot> take_next();

private:
    struct OpenConstruct {
        uint32_t index;
        /// The index in written_ of its first write.
        uint32_t first_write;
        std::array<uint32_t, 3> jumps{};
    };

    void remove_repeats(uint32_t first_write);

    FlatVector<Slice> sets_;
    std::vector<Slot> slots_;
    uint32_t next_ = 0;

    FlatVector<OpenConstruct> open_;
    FlatVector<Slot> written_;
    /// For each slot, the stamp of the last set that listed it.
    std::vector<uint32_t> stamps_;
    uint32_t stamp_ = 0;

    bool may_give_up_;
    bool is_crowded_ = false;
    /// The writes that have been removed from written_ as repeats.
    uint64_t repeat_count_ = 0;
    /// The most operands that the phis of the closed constructs can have.
    uint64_t operand_count_ = 0;
};

} // namespace d3dspv::vsir
