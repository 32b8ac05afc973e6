// Moves through the code, and looks ahead to find which registers each construct writes.
#pragma once

#include "tpf/context.h"
#include "tpf/walker.h"
#include "vsir/write_sets.h"

namespace d3dspv::tpf {

/// The kind of call, or body of an fcall, that is being inlined.
enum class Inlined : uint8_t { call, conditional_call, interface_call, interface_body };

/// The translator's position in the code.
struct Cursor {
    explicit Cursor(const container::Part& code) : walker(code, subroutines) {}

    Subroutines subroutines;
    Walker walker;
    Walker::Step step = Walker::Step::instruction;
    /// The opcode of the previous step, which shows whether a case label directly follows another.
    Opcode previous_opcode = Opcode::nop;
    vsir::WriteSets write_sets{/*may_give_up=*/true};
    /// The calls that enclose the current step, with the innermost last.
    std::vector<Inlined> inlined;
};

inline void advance(Context& context) {
    context.cursor.step = context.cursor.walker.next(context.instruction);
}

constexpr bool opens_construct(Walker::Step step, Opcode opcode) {
    using enum Opcode;
    if (step != Walker::Step::instruction)
        return step == Walker::Step::start_of_body;
    return opcode == if_ || opcode == loop || opcode == switch_ || opcode == call || opcode == callc || opcode == fcall;
}

constexpr bool closes_construct(Walker::Step step, Opcode opcode) {
    if (step != Walker::Step::instruction)
        return step == Walker::Step::end_of_body;
    return opcode == Opcode::endif || opcode == Opcode::endloop || opcode == Opcode::endswitch;
}

constexpr bool is_case(Opcode opcode) {
    return opcode == Opcode::case_ || opcode == Opcode::default_;
}

/// Skips the current instruction. If it opens a construct, the whole construct is skipped.
void skip_unreachable(Context& context);
/// Fills the write sets by looking ahead to the end of the outermost construct that has just opened, or to the end of
/// the phase that is starting.
void scan_writes(Context& context, bool is_phase);
/// Returns the slots that the construct opened by the current step writes.
std::span<const vsir::Slot> next_write_set(Context& context);

} // namespace d3dspv::tpf
