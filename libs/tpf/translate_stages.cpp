// What is particular to hull, domain and geometry shaders.
#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

constexpr uint32_t max_phase_instances = 128;

} // namespace

bool Translator::translate_stage_declaration() {
    Properties& properties = module_.properties;
    switch (instruction_.opcode) {
    case Opcode::dcl_inputprimitive: set_input_primitive(properties, instruction_.controls(11, 6)); break;
    case Opcode::dcl_outputtopology: set_output_topology(properties, instruction_.controls(11, 6)); break;
    case Opcode::dcl_maxout: properties.output_vertices = instruction_.literal(0); break;
    case Opcode::dcl_gsinstances: properties.instance_count = instruction_.literal(0); break;
    case Opcode::dcl_input_control_point_count: properties.input_vertices = instruction_.controls(11, 6); break;
    case Opcode::dcl_output_control_point_count: properties.output_vertices = instruction_.controls(11, 6); break;
    case Opcode::dcl_tessellator_domain: properties.domain = static_cast<Domain>(instruction_.controls(11, 2)); break;
    case Opcode::dcl_tessellator_partitioning:
        properties.partitioning = static_cast<Partitioning>(instruction_.controls(11, 3));
        break;
    case Opcode::dcl_tessellator_output_primitive:
        properties.tessellator_output = static_cast<TessellatorOutput>(instruction_.controls(11, 3));
        break;
    case Opcode::dcl_hs_fork_phase_instance_count:
    case Opcode::dcl_hs_join_phase_instance_count:
        instance_count_ = instruction_.literal(0);
        if (instance_count_ > max_phase_instances)
            malformed("a phase has more than {} instances", max_phase_instances);
        break;
    // The compiler has clamped the factors already, and the signature says what each stream holds.
    case Opcode::dcl_hs_max_tessfactor:
    case Opcode::dcl_stream:
    case Opcode::hs_decls: break;
    default: return false;
    }
    return true;
}

/// Translates all phases of a hull shader. Each invocation computes its own control point. Then the first invocation
/// runs the fork and join phases, whose outputs stay in the register file until the last phase has read them.
void Translator::translate_hull_shader() {
    if (step_ != Walker::Step::end)
        malformed("a hull shader's code must be in a phase");
    std::optional<Opcode> phase = walker_.next_phase();
    if (phase == Opcode::hs_control_point_phase) {
        translate_phase();
        store_outputs();
        phase = walker_.next_phase();
    } else {
        interface_.pass_control_point_through();
    }

    for (Slot slot = 0; slot < output_slot(output_count); ++slot)
        registers_[slot] = {};
    flow_.begin_if(interface_.end_control_points(), true, {});
    for (; phase; phase = walker_.next_phase()) {
        if (phase == Opcode::hs_control_point_phase)
            malformed("the control-point phase must come first");
        translate_phase();
    }
    store_outputs(0, true);
    flow_.end_if();
    check_properties(module_.properties);
}

/// The instances of a phase are translated one after another, so that the instance ID is a constant and the outputs
/// that each writes are known.
void Translator::translate_phase() {
    instance_count_ = 1;
    index_ranges_.clear();
    indexable_temps_.clear();
    Walker start = walker_;
    for (advance(); step_ == Walker::Step::instruction && (translate_declaration() || translate_stage_declaration());
         advance())
        start = walker_;

    for (instance_ = 0; instance_ < instance_count_; ++instance_) {
        walker_ = start;
        scan_writes(true);
        flow_.begin_call(write_sets_.take_next());
        advance();
        translate_code();
        flow_.end_call();
        if (!flow_.is_reachable())
            malformed("a hull shader phase never returns");
    }
}

bool Translator::translate_geometry() {
    const Opcode opcode = instruction_.opcode;
    const bool cuts = opcode == Opcode::cut || opcode == Opcode::cut_stream;
    const bool emits = opcode == Opcode::emit || opcode == Opcode::emit_stream;
    const bool does_both = opcode == Opcode::emit_then_cut || opcode == Opcode::emit_then_cut_stream;
    const uint32_t stream = instruction_.operand_count ? operand(0).indices[0].offset : 0;
    if (emits || does_both) {
        store_outputs(stream);
        interface_.end_vertex(Op::emit_vertex, stream);
    }
    if (cuts || does_both)
        interface_.end_vertex(Op::end_primitive, stream);
    return cuts || emits || does_both;
}

} // namespace d3dspv::tpf
