#pragma once

#include "vsir/register_file.h"

namespace d3dspv::vsir {

/// Records which slots each if, loop, switch and call writes. Only those slots are saved and merged, so the cost of a
/// construct depends on its contents and not on how many registers the shader declares. A reader fills this in by
/// scanning ahead over an outermost construct.
class WriteSets {
public:
    /// Forgets the earlier sets, and opens the outermost construct.
    void begin(uint32_t slot_count);
    void open();
    void close();
    bool is_open() const { return !open_.empty(); }
    /// The slot may be past the count that begin() was given.
    void note_write(Slot slot) {
        if (slot >= stamps_.size()) [[unlikely]]
            stamps_.resize(slot + 1);
        written_.push_back(slot);
    }

    /// Returns the set of the next construct, in the order in which the constructs open.
    std::span<const Slot> take_next();

private:
    struct OpenConstruct {
        uint32_t index;
        /// The index in written_ of its first write.
        uint32_t first_write;
    };

    FlatVector<Slice> sets_;
    std::vector<Slot> slots_;
    uint32_t next_ = 0;

    FlatVector<OpenConstruct> open_;
    FlatVector<Slot> written_;
    /// For each slot, the stamp of the last set that listed it.
    std::vector<uint32_t> stamps_;
    uint32_t stamp_ = 0;
};

} // namespace d3dspv::vsir
