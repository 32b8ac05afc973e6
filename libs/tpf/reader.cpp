#include "tpf/reader.h"

#include "tpf/cursor.h"
#include "tpf/dispatch.h"
#include "tpf/hull_phases.h"
#include "tpf/resources.h"
#include "tpf/signatures.h"
#include "tpf/temps.h"
#include "tpf/translate_flow.h"
#include "tpf/varyings.h"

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

void translate_program(Context& context, const container::Signatures& signatures) {
    const Decoder& decoder = context.cursor.walker.decoder();
    Properties& properties = context.module.properties;
    properties.stage = stage_of(decoder.program_type());
    properties.model_major = decoder.major_version();
    properties.model_minor = decoder.minor_version();
    if (decoder.major_version() != 4 && decoder.major_version() != 5)
        unsupported("shader model {} in DXBC", decoder.major_version());

    do
        advance(context);
    while (translate_declaration(context));
    check_properties(properties);
    declare_signatures(context, signatures);

    if (properties.stage == Stage::hull)
        translate_hull_shader(context);
    else
        translate_code(context);
    if (context.flow.is_nested())
        malformed("the code ends inside an if, a loop or a switch");
    if (context.flow.is_reachable())
        end_shader(context);
}

} // namespace

Module read(const container::Container& container, const container::Part& code, SharedDebugInfo debug) {
    Cursor cursor(code);
    const container::Signatures signatures = container::read_signatures(container);
    Resources resources;
    LocalArrays arrays;
    Varyings varyings;
    Context context(cursor, resources, arrays, varyings, cursor.walker.decoder().has_ranges());
    context.module.debug = std::move(debug);
    context.module.properties.reads_any_format = reads_any_format(container);
    context.module.properties.denormals = Denormals::flushed;
    context.module.reserve(code.data.size() / bytes_per_value, code.data.size() / bytes_per_operand);
    try {
        translate_program(context, signatures);
    } catch (Error& error) {
        error.add_place(cursor.walker.decoder().place());
        throw;
    }
    context.flow.finish();
    return std::move(context.module);
}

} // namespace d3dspv::tpf
