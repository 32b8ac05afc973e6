#include "tpf/write_sets.h"

namespace d3dspv::tpf {

std::optional<Slot> special_output_slot(RegisterType type) {
    constexpr Slot first = RegisterFile::output_slot(RegisterFile::special_outputs);
    switch (type) {
    case RegisterType::depth:
    case RegisterType::depth_greater_equal:
    case RegisterType::depth_less_equal: return first;
    case RegisterType::output_coverage: return first + 1;
    case RegisterType::stencil_ref: return first + 2;
    default: return std::nullopt;
    }
}

void WriteSets::scan(Decoder& decoder, uint32_t slot_count) {
    sets_.clear();
    slots_.clear();
    written_.clear();
    next_ = 0;
    stamps_.resize(slot_count);

    const Decoder start = decoder;
    Instruction instruction;
    open();
    while (!open_.empty()) {
        if (decoder.at_end())
            malformed("the code ends inside an if, a loop or a switch");
        decoder.next_destinations(instruction);
        switch (instruction.opcode) {
        case Opcode::if_:
        case Opcode::loop:
        case Opcode::switch_: open(); break;
        case Opcode::endif:
        case Opcode::endloop:
        case Opcode::endswitch: close(); break;
        default:
            for (uint32_t i = 0; i < instruction.operand_count; ++i)
                note_write(instruction.operands[i]);
        }
    }
    decoder = start;
}

std::span<const Slot> WriteSets::take_next() {
    const vsir::Slice set = sets_[next_++];
    return std::span(slots_).subspan(set.first, set.count);
}

void WriteSets::open() {
    limits::nesting.check(open_.size() + 1);
    open_.push_back({size32(sets_), size32(written_)});
    sets_.emplace_back();
}

/// Leaves the construct's writes, without repeats, for the construct around it.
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

/// A register that does not exist is left for the translation to refuse.
void WriteSets::note_write(const Operand& destination) {
    const auto note_register = [&](Slot first) {
        for (uint32_t i = 0; i < 4; ++i) {
            if ((destination.mask >> i & 1) && first + i < stamps_.size())
                written_.push_back(first + i);
        }
    };
    const Index index = destination.indices[0];
    if (destination.type() == RegisterType::temp) {
        note_register(RegisterFile::temp_slot(index.offset));
    } else if (destination.type() == RegisterType::output && !index.is_relative()) {
        note_register(RegisterFile::output_slot(index.offset));
    } else if (destination.type() == RegisterType::output) {
        for (uint32_t i = 0; i < RegisterFile::output_count; ++i)
            note_register(RegisterFile::output_slot(i));
    } else if (const auto slot = special_output_slot(destination.type())) {
        written_.push_back(*slot);
    }
}

} // namespace d3dspv::tpf
