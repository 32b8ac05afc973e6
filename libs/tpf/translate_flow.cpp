#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

using Step = Walker::Step;

bool opens_construct(Step step, Opcode opcode) {
    using enum Opcode;
    if (step != Step::instruction)
        return step == Step::start_of_body;
    return opcode == if_ || opcode == loop || opcode == switch_ || opcode == call || opcode == callc || opcode == fcall;
}

bool closes_construct(Step step, Opcode opcode) {
    if (step != Step::instruction)
        return step == Step::end_of_body;
    return opcode == Opcode::endif || opcode == Opcode::endloop || opcode == Opcode::endswitch;
}

bool is_case(Opcode opcode) {
    return opcode == Opcode::case_ || opcode == Opcode::default_;
}

} // namespace

/// Translates from the current step to the end of the main program, or of the hull shader's phase.
void Translator::translate_code() {
    for (; step_ != Step::end; advance()) {
        const Opcode opcode = step_ == Step::instruction ? instruction_.opcode : Opcode::label;
        if (step_ == Step::start_of_body)
            begin_interface_body();
        else if (step_ == Step::end_of_body)
            end_body();
        else if (!flow_.is_reachable() && !closes_construct(step_, opcode) && !is_case(opcode) &&
                 opcode != Opcode::else_)
            skip_unreachable();
        else if (!translate_arithmetic() && !translate_flow() && !translate_texture_access() &&
                 !translate_memory_access() && !translate_geometry())
            malformed("{} cannot stand among the code", info(opcode).mnemonic);
        previous_opcode_ = opcode;
    }
}

/// Skips the current instruction. If it opens a construct, the whole construct is skipped.
void Translator::skip_unreachable() {
    for (uint32_t depth = 0; step_ != Step::end; advance()) {
        if (opens_construct(step_, instruction_.opcode)) {
            ++depth;
            if (flow_.is_nested())
                write_sets_.take_next();
        } else if (closes_construct(step_, instruction_.opcode)) {
            --depth;
        }
        if (depth == 0)
            return;
    }
}

/// Fills the write sets by looking ahead to the end of the outermost construct that has just opened, or to the end of
/// the phase that is starting.
void Translator::scan_writes(bool is_phase) {
    Walker ahead = walker_;
    Instruction instruction{};
    write_sets_.begin(registers_.slot_count());
    for (uint32_t depth = 1; depth > 0;) {
        const Step step = ahead.next(instruction, true);
        const bool closes = step == Step::end || closes_construct(step, instruction.opcode);
        if (closes && (step == Step::end) != (is_phase && depth == 1))
            malformed("an if, a loop or a switch does not end where it began");
        if (closes) {
            write_sets_.close();
            --depth;
        } else if (opens_construct(step, instruction.opcode)) {
            write_sets_.open();
            ++depth;
        } else {
            for (uint32_t i = 0; i < instruction.operand_count; ++i) {
                if (instruction.operands[i].type() == RegisterType::temp)
                    slot_of_temp(instruction.operands[i]);
                note_write(write_sets_, instruction.operands[i]);
            }
        }
    }
}

std::span<const Slot> Translator::next_write_set() {
    if (!flow_.is_nested())
        scan_writes(false);
    return write_sets_.take_next();
}

ValueId Translator::tested_condition() {
    return read_condition(0, 1);
}

void Translator::end_shader() {
    if (module_.properties.stage != Stage::geometry && module_.properties.stage != Stage::hull)
        store_outputs();
    flow_.end_shader();
}

void Translator::translate_return(ValueId condition, bool sense) {
    if (flow_.is_in_call()) {
        flow_.return_from_call(condition, sense);
    } else if (condition == ValueId::none) {
        end_shader();
    } else {
        flow_.begin_if(condition, sense, {});
        end_shader();
        flow_.end_if();
    }
}

bool Translator::translate_flow() {
    const bool sense = instruction_.tests_nonzero();
    switch (instruction_.opcode) {
    case Opcode::if_: {
        const ValueId condition = tested_condition();
        flow_.begin_if(condition, sense, next_write_set());
        break;
    }
    case Opcode::else_: flow_.begin_else(); break;
    case Opcode::endif: flow_.end_if(); break;
    case Opcode::loop: flow_.begin_loop(next_write_set()); break;
    case Opcode::endloop: flow_.end_loop(); break;
    case Opcode::switch_: {
        const ValueId selector = read_uint(0);
        flow_.begin_switch(selector, next_write_set());
        break;
    }
    case Opcode::case_:
        if (operand(0).type() != RegisterType::immediate32)
            malformed("the case label is not a literal");
        flow_.begin_case(operand(0).immediate[0], is_case(previous_opcode_));
        break;
    case Opcode::default_: flow_.begin_case(std::nullopt, is_case(previous_opcode_)); break;
    case Opcode::endswitch: flow_.end_switch(); break;
    case Opcode::break_: flow_.leave(ValueId::none, true); break;
    case Opcode::breakc: flow_.leave(tested_condition(), sense); break;
    case Opcode::continue_: flow_.repeat(ValueId::none, true); break;
    case Opcode::continuec: flow_.repeat(tested_condition(), sense); break;
    case Opcode::ret: translate_return(ValueId::none, true); break;
    case Opcode::retc: translate_return(tested_condition(), sense); break;
    case Opcode::call:
    case Opcode::callc:
    case Opcode::fcall: begin_call(); break;
    case Opcode::discard: {
        if (module_.properties.stage != Stage::pixel)
            malformed("only a pixel shader can discard");
        const ValueId condition = tested_condition();
        builder_.emit_guarded(sense ? condition : builder_.unary(Op::logical_not, condition), Op::discard, no_type, {});
        break;
    }
    case Opcode::customdata:
        if (instruction_.custom_data() == CustomData::immediate_constant_buffer)
            declare_immediate_constants();
        break;
    // These two only act under a debugger.
    case Opcode::abort:
    case Opcode::debug_break:
    case Opcode::nop: break;
    default: return false;
    }
    return true;
}

} // namespace d3dspv::tpf
