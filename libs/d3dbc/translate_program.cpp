#include "d3dbc/inline_calls.h"
#include "d3dbc/outputs.h"
#include "d3dbc/translator.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

/// These estimates reserve enough memory for most shaders.
constexpr size_t values_per_instruction = 4;
constexpr size_t operands_per_value = 4;
/// Extra values for storing the outputs and for the fixed-function steps.
constexpr size_t further_values = 32;

} // namespace

vsir::Module read(const Program& program, const State& state, std::string& warnings) {
    Translator translator(program, state, warnings);
    translator.run();
    return translator.take_module();
}

Reflection reflect(const Program& program) {
    // The empty list links nothing, so reflection cannot fail for lack of locations.
    const State state{.links = std::span<const Link>()};
    std::string warnings;
    Translator translator(program, state, warnings);
    translator.run();
    return translator.reflection();
}

Reflection reflect_declarations(const Program& program) {
    const State state;
    std::string warnings;
    Translator translator(program, state, warnings);
    translator.declare();
    return translator.reflection();
}

Translator::Translator(const Program& program, const State& state, std::string& warnings)
    : program_(program), context_(program.version, state, warnings), code_(program.instructions) {
    vsir::Module& module = context_.module;
    module.properties.stage = program.version.is_pixel ? vsir::Stage::pixel : vsir::Stage::vertex;
    module.properties.model_major = program.version.major;
    module.properties.model_minor = program.version.minor;
    module.debug = state.debug;
}

Reflection Translator::reflection() {
    // This is a separate variable because GCC 12 destroys the members of a nested initialiser list twice if a later
    // item throws.
    container::Signatures signatures{inputs_.elements().signature(false), outputs_.signature(true)};
    return {std::move(signatures), constants_.definitions(), take_module()};
}

/// Calls `action` with instruction_ set to each instruction in turn. The action may advance instruction_ to skip some.
template <typename Action>
void Translator::for_each_instruction(Action action) {
    try {
        for (instruction_ = code_.data(); instruction_ != code_.data() + code_.size(); ++instruction_)
            action();
    } catch (Error& error) {
        error.add_place(program_.place(*instruction_));
        throw;
    }
}

void Translator::declare() {
    for_each_instruction([&] { note_declaration(); });
    if (std::any_of(code_.begin(), code_.end(), [](const auto& each) { return concerns_subroutines(each.opcode); }))
        code_ = inlined_ = inline_calls(program_);
    if (context_.is_in(profiles::ps_1 | profiles::ps_1_4))
        note_output(RegisterType::target, 0, all_components);
    for_each_instruction([&] { note_outputs(); });
}

void Translator::run() {
    const size_t value_count = values_per_instruction * code_.size() + further_values;
    context_.module.reserve(value_count, operands_per_value * value_count);
    declare();
    for_each_instruction([&] { translate_instruction(); });
    context_.module.note_origin(vsir::Origin::none);

    if (context_.version.is_pixel)
        store_pixel_outputs(context_, outputs_, inputs_);
    else
        store_vertex_outputs(context_, outputs_);
    context_.flow.end_shader();
    context_.flow.finish();
}

/// Declarations and definitions apply to the whole shader, wherever they appear.
void Translator::note_declaration() {
    const Opcode opcode = instruction_->opcode;
    if (opcode == Opcode::def || opcode == Opcode::defi || opcode == Opcode::defb)
        constants_.define(*instruction_);
    if (opcode != Opcode::dcl)
        return;
    switch (instruction_->destination.type) {
    case RegisterType::sampler: samplers_.declare(*instruction_); break;
    case RegisterType::output: outputs_.declare(*instruction_); break;
    case RegisterType::input:
    case RegisterType::texture:
    case RegisterType::pixel_position:
    case RegisterType::face: inputs_.elements().declare(*instruction_); break;
    default: malformed("{} cannot be declared", instruction_->destination.name());
    }
}

/// Marks components of an output as used. A vertex shader's output starts with its default value, for the paths that do
/// not write it.
void Translator::note_output(RegisterType type, uint32_t number, uint32_t mask) {
    for (uint32_t i = 0; i < 4; ++i) {
        if (!bit_field(mask, i, 1))
            continue;
        const Element& element = outputs_.use(type, number, i);
        if (!context_.version.is_pixel)
            context_.registers[first_slot_of(element) + i] = {math_.number(default_value(*element.semantic)[i]), 0};
    }
}

void Translator::note_outputs() {
    const Operand& destination = instruction_->destination;
    const std::optional<vsir::Slot> slot = slots::of(destination.type, destination.number, context_.profile);
    if (!slot || !slots::is_output(*slot) || instruction_->opcode == Opcode::dcl)
        return;
    if (!destination.is_relative) {
        note_output(destination.type, destination.number, destination.components);
        return;
    }
    for (uint32_t candidate = 0; candidate < info(RegisterType::output).count; ++candidate) {
        if (outputs_.is_indexable(candidate))
            note_output(RegisterType::output, candidate, destination.components);
    }
}

bool Translator::translate_without_result() {
    switch (instruction_->opcode) {
    case Opcode::nop:
    case Opcode::dcl:
    case Opcode::def:
    case Opcode::defi:
    case Opcode::defb:
    case Opcode::phase: break;
    case Opcode::texkill: translate_kill(); break;
    case Opcode::texm3x2pad:
    case Opcode::texm3x3pad: translate_matrix_row(); break;
    case Opcode::texm3x2depth:
    case Opcode::texdepth: translate_depth(); break;
    default: return translate_flow();
    }
    return true;
}

void Translator::store_held() {
    if (held_)
        store(*std::exchange(held_, std::nullopt));
}

void Translator::translate_instruction() {
    context_.module.note_origin(4 * instruction_->position);
    mask_ = instruction_->destination.components;
    if (translate_without_result()) {
        store_held();
        return;
    }
    // compute() may narrow mask_, so it must be evaluated first.
    Write write{compute(), &instruction_->destination, mask_};
    prepare_write(write);
    store_held();
    if (instruction_ != &code_.back() && instruction_[1].is_coissued)
        held_ = write;
    else
        store(write);
}

} // namespace d3dspv::d3dbc
