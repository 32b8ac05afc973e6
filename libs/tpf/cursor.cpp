#include "tpf/cursor.h"

#include "tpf/temps.h"

namespace d3dspv::tpf {

using namespace vsir;
using Step = Walker::Step;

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
    context.cursor.write_sets.begin(context.registers.slot_count());
    for (uint32_t depth = 1; depth > 0;) {
        const Step step = ahead.next(instruction, true);
        const bool closes = step == Step::end || closes_construct(step, instruction.opcode);
        if (closes && (step == Step::end) != (is_phase && depth == 1))
            malformed("an if, a loop or a switch does not end where it began");
        if (closes) {
            context.cursor.write_sets.close();
            --depth;
        } else if (opens_construct(step, instruction.opcode)) {
            context.cursor.write_sets.open();
            ++depth;
        } else {
            for (uint32_t i = 0; i < instruction.operand_count; ++i) {
                if (instruction.operands[i].type() == RegisterType::temp)
                    slot_of_temp(context, instruction.operands[i]);
                note_write(context.cursor.write_sets, instruction.operands[i]);
            }
        }
    }
}

std::span<const Slot> next_write_set(Context& context) {
    if (!context.flow.is_nested())
        scan_writes(context, false);
    return context.cursor.write_sets.take_next();
}

} // namespace d3dspv::tpf
