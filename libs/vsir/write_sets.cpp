#include "vsir/write_sets.h"

namespace d3dspv::vsir {

/// Code is crowded if its phis could have more operands than this allowance, plus so many for each write and each
/// construct. Compiled shaders stay far below that, so they keep their phis, which drivers optimise best.
constexpr uint64_t free_phi_operands = 4096;
constexpr uint64_t phi_operands_per_write = 32;

void WriteSets::begin(uint32_t slot_count) {
    sets_.clear();
    slots_.clear();
    written_.clear();
    next_ = 0;
    is_crowded_ = false;
    repeat_count_ = operand_count_ = 0;
    stamps_.resize(slot_count);
    open();
}

std::span<const Slot> WriteSets::take_next() {
    const Slice set = sets_[next_++];
    return is_crowded_ ? std::span<const Slot>() : std::span(slots_).subspan(set.first, set.count);
}

void WriteSets::open() {
    limits::nesting.check(open_.size() + 1);
    open_.push_back({size32(sets_), size32(written_)});
    sets_.push_back({});
}

void WriteSets::remove_repeats(uint32_t first_write) {
    ++stamp_;
    uint32_t end = first_write;
    for (uint32_t i = first_write; i < written_.size(); ++i) {
        if (std::exchange(stamps_[written_[i]], stamp_) != stamp_)
            written_[end++] = written_[i];
    }
    repeat_count_ += written_.size() - end;
    written_.resize(end);
}

/// Closes a construct. Its writes, without duplicates, also count as writes of the enclosing construct.
void WriteSets::close(std::initializer_list<Jump> caught) {
    auto [index, first_write, jumps] = open_.back();
    open_.pop_back();
    // Deep nesting would make even the sets themselves quadratic, so crowded code gets only the outermost.
    if (is_crowded_ && is_open())
        return;
    remove_repeats(first_write);
    sets_[index] = {size32(slots_), written_.size() - first_write};
    limits::operands.check(slots_.size() + sets_[index].count);
    slots_.insert(slots_.end(), written_.begin() + first_write, written_.end());

    uint64_t edge_count = 2;
    for (const Jump jump : caught)
        edge_count += std::exchange(jumps[jump], 0);
    for (size_t jump = 0; jump < jumps.size() && is_open(); ++jump)
        open_.back().jumps[jump] += jumps[jump];
    operand_count_ += edge_count * sets_[index].count;
    const uint64_t size = written_.size() + repeat_count_ + sets_.size();
    if (may_give_up_ && operand_count_ > free_phi_operands + phi_operands_per_write * size)
        is_crowded_ = true;
}

} // namespace d3dspv::vsir
