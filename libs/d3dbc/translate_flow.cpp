#include "d3dbc/translator.h"

namespace d3dspv::d3dbc {
namespace {

using namespace vsir;

/// Direct3D 9 hardware counts iterations in a byte. A larger count is an application's mistake, which must not hang the
/// GPU.
constexpr uint32_t most_iterations = 255;

} // namespace

/// Translates control flow and skips unreachable code. Returns false for any other instruction.
bool Translator::translate_flow() {
    ControlFlow& flow = context_.flow;
    const Opcode opcode = instruction_->opcode;
    if (!flow.is_reachable() && !closes_construct(opcode) && opcode != Opcode::else_) {
        skip_unreachable();
        return true;
    }
    switch (opcode) {
    case Opcode::if_:
    case Opcode::ifc: {
        const ValueId condition = tested_condition();
        flow.begin_if(condition, true, next_write_set());
        break;
    }
    case Opcode::else_: flow.begin_else(); break;
    case Opcode::endif: flow.end_if(); break;
    case Opcode::loop:
    case Opcode::rep: begin_loop(); break;
    case Opcode::endloop:
    case Opcode::endrep: end_loop(); break;
    case Opcode::break_: flow.leave(ValueId::none, true); break;
    case Opcode::breakc:
    case Opcode::breakp: flow.leave(tested_condition(), true); break;
    default: return false;
    }
    return true;
}

/// Skips the current instruction, and the whole of any construct that it opens. Only a break makes code unreachable, so
/// this is inside a construct that scan_writes() has checked to its end.
void Translator::skip_unreachable() {
    for (uint32_t depth = 0;; ++instruction_) {
        if (opens_construct(instruction_->opcode)) {
            ++depth;
            write_sets_.take_next();
        } else if (closes_construct(instruction_->opcode)) {
            --depth;
        }
        if (depth == 0)
            return;
    }
}

std::span<const Slot> Translator::next_write_set() {
    if (!context_.flow.is_nested())
        scan_writes();
    return write_sets_.take_next();
}

void Translator::scan_writes() {
    write_sets_.begin(slots::count);
    for (const Instruction* next = instruction_ + 1; write_sets_.is_open(); ++next) {
        if (next == code_.data() + code_.size())
            malformed("the if or loop has no end");
        if (opens_construct(next->opcode)) {
            write_sets_.open();
        } else if (closes_construct(next->opcode)) {
            if (next->opcode != Opcode::endif)
                write_sets_.note_write(slots::iteration);
            write_sets_.close();
        } else {
            note_writes(*next);
        }
    }
}

void Translator::note_writes(const Instruction& instruction) {
    const Operand& destination = instruction.destination;
    const std::optional<Slot> first = slots::of(destination.type, destination.number, context_.profile);
    if (!first)
        return;
    const Slot start = destination.is_relative ? slots::outputs : *first;
    for (Slot slot = start; slot < (destination.is_relative ? slots::outputs_end : start + 4); ++slot) {
        if (bit_field(destination.components, (slot - start) % 4, 1))
            write_sets_.note_write(slot);
    }
}

ValueId Translator::tested_condition() {
    if (instruction_->comparison == Comparison::never)
        return read_condition(source(0), 1);
    const ValueId left = read_scalar(0);
    return math_.compare(instruction_->comparison, left, read_scalar(1));
}

/// The loop counts its iterations, since aL may step by zero or downward.
void Translator::begin_loop() {
    const bool has_counter = instruction_->opcode == Opcode::loop;
    const Operand& control = source(has_counter ? 1 : 0);
    if (control.type != RegisterType::integer_constant || control.is_relative)
        malformed("{} is not an integer constant", control.name());
    const ValueId integers = constants_.integers(control.number);
    const auto integer = [&](uint32_t position) { return builder_.extract(integers, control.component(position)); };
    ValueId count = integer(0);
    if (context_.version.minor != Version::software &&
        known_bits(context_.module, count).value_or(most_iterations + 1) > most_iterations)
        count = builder_.binary(Op::smin, count, builder_.uint(most_iterations));
    const std::array start_and_step = {integer(1), integer(2)};

    context_.registers[slots::iteration] = {builder_.uint(0), 0};
    context_.flow.begin_loop(next_write_set());
    const ValueId iteration = context_.registers.read({{context_.registers[slots::iteration]}, 1}, Scalar::u32);
    context_.flow.leave(builder_.compare(Op::slt, iteration, count), false);
    ValueId counter = loops_.empty() ? ValueId::none : loops_.back().counter;
    if (has_counter)
        counter = builder_.add(start_and_step[0], builder_.binary(Op::imul, iteration, start_and_step[1]));
    loops_.push_back({has_counter ? Opcode::endloop : Opcode::endrep, iteration, counter});
}

void Translator::end_loop() {
    if (loops_.empty() || loops_.back().end != instruction_->opcode)
        malformed("there is no {} for this instruction to end",
                  instruction_->opcode == Opcode::endrep ? "rep" : "loop");
    if (context_.flow.is_reachable())
        context_.registers[slots::iteration] = {builder_.add(loops_.back().iteration, 1), 0};
    loops_.pop_back();
    context_.flow.end_loop();
}

} // namespace d3dspv::d3dbc
