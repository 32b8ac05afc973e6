#include "tpf/cursor.h"

#include "tpf/temps.h"

namespace d3dspv::tpf {

using namespace vsir;
using Step = Walker::Step;

namespace {

/// Counts the edge that an instruction adds to a join. The edge into a case costs as much as a break.
void note_jump(WriteSets& sets, Opcode opcode) {
    switch (opcode) {
    case Opcode::case_:
    case Opcode::break_:
    case Opcode::breakc: sets.note_jump(WriteSets::break_); break;
    case Opcode::continue_:
    case Opcode::continuec: sets.note_jump(WriteSets::continue_); break;
    case Opcode::ret:
    case Opcode::retc: sets.note_jump(WriteSets::return_); break;
    default: break;
    }
}

void close_write_set(WriteSets& sets, Step step, Opcode opcode) {
    if (step != Step::instruction)
        sets.close({WriteSets::break_, WriteSets::return_});
    else if (opcode == Opcode::endloop)
        sets.close({WriteSets::break_, WriteSets::continue_});
    else if (opcode == Opcode::endswitch)
        sets.close({WriteSets::break_});
    else
        sets.close();
}

} // namespace

void skip_unreachable(Context& context) {
    for (uint32_t depth = 0; context.cursor.step != Step::end; advance(context)) {
        if (opens_construct(context.cursor.step, context.instruction.opcode)) {
            ++depth;
            if (context.flow.is_nested())
                context.cursor.write_sets.take_next();
        } else if (closes_construct(context.cursor.step, context.instruction.opcode)) {
            --depth;
        }
        if (depth == 0)
            return;
    }
}

void scan_writes(Context& context, bool is_phase) {
    Walker ahead = context.cursor.walker;
    Instruction instruction{};
    WriteSets& sets = context.cursor.write_sets;
    sets.begin(context.registers.slot_count());
    for (uint32_t depth = 1; depth > 0;) {
        for (TempWrite write = ahead.skip_temp_write(); write.mask != 0; write = ahead.skip_temp_write())
            note_register(sets, slot_of_temp(context, write.index), write.mask);
        const Step step = ahead.next(instruction, true);
        const bool closes = step == Step::end || closes_construct(step, instruction.opcode);
        if (closes && (step == Step::end) != (is_phase && depth == 1))
            malformed("an if, a loop or a switch does not end where it began");
        if (closes) {
            close_write_set(sets, step, instruction.opcode);
            --depth;
        } else if (opens_construct(step, instruction.opcode)) {
            if (step == Step::start_of_body)
                sets.note_jump(WriteSets::break_);
            sets.open();
            ++depth;
        } else if (instruction.operand_count == 0) {
            note_jump(sets, instruction.opcode);
        } else {
            for (uint32_t i = 0; i < instruction.operand_count; ++i) {
                if (instruction.operands[i].type() == RegisterType::temp)
                    slot_of_temp(context, instruction.operands[i]);
                note_write(sets, instruction.operands[i]);
            }
        }
    }
    if (sets.is_crowded())
        context.variables.adopt(sets.all_written());
}

std::span<const Slot> next_write_set(Context& context) {
    if (!context.flow.is_nested())
        scan_writes(context, false);
    return context.cursor.write_sets.take_next();
}

} // namespace d3dspv::tpf
