#include "tpf/reader.h"
#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// These estimates reserve enough memory for nearly all shaders. Reserved memory that stays unused is never touched,
/// whereas growing an array copies all of it.
constexpr size_t bytes_per_value = 6;
constexpr size_t bytes_per_operand = 3;

constexpr uint32_t library_type = 0xfff0;

Stage stage_of(ProgramType type) {
    switch (type) {
    case ProgramType::pixel: return Stage::pixel;
    case ProgramType::vertex: return Stage::vertex;
    case ProgramType::compute: return Stage::compute;
    case ProgramType::geometry: return Stage::geometry;
    case ProgramType::hull: return Stage::hull;
    case ProgramType::domain: return Stage::domain;
    default:
        if (number(type) == library_type)
            unsupported("a library for the shader model 5 linker");
        malformed("program type {:#x} is unknown", number(type));
    }
}

/// Returns whether the container asks for typed UAV loads from more than the basic formats.
bool reads_any_format(const container::Container& container) {
    constexpr uint32_t typed_load_flag = 0x800;
    const container::Part* part = container.find({"SFI0"});
    return part && (ByteReader(part->data, "the feature flags").word(0) & typed_load_flag);
}

} // namespace

Module read(const container::Container& container, const container::Part& code) {
    return Translator(container, code).run();
}

Translator::Translator(const container::Container& container, const container::Part& code)
    : walker_(code, subroutines_), signatures_(container::read_signatures(container)) {
    module_.properties.reads_any_format = reads_any_format(container);
    module_.properties.denormals = Denormals::flushed;
    module_.reserve(code.data.size() / bytes_per_value, code.data.size() / bytes_per_operand);
}

Module Translator::run() {
    const Decoder& decoder = walker_.decoder();
    try {
        module_.properties.stage = stage_of(decoder.program_type());
        module_.properties.model_major = decoder.major_version();
        module_.properties.model_minor = decoder.minor_version();
        if (decoder.major_version() != 4 && decoder.major_version() != 5)
            unsupported("shader model {} in DXBC", decoder.major_version());
        translate_declarations();
        check_properties(module_.properties);
        declare_signatures();
        if (module_.properties.stage == Stage::hull)
            translate_hull_shader();
        else
            translate_code();
        if (flow_.is_nested())
            malformed("the code ends inside an if, a loop or a switch");
        if (flow_.is_reachable())
            end_shader();
    } catch (Error& error) {
        error.add_place(decoder.place());
        throw;
    }
    flow_.finish();
    return std::move(module_);
}

void Translator::translate_declarations() {
    do
        advance();
    while (step_ == Walker::Step::instruction && (translate_declaration() || translate_stage_declaration()));
}

} // namespace d3dspv::tpf
