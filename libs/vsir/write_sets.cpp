#include "vsir/write_sets.h"

namespace d3dspv::vsir {

void WriteSets::begin(uint32_t slot_count) {
    sets_.clear();
    slots_.clear();
    written_.clear();
    next_ = 0;
    stamps_.resize(slot_count);
    open();
}

std::span<const Slot> WriteSets::take_next() {
    const Slice set = sets_[next_++];
    return std::span(slots_).subspan(set.first, set.count);
}

void WriteSets::open() {
    limits::nesting.check(open_.size() + 1);
    open_.push_back({size32(sets_), size32(written_)});
    sets_.push_back({});
}

/// Closes a construct. Its writes, without duplicates, also count as writes of the enclosing construct.
void WriteSets::close() {
    const auto [index, first_write] = open_.back();
    open_.pop_back();
    ++stamp_;
    uint32_t end = first_write;
    for (uint32_t i = first_write; i < written_.size(); ++i) {
        if (std::exchange(stamps_[written_[i]], stamp_) != stamp_)
            written_[end++] = written_[i];
    }
    written_.resize(end);
    sets_[index] = {size32(slots_), end - first_write};
    limits::operands.check(slots_.size() + sets_[index].count);
    slots_.insert(slots_.end(), written_.begin() + first_write, written_.end());
}

} // namespace d3dspv::vsir
