#include "d3dbc/inline_calls.h"

#include "base/ids.h"

namespace d3dspv::d3dbc {
namespace {

class Inliner {
public:
    explicit Inliner(const Program& program) : program_(program), starts_(info(RegisterType::label).count) {}

    std::vector<Instruction> run() {
        try {
            find_labels();
            copy_routine(0, 0);
        } catch (Error& error) {
            error.add_place(program_.place(*current_));
            throw;
        }
        return std::move(code_);
    }

private:
    uint32_t& start_of(const Operand& label) {
        if (label.type != RegisterType::label || label.is_relative)
            malformed("{} is not a label", label.name());
        return starts_[label.number];
    }

    void find_labels() {
        for (uint32_t index = 0; index < program_.instructions.size(); ++index) {
            current_ = &program_.instructions[index];
            if (current_->opcode == Opcode::label && std::exchange(start_of(current_->sources[0]), index + 1) != 0)
                malformed("there are two labels {}", current_->sources[0].name());
        }
    }

    void copy_routine(uint32_t start, uint32_t call_depth) {
        int32_t nesting = 0;
        for (const Instruction& instruction : std::span(program_.instructions).subspan(start)) {
            current_ = &instruction;
            // Calls count towards the limit too, since nested calls of empty subroutines could otherwise take
            // exponential time.
            instruction_limit.check(++steps_);
            if (instruction.opcode == Opcode::ret || instruction.opcode == Opcode::label)
                break;
            nesting += int{opens_construct(instruction.opcode)} - int{closes_construct(instruction.opcode)};
            if (nesting < 0)
                malformed("there is no if or loop for this instruction to end");
            if (instruction.opcode == Opcode::call || instruction.opcode == Opcode::callnz)
                copy_call(instruction, call_depth + 1);
            else
                code_.push_back(instruction);
        }
        if (nesting != 0)
            malformed("the program or subroutine ends inside an if or a loop");
    }

    void copy_call(const Instruction& call, uint32_t call_depth) {
        const uint32_t start = start_of(call.sources[0]);
        if (start == 0)
            malformed("there is no label {}", call.sources[0].name());
        limits::call_depth.check(call_depth);
        if (call.opcode == Opcode::callnz)
            code_.push_back({.opcode = Opcode::if_, .position = call.position, .sources = {call.sources[1]}});
        copy_routine(start, call_depth);
        if (call.opcode == Opcode::callnz)
            code_.push_back({.opcode = Opcode::endif, .position = call.position});
    }

    const Program& program_;
    /// For each label, the index of the instruction after it, or zero if there is no such label.
    std::vector<uint32_t> starts_;
    std::vector<Instruction> code_;
    const Instruction* current_ = nullptr;
    uint32_t steps_ = 0;
};

} // namespace

std::vector<Instruction> inline_calls(const Program& program) {
    return Inliner(program).run();
}

} // namespace d3dspv::d3dbc
