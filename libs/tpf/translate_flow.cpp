#include "tpf/reader.h"
#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// The densest code comes close to these. Room that is not used is never touched, whereas moving an array touches it
/// all.
constexpr size_t bytes_per_value = 4;
constexpr size_t bytes_per_operand = 2;

constexpr uint32_t library_type = 0xfff0;

Stage stage_of(ProgramType type) {
    switch (type) {
    case ProgramType::pixel: return Stage::pixel;
    case ProgramType::vertex: return Stage::vertex;
    case ProgramType::compute: return Stage::compute;
    case ProgramType::geometry: unsupported("the geometry stage");
    case ProgramType::hull: unsupported("the hull stage");
    case ProgramType::domain: unsupported("the domain stage");
    default:
        if (number(type) == library_type)
            unsupported("a library for the shader model 5 linker");
        malformed("program type {:#x} is unknown", number(type));
    }
}

bool opens_construct(Opcode opcode) {
    return opcode == Opcode::if_ || opcode == Opcode::loop || opcode == Opcode::switch_;
}

bool closes_construct(Opcode opcode) {
    return opcode == Opcode::endif || opcode == Opcode::endloop || opcode == Opcode::endswitch;
}

bool is_case(Opcode opcode) {
    return opcode == Opcode::case_ || opcode == Opcode::default_;
}

} // namespace

Module read(const container::Container& container, const container::Part& code) {
    return Translator(container, code).run();
}

Translator::Translator(const container::Container& container, const container::Part& code)
    : decoder_(code), signatures_(container::read_signatures(container)) {
    module_.values.reserve(code.data.size() / bytes_per_value);
    module_.operand_pool.reserve(code.data.size() / bytes_per_operand);
}

Module Translator::run() {
    try {
        module_.properties.stage = stage_of(decoder_.program_type());
        module_.properties.model_major = decoder_.major_version();
        module_.properties.model_minor = decoder_.minor_version();
        if (decoder_.major_version() != 4 && decoder_.major_version() != 5)
            unsupported("shader model {} in DXBC", decoder_.major_version());
        translate_code();
    } catch (Error& error) {
        error.add_place(decoder_.place());
        throw;
    }
    flow_.finish();
    return std::move(module_);
}

void Translator::translate_code() {
    const auto next = [&] {
        if (decoder_.at_end())
            return false;
        decoder_.next(instruction_);
        return true;
    };
    bool has_more = next();
    while (has_more && translate_declaration())
        has_more = next();
    declare_signatures();
    check_properties(module_.properties);

    for (; has_more; has_more = next()) {
        const Opcode opcode = instruction_.opcode;
        if (!flow_.is_reachable() && !closes_construct(opcode) && !is_case(opcode) && opcode != Opcode::else_)
            skip_unreachable();
        else if (!translate_arithmetic() && !translate_flow() && !translate_texture_access() &&
                 !translate_memory_access())
            unsupported("the instruction {}{}", info(opcode).mnemonic,
                        info(opcode).mnemonic.starts_with("dcl") ? " among the code" : "");
        previous_opcode_ = opcode;
    }
    if (flow_.is_reachable())
        end_shader();
}

/// Passes over the current instruction, and over the whole of a construct that it opens.
void Translator::skip_unreachable() {
    for (uint32_t depth = 0;; decoder_.next(instruction_)) {
        if (opens_construct(instruction_.opcode)) {
            ++depth;
            if (flow_.is_nested())
                write_sets_.take_next();
        } else if (closes_construct(instruction_.opcode)) {
            --depth;
        }
        if (depth == 0 || decoder_.at_end())
            return;
    }
}

/// Looks ahead from just inside an outermost construct to its end.
void Translator::scan_writes() {
    Decoder ahead = decoder_;
    Instruction instruction;
    for (write_sets_.begin(registers_.slot_count()); write_sets_.is_open();) {
        if (ahead.at_end())
            malformed("the code ends inside an if, a loop or a switch");
        ahead.next_destinations(instruction);
        if (opens_construct(instruction.opcode))
            write_sets_.open();
        else if (closes_construct(instruction.opcode))
            write_sets_.close();
        for (uint32_t i = 0; i < instruction.operand_count; ++i)
            note_write(write_sets_, instruction.operands[i]);
    }
}

std::span<const Slot> Translator::next_write_set() {
    if (!flow_.is_nested())
        scan_writes();
    return write_sets_.take_next();
}

ValueId Translator::tested_condition() {
    return read_condition(0, 1);
}

void Translator::end_shader() {
    store_outputs();
    flow_.end_shader();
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
            malformed("its label is not a literal");
        flow_.begin_case(operand(0).immediate[0], is_case(previous_opcode_));
        break;
    case Opcode::default_: flow_.begin_case(std::nullopt, is_case(previous_opcode_)); break;
    case Opcode::endswitch: flow_.end_switch(); break;
    case Opcode::break_: flow_.leave(ValueId::none, true); break;
    case Opcode::breakc: flow_.leave(tested_condition(), sense); break;
    case Opcode::continue_: flow_.repeat(ValueId::none, true); break;
    case Opcode::continuec: flow_.repeat(tested_condition(), sense); break;
    case Opcode::ret: end_shader(); break;
    case Opcode::retc:
        flow_.begin_if(tested_condition(), sense, {});
        end_shader();
        flow_.end_if();
        break;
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
    case Opcode::nop: break;
    default: return false;
    }
    return true;
}

} // namespace d3dspv::tpf
